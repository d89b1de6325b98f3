// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { HistoryPlace } from "./HistoryPlace";
import type { Refusal } from "./Refusal";
import type { StepId } from "./StepId";

export type RevertResult = { "kind": "done", step: StepId | null, kept: Array<HistoryPlace>, } | { "kind": "refused" } & Refusal;
