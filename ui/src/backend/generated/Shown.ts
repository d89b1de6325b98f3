// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { SheetId } from "./SheetId";

/**
 * The sheet that a request is about.
 */
export type Shown = { sheet: SheetId, 
/**
 * `null` for the workbook as it is now.
 */
version: number | null, 
/**
 * A language tag, for numbers and dates.
 */
locale: string, };
