// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * A line of the installer's.
 */
export type PythonProgress = string;
