// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type Horizontal = "general" | "left" | "center" | "right" | "fill" | "justify" | "centerContinuous" | "distributed";
