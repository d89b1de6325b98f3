// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { HistoryPlace } from "./HistoryPlace";
import type { StepId } from "./StepId";

export type ChangeFound = { place: HistoryPlace, step: StepId | null, 
/**
 * It is kept or rejected only with its whole step.
 */
whole_step: boolean, 
/**
 * From 1.
 */
number: number, of: number, };
