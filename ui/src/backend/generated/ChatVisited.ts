// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * A turn that the window did not ask for begins, in a new conversation, or ends.
 */
export type ChatVisited = { id: string, working: boolean, };
