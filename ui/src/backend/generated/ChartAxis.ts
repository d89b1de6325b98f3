// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type ChartAxis = { title: string | null, min: number | null, max: number | null, };
