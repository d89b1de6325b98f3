// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * The user chose an item of a native menu.
 */
export type MenuChosen = string;
