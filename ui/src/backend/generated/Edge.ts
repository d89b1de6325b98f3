// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type Edge = "top" | "bottom" | "left" | "right" | "inside_horizontal" | "inside_vertical";
