// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type ChatTurnState = { "kind": "working" } | { "kind": "done" } | { "kind": "stopped" } | { "kind": "paused", message: string, } | { "kind": "failed", message: string, about_settings: boolean, };
