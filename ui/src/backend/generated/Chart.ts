// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { ChartAxis } from "./ChartAxis";
import type { ChartKind } from "./ChartKind";
import type { Legend } from "./Legend";
import type { Series } from "./Series";
import type { Stacking } from "./Stacking";

export type Chart = { kind: ChartKind, stacking: Stacking, title: string | null, legend: Legend, category_axis: ChartAxis, value_axis: ChartAxis, series: Array<Series>, };
