// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { StepId } from "./StepId";

export type VersionCopy = { step: StepId, path: string, };
