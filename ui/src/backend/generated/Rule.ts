// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Color } from "./Color";
import type { FormulaText } from "./FormulaText";
import type { Operator } from "./Operator";
import type { Period } from "./Period";
import type { TextTest } from "./TextTest";
import type { Threshold } from "./Threshold";

export type Rule = { "type": "compare", operator: Operator, operands: Array<FormulaText>, } | { "type": "formula", formula: FormulaText, } | { "type": "text", test: TextTest, text: string, } | { "type": "period", period: Period, } | { "type": "blanks" } | { "type": "no_blanks" } | { "type": "errors" } | { "type": "no_errors" } | { "type": "duplicates" } | { "type": "unique" } | { "type": "top", count: number, percent: boolean, bottom: boolean, } | { "type": "average", below: boolean, or_equal: boolean, deviations: number, } | { "type": "color_scale", stops: Array<[Threshold, Color]>, } | { "type": "data_bar", min: Threshold, max: Threshold, color: Color, gradient: boolean, hide_value: boolean, } | { "type": "icons", set: string, thresholds: Array<Threshold>, reverse: boolean, hide_value: boolean, } | { "type": "unknown" };
