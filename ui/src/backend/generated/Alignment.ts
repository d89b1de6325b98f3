// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Horizontal } from "./Horizontal";
import type { Vertical } from "./Vertical";

export type Alignment = { horizontal: Horizontal, vertical: Vertical, wrap: boolean, shrink: boolean, indent: number, 
/**
 * As in the file: 1 to 90 degrees up, 91 to 180 for 1 to 90 down, 255 for stacked letters.
 */
rotation: number, };
