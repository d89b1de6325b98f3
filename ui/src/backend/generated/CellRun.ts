// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Font } from "./Font";

export type CellRun = { text: string, font: Font | null, };
