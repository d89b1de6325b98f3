// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * A protected sheet, and what may still be done on it.
 */
export type Protection = { has_password: boolean, format_cells: boolean, format_rows: boolean, format_columns: boolean, insert_rows: boolean, insert_columns: boolean, insert_hyperlinks: boolean, delete_rows: boolean, delete_columns: boolean, sort: boolean, filter: boolean, edit_objects: boolean, };
