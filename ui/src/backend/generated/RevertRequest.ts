// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { StepId } from "./StepId";

export type RevertRequest = { steps: Array<StepId>, force: boolean, };
