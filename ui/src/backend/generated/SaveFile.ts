// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type SaveFile = { 
/**
 * The user has agreed to write over what another program saved.
 */
overwrite: boolean, };
