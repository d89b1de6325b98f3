// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * One request to the agent, which may take several steps.
 */
export type HistoryTurn = { id: string, request: string, };
