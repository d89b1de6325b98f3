// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type Clearing = "all" | "contents" | "formats" | "conditional_formats" | "validation" | "notes" | "links";
