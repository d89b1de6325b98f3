// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Criterion } from "./Criterion";

export type FilterColumn = { 
/**
 * Counted from the area's first column.
 */
offset: number, criterion: Criterion, };
