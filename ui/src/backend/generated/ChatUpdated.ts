// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { ChatUpdate } from "./ChatUpdate";

export type ChatUpdated = ChatUpdate;
