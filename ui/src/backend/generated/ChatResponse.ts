// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type ChatResponse = { "kind": "accept" } | { "kind": "reject", reason: string, } | { "kind": "answer", text: string, };
