// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Color } from "./Color";
import type { Script } from "./Script";
import type { Underline } from "./Underline";

export type Font = { name: string, 
/**
 * In points.
 */
size: number, bold: boolean, italic: boolean, underline: Underline, strike: boolean, script: Script, color: Color | null, };
