// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { StepId } from "./StepId";

export type VersionNaming = { step: StepId, 
/**
 * Empty takes the name away.
 */
name: string, };
