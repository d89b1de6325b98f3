// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Area } from "./Area";
import type { SheetId } from "./SheetId";

export type ChatPlace = { sheet: SheetId, area: Area, 
/**
 * Such as `Sales!B2:D9`.
 */
label: string, };
