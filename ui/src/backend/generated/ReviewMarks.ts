// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Area } from "./Area";
import type { HistoryPlace } from "./HistoryPlace";

export type ReviewMarks = { contents: Array<Area>, formats: Array<Area>, others: Array<HistoryPlace>, };
