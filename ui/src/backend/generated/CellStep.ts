// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { HistoryStep } from "./HistoryStep";

export type CellStep = { step: HistoryStep, 
/**
 * Displayed values. They are equal where only the format changed.
 */
before: string, after: string, formula_before: string | null, formula_after: string | null, formatted: boolean, };
