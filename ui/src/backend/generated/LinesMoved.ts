// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Axis } from "./Axis";
import type { SheetId } from "./SheetId";
import type { Span } from "./Span";

/**
 * The spans are numbered as in the sheet that has them: after an insertion, before a deletion.
 */
export type LinesMoved = { sheet: SheetId, inserted: boolean, axis: Axis, spans: Array<Span>, 
/**
 * The lines across the axis whose cells move.
 */
band: Span, };
