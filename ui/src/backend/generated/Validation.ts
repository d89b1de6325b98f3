// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Area } from "./Area";
import type { FormulaText } from "./FormulaText";
import type { Operator } from "./Operator";
import type { Severity } from "./Severity";
import type { ValidationKind } from "./ValidationKind";
import type { ValidationMessage } from "./ValidationMessage";

export type Validation = { areas: Array<Area>, kind: ValidationKind, operator: Operator, 
/**
 * A list's one operand is a reference, or its choices in one quoted text: `"Yes,No"`.
 */
operands: Array<FormulaText>, allow_blank: boolean, hide_dropdown: boolean, severity: Severity, error: ValidationMessage, prompt: ValidationMessage, };
