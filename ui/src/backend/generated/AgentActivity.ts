// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { TouchedRange } from "./TouchedRange";

/**
 * The range that a script reads or writes, if one is running.
 */
export type AgentActivity = TouchedRange | null;
