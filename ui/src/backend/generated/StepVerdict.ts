// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type StepVerdict = { 
/**
 * So that a second click cannot accept the next step unseen.
 */
id: number, 
/**
 * `null` accepts; any text, even none, rejects.
 */
reason: string | null, };
