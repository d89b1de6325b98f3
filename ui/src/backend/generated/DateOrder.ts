// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type DateOrder = "month_day_year" | "day_month_year" | "year_month_day";
