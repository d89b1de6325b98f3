// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Shown } from "./Shown";

export type LocateRequest = { shown: Shown, text: string, };
