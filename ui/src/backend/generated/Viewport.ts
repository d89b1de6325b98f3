// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Position } from "./Position";

/**
 * Where the person was looking.
 */
export type Viewport = { active_cell: Position, top_left: Position, 
/**
 * In percent.
 */
zoom: number | null, };
