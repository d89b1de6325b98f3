// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Color } from "./Color";
import type { Fill } from "./Fill";
import type { Horizontal } from "./Horizontal";
import type { Script } from "./Script";
import type { Underline } from "./Underline";
import type { Vertical } from "./Vertical";

/**
 * What is left out stays as it is.
 */
export type StylePatch = { number_format?: string, font_name?: string, font_size?: number, bold?: boolean, italic?: boolean, underline?: Underline, strike?: boolean, script?: Script, 
/**
 * Of the text; `null` is automatic.
 */
color?: Color | null, fill?: Fill, horizontal?: Horizontal, vertical?: Vertical, wrap?: boolean, shrink?: boolean, indent?: number, 
/**
 * 1 to 90 degrees up, 91 to 180 for 1 to 90 down, 255 for stacked letters.
 */
rotation?: number, locked?: boolean, formula_hidden?: boolean, };
