// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Area } from "./Area";
import type { SheetId } from "./SheetId";

/**
 * What must be fetched again of one sheet.
 */
export type Stale = { sheet: SheetId, 
/**
 * They cover each cell whose input, result or style changed.
 */
areas: Array<Area>, 
/**
 * Its rows, columns, objects or name changed: all of it may look different.
 */
layout: boolean, };
