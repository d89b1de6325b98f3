//! Conditional formats.

use serde::{Deserialize, Serialize};
use sidecell_formula::Area;
use ts_rs::TS;

use super::FormulaText;
use crate::{Color, Extra, Origin, Overlay, style::choices};

/// One rule, and the cells that it is for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ConditionalFormat {
    pub areas: Vec<Area>,
    pub rule: Rule,
    pub format: Overlay,
    pub stop_if_true: bool,
    #[ts(skip)]
    pub extra: Origin<Extra>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Rule {
    /// Two operands for `between` and `notBetween`, else one.
    Compare {
        operator: Operator,
        operands: Vec<FormulaText>,
    },
    Formula {
        formula: FormulaText,
    },
    Text {
        test: TextTest,
        text: String,
    },
    Period {
        period: Period,
    },
    Blanks,
    NoBlanks,
    Errors,
    NoErrors,
    Duplicates,
    Unique,
    Top {
        count: u32,
        percent: bool,
        bottom: bool,
    },
    Average {
        below: bool,
        or_equal: bool,
        deviations: u32,
    },
    ColorScale {
        stops: Vec<(Threshold, Color)>,
    },
    DataBar {
        min: Threshold,
        max: Threshold,
        color: Color,
        gradient: bool,
        hide_value: bool,
    },
    /// `set` is the file's name for it, such as `3TrafficLights1`.
    Icons {
        set: String,
        thresholds: Vec<Threshold>,
        reverse: bool,
        hide_value: bool,
    },
    /// Kept in the file, and never shown.
    #[default]
    Unknown,
}

choices!(Operator: Between, NotBetween, Equal, NotEqual, GreaterThan, GreaterThanOrEqual, LessThan, LessThanOrEqual);
choices!(TextTest: ContainsText, NotContainsText, BeginsWith, EndsWith);
choices!(Period: Today, Yesterday, Tomorrow, Last7Days, ThisWeek, LastWeek, NextWeek, ThisMonth, LastMonth, NextMonth);
choices!(ThresholdKind: Min, Max, Num, Percent, Percentile, Formula, AutoMin, AutoMax);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Threshold {
    pub kind: ThresholdKind,
    pub value: Option<FormulaText>,
    /// A value must pass it, not merely reach it.
    pub strict: bool,
}
