// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Border } from "./Border";

export type Borders = { left: Border | null, right: Border | null, top: Border | null, bottom: Border | null, diagonal_up: Border | null, diagonal_down: Border | null, };
