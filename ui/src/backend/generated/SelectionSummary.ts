// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type SelectionSummary = { 
/**
 * Of the filled cells.
 */
count: number, 
/**
 * Sum, average, least and greatest, formatted like the first number. None without numbers, or with an error.
 */
figures: [string, string, string, string] | null, };
