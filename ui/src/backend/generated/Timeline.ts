// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { HistoryStep } from "./HistoryStep";
import type { NamedVersion } from "./NamedVersion";

export type Timeline = { 
/**
 * The newest, oldest first.
 */
steps: Array<HistoryStep>, has_older: boolean, names: Array<NamedVersion>, bytes: number, limit: number, };
