// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Area } from "./Area";
import type { ClipboardContent } from "./ClipboardContent";
import type { Pasting } from "./Pasting";
import type { SheetId } from "./SheetId";

export type PasteRequest = { clipboard: ClipboardContent, sheet: SheetId, areas: Array<Area>, what: Pasting, transposed: boolean, };
