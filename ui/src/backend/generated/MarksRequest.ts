// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Area } from "./Area";
import type { SheetId } from "./SheetId";
import type { StepId } from "./StepId";

export type MarksRequest = { sheet: SheetId, area: Area, 
/**
 * In an earlier version, the cells that differ from now are marked.
 */
version: StepId | null, };
