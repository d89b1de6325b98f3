// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { OutlineGroup } from "./OutlineGroup";

/**
 * In pixels at 100%.
 */
export type LineSizes = { standard: number, 
/**
 * The first and last index and the size, 0 for hidden, of the lines that differ.
 */
runs: Array<[number, number, number]>, groups: Array<OutlineGroup>, };
