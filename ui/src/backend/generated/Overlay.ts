// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Borders } from "./Borders";
import type { Color } from "./Color";
import type { Fill } from "./Fill";
import type { Underline } from "./Underline";

/**
 * The part of a style that a conditional format or a table style lays over a cell's own.
 */
export type Overlay = { number_format: string | null, bold: boolean | null, italic: boolean | null, underline: Underline | null, strike: boolean | null, color: Color | null, fill: Fill | null, borders: Borders, };
