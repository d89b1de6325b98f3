// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type ChatCardStatus = "running" | "waiting" | "applied" | "unchanged" | "failed" | "rejected" | "stopped";
