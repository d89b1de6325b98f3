// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { FormulaText } from "./FormulaText";

export type TableColumn = { name: string, 
/**
 * What a new row gets, as for the first row of the body.
 */
formula: FormulaText | null, };
