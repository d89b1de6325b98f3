// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type KeySource = { "kind": "environment", variable: string, } | { "kind": "keychain" } | { "kind": "file", path: string, };
