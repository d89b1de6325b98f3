// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Position } from "./Position";

/**
 * A point within a cell, in EMU from its top left: 9,525 to a pixel.
 */
export type Corner = { cell: Position, x: number, y: number, };
