// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

export type TableStyle = { 
/**
 * Such as `TableStyleMedium2`.
 */
name: string | null, row_stripes: boolean, column_stripes: boolean, first_column: boolean, last_column: boolean, };
