// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type ThresholdKind = "min" | "max" | "num" | "percent" | "percentile" | "formula" | "autoMin" | "autoMax";
