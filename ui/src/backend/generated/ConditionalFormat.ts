// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Area } from "./Area";
import type { Overlay } from "./Overlay";
import type { Rule } from "./Rule";

/**
 * One rule, and the cells that it is for.
 */
export type ConditionalFormat = { areas: Array<Area>, rule: Rule, format: Overlay, stop_if_true: boolean, };
