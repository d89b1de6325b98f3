// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Corner } from "./Corner";
import type { Extent } from "./Extent";
import type { Placement } from "./Placement";

export type Anchor = { from: Corner, extent: Extent, placement: Placement, };
