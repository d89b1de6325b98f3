// Generated from Rust: UPDATE_TYPES=1 cargo test -p sidecell-service typescript
import type { Chart } from "./Chart";
import type { Rgb } from "./Rgb";
import type { SeriesData } from "./SeriesData";

export type ChartData = { chart: Chart, 
/**
 * One for each of the chart's.
 */
series: Array<SeriesData>, 
/**
 * The theme's six accents, for the series or slices that have no colour.
 */
accents: Array<Rgb>, };
