// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * Unsaved work that no running Sidecell has open.
 */
export type Recoverable = { 
/**
 * For [`Document::reopen`].
 */
id: string, name: string, path: string | null, steps: number, 
/**
 * Of the last of them.
 */
time: string, };
