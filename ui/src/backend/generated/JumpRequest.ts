// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Axis } from "./Axis";
import type { Position } from "./Position";
import type { Shown } from "./Shown";

export type JumpRequest = { shown: Shown, from: Position, axis: Axis, backwards: boolean, };
