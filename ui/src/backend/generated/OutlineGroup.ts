// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Span } from "./Span";

export type OutlineGroup = { lines: Span, level: number, folded: boolean, };
