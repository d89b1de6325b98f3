// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type ValidationMessage = { 
/**
 * Without a shown error, anything may be typed.
 */
shown: boolean, title: string, text: string, };
