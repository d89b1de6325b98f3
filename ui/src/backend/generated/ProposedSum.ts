// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Area } from "./Area";

/**
 * A sum that AutoSum proposes: it stands in the first cell of `into`, and is filled over the rest.
 */
export type ProposedSum = { into: Area, of: Area, };
