// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * Only a worksheet has cells.
 */
export type SheetKind = "worksheet" | "chart" | "other";
