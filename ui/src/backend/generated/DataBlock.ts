// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Area } from "./Area";

export type DataBlock = { area: Area, has_header: boolean, 
/**
 * The texts of its first row.
 */
first_row: Array<string>, 
/**
 * The whole block that the area lies in. Sorting only some of its columns would tear its rows apart.
 */
region: Area, 
/**
 * How many of its cells are filled, counted up to a limit.
 */
filled: number, };
