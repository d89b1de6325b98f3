// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type Operator = "between" | "notBetween" | "equal" | "notEqual" | "greaterThan" | "greaterThanOrEqual" | "lessThan" | "lessThanOrEqual";
