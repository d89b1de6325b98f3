// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { BorderLine } from "./BorderLine";
import type { Color } from "./Color";

export type Border = { line: BorderLine, color: Color | null, };
