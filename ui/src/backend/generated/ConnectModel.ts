// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Model } from "./Model";
import type { ServerForm } from "./ServerForm";

export type ConnectModel = { server: ServerForm, model: Model, };
