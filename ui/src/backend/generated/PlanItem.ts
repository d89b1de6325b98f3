// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { PlanStatus } from "./PlanStatus";

export type PlanItem = { text: string, status: PlanStatus, };
