// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { HistoryStep } from "./HistoryStep";

export type ReviewChange = { before: [string, string | null], after: [string, string | null], 
/**
 * The last that changed the cell; none for a draft, or between a version and now.
 */
step: HistoryStep | null, };
