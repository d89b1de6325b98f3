// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Rgb } from "./Rgb";

export type DrawingLook = { "type": "chart" } | { "type": "picture", hash: string, } | { "type": "shape", geometry: string, text: string, fill: Rgb | null, line: Rgb | null, } | { "type": "placeholder", label: string, };
