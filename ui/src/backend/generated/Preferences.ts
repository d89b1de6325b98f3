// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { ThemeChoice } from "./ThemeChoice";
import type { WindowSize } from "./WindowSize";

export type Preferences = { version: number, theme: ThemeChoice, window: WindowSize, panel_width: number, panel_open: boolean, 
/**
 * The newest first.
 */
recent: Array<string>, };
