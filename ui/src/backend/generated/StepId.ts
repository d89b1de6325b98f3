// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript

/**
 * Steps count from 1. As a version, an id means the workbook after that step, and 0 the one before all.
 */
export type StepId = number;
