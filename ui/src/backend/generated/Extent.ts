// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Corner } from "./Corner";

export type Extent = { "to": Corner } | { "size": { width: number, height: number, } };
