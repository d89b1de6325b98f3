// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * Tokens. The four kinds of input don't overlap.
 */
export type Usage = { input: number, cache_read: number, cache_write: number, cache_write_hour: number, output: number, };
