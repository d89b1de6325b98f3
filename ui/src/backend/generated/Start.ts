// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * What a window opens first.
 */
export type Start = { "kind": "welcome" } | { "kind": "blank" } | { "kind": "sample" } | { "kind": "file", path: string, } | { "kind": "unsaved", id: string, };
