// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * With the cells under it, a drawing moves and sizes, only moves, or does neither.
 */
export type Placement = "twoCell" | "oneCell" | "absolute";
