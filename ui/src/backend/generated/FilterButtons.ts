// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Area } from "./Area";

export type FilterButtons = { header: Area, 
/**
 * The columns that filter now.
 */
filtered: Array<number>, };
