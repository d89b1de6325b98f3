// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { FileFilter } from "./FileFilter";

export type FileChoice = { title: string, 
/**
 * The name to save under. Without one, an existing file is chosen.
 */
save_as: string | null, folder: string | null, filters: Array<FileFilter>, };
