// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Color } from "./Color";

export type SortKey = { 
/**
 * A column of the sheet.
 */
column: number, descending: boolean, 
/**
 * Texts that come first, in this order, such as the days of the week.
 */
order?: Array<string> | null, 
/**
 * Cells with this fill come first.
 */
fill?: Color | null, };
