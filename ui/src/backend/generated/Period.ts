// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type Period = "today" | "yesterday" | "tomorrow" | "last7Days" | "thisWeek" | "lastWeek" | "nextWeek" | "thisMonth" | "lastMonth" | "nextMonth";
