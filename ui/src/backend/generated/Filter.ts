// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Area } from "./Area";
import type { FilterColumn } from "./FilterColumn";

/**
 * The buttons on a header row, and what they choose. The rows that fail are hidden like any others.
 */
export type Filter = { area: Area, columns: Array<FilterColumn>, };
