// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type CellIcon = { 
/**
 * The file's name for it, such as `3Arrows`.
 */
set: string, 
/**
 * 0 is the set's worst: the red light, the arrow down.
 */
index: number, };
