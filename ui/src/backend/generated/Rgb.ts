// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * Prints, and travels as JSON, as `#RRGGBB`.
 */
export type Rgb = string;
