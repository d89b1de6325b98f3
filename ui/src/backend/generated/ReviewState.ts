// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { SheetId } from "./SheetId";
import type { StepId } from "./StepId";

export type ReviewState = { 
/**
 * The steps that wait for review, oldest first.
 */
steps: Array<StepId>, cells: number, others: number, 
/**
 * With those that only the draft has changed.
 */
sheets: Array<SheetId>, };
