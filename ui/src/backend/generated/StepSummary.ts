// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { HistoryPlace } from "./HistoryPlace";

export type StepSummary = { 
/**
 * How many cells got another input.
 */
cells: number, 
/**
 * Cells moved, or sheets came, went or moved.
 */
structural: boolean, 
/**
 * As they were right after the step.
 */
places: Array<HistoryPlace>, };
