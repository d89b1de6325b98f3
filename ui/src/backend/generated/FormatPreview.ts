// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Rgb } from "./Rgb";

export type FormatPreview = { text: string, color: Rgb | null, 
/**
 * Why Excel would refuse the code.
 */
error: string | null, };
