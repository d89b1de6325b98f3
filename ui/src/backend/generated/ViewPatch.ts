// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type ViewPatch = { frozen_rows?: number, frozen_columns?: number, hide_gridlines?: boolean, hide_headings?: boolean, hide_zeros?: boolean, show_formulas?: boolean, };
