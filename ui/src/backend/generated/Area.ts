// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Position } from "./Position";

/**
 * A rectangle of cells, from its top left to its bottom right.
 */
export type Area = { first: Position, last: Position, };
