// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type ConversationSummary = { id: string, title: string, 
/**
 * Seconds since 1970.
 */
updated: number, };
