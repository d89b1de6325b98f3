// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Alignment } from "./Alignment";
import type { Borders } from "./Borders";
import type { Fill } from "./Fill";
import type { Font } from "./Font";

export type Style = { 
/**
 * The code itself, such as `General` or `#,##0.00`.
 */
number_format: string, font: Font, fill: Fill, borders: Borders, alignment: Alignment, 
/**
 * These two count only on a protected sheet.
 */
locked: boolean, formula_hidden: boolean, 
/**
 * The text was typed after an apostrophe, and is edited with one.
 */
quote_prefix: boolean, };
