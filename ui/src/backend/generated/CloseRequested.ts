// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * The user wants the window closed. It stays until the client sends `window.close`.
 */
export type CloseRequested = null;
