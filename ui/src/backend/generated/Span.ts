// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * Neighbouring rows or columns, both ends included.
 */
export type Span = { first: number, last: number, };
