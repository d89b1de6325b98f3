// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { KeySource } from "./KeySource";

export type ServerFacts = { base_url: string, key: KeySource | null, };
