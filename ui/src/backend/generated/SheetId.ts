// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * Stays with a sheet through renaming, moving and saving: it is the file's `sheetId`.
 */
export type SheetId = number;
