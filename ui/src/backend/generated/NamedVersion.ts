// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { StepId } from "./StepId";

export type NamedVersion = { step: StepId, name: string, time: string, };
