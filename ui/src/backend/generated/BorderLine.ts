// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type BorderLine = "thin" | "medium" | "thick" | "hair" | "dotted" | "dashed" | "double" | "dashDot" | "dashDotDot" | "mediumDashed" | "mediumDashDot" | "mediumDashDotDot" | "slantDashDot";
