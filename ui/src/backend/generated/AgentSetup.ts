// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { AgentPreferences } from "./AgentPreferences";
import type { Connection } from "./Connection";

export type AgentSetup = { connection: Connection | null, preferences: AgentPreferences, };
