// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { HistoryPlace } from "./HistoryPlace";
import type { SheetId } from "./SheetId";

export type VersionView = { 
/**
 * Its visible sheets, which may not be today's.
 */
sheets: Array<[SheetId, string]>, 
/**
 * What changed from it to now, in today's places.
 */
cells: number, changes: Array<HistoryPlace>, };
