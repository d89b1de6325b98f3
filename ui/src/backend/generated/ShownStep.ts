// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { ChatCard } from "./ChatCard";

/**
 * The step that is running or waiting; `null` once it has ended.
 */
export type ShownStep = [number, ChatCard] | null;
