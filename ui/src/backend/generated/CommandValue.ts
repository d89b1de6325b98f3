// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * How a [`Value`] is spelt in JSON.
 */
export type CommandValue = null | number | string | boolean | { error: string };
