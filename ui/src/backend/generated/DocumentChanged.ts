// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { DocumentState } from "./DocumentState";
import type { LinesMoved } from "./LinesMoved";
import type { Stale } from "./Stale";

/**
 * What the grid shows has changed: by a step, or by a draft's preview coming or going.
 */
export type DocumentChanged = { state: DocumentState, stale: Array<Stale>, 
/**
 * In order, so that the selection and an open editor can follow their cells.
 */
moves: Array<LinesMoved>, };
