// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type ChartKind = "column" | "bar" | "line" | "area" | "pie" | "doughnut" | "scatter" | "other";
