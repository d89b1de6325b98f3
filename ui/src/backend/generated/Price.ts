// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * Dollars for a million tokens.
 */
export type Price = { input: number, output: number, cache_read: number | null, cache_write: number | null, };
