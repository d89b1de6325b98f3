// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Column } from "./Column";
import type { Row } from "./Row";

/**
 * A cell's place. Ordered as one reads: by row, then by column.
 */
export type Position = { row: Row, column: Column, };
