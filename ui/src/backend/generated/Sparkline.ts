// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Rgb } from "./Rgb";
import type { SparklineKind } from "./SparklineKind";

export type Sparkline = { kind: SparklineKind, color: Rgb, values: Array<number | null>, };
