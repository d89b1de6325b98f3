// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type ModelContext = { system: string, overview: string, 
/**
 * Whether the conversation has begun with these, or else would.
 */
sent: boolean, };
