// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { FormulaText } from "./FormulaText";
import type { ThresholdKind } from "./ThresholdKind";

export type Threshold = { kind: ThresholdKind, value: FormulaText | null, 
/**
 * A value must pass it, not merely reach it.
 */
strict: boolean, };
