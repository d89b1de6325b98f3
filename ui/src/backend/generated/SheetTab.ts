// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Rgb } from "./Rgb";
import type { SheetId } from "./SheetId";

export type SheetTab = { id: SheetId, name: string, hidden: boolean, 
/**
 * Hidden so that only a macro or a script shows it again.
 */
very_hidden: boolean, colour: Rgb | null, protected: boolean, };
