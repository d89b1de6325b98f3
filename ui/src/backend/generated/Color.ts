// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Rgb } from "./Rgb";

export type Color = { "rgb": Rgb } | { "theme": { index: number, tint: number, } } | { "indexed": number };
