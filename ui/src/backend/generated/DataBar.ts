// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Rgb } from "./Rgb";

/**
 * It runs from `axis` to `end`, both as shares of the cell's width.
 */
export type DataBar = { axis: number, end: number, color: Rgb, gradient: boolean, };
