// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * The room that a number format keeps.
 */
export type Spacing = { 
/**
 * As wide as these characters, before and after the text.
 */
before: string, after: string, 
/**
 * Where in the text, in UTF-16 units, a character repeats to fill the cell.
 */
fill: [number, string] | null, };
