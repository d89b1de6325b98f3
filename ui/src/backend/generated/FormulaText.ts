// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * A formula outside a cell, as the file spells it: no `=`. It is written as for the top left cell of its
 * object's first area, or for A1 where there is none.
 */
export type FormulaText = string;
