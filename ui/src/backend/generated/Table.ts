// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Area } from "./Area";
import type { Filter } from "./Filter";
import type { TableColumn } from "./TableColumn";
import type { TableStyle } from "./TableStyle";

export type Table = { name: string, 
/**
 * With the header and totals rows.
 */
area: Area, has_header: boolean, has_totals: boolean, 
/**
 * One for each column of the area. Each name is the text of its header cell.
 */
columns: Array<TableColumn>, filter: Filter | null, style: TableStyle, };
