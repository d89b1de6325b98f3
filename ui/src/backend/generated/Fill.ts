// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Color } from "./Color";

export type Fill = "none" | { "solid": Color } | { "pattern": { pattern: string, foreground: Color | null, background: Color | null, } } | { "gradient": { degrees: number, stops: Array<[number, Color]>, } };
