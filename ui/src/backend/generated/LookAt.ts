// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { SheetId } from "./SheetId";
import type { Viewport } from "./Viewport";

export type LookAt = { sheet: SheetId, viewport: Viewport | null, };
