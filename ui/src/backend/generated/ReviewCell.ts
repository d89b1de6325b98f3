// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Position } from "./Position";
import type { SheetId } from "./SheetId";
import type { StepId } from "./StepId";

export type ReviewCell = { sheet: SheetId, at: Position, version: StepId | null, };
