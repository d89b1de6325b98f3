//! As much of a chart as we draw and change. The rest stays in its part.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::FormulaText;
use crate::{Color, Origin, style::choices};

choices!(ChartKind: Column, Bar, Line, Area, Pie, Doughnut, Scatter, Other);
choices!(Stacking: None, Stacked, Percent);
choices!(Legend: Right, Bottom, Top, Left, None);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Chart {
    pub kind: ChartKind,
    pub stacking: Stacking,
    pub title: Option<String>,
    pub legend: Legend,
    pub category_axis: ChartAxis,
    pub value_axis: ChartAxis,
    pub series: Vec<Series>,
    /// The part's other references, in its order: those of titles, error bars and labels.
    #[ts(skip)]
    pub references: Vec<FormulaText>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ChartAxis {
    pub title: Option<String>,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

/// Its formulas are references such as `Sales!$B$2:$B$9`, or constants: `"Total"`, `{1,2,3}`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Series {
    pub name: Option<FormulaText>,
    /// Of a scatter chart, the x values.
    pub categories: Option<FormulaText>,
    pub values: FormulaText,
    /// Where it differs from the chart's, in a combination chart.
    pub kind: Option<ChartKind>,
    pub secondary_axis: bool,
    pub color: Option<Color>,
    pub labels: bool,
    pub markers: bool,
    pub no_line: bool,
    pub smooth: bool,
    /// Which series of the part this was.
    #[ts(skip)]
    pub origin: Origin<Option<u32>>,
}
