// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Area } from "./Area";

export type Hyperlink = { area: Area, url: string | null, 
/**
 * A place in this workbook, such as `Sheet2!A1`, or in the page that `url` names.
 */
location: string | null, tooltip: string | null, };
