//! Rules for what may be typed into cells.

use serde::{Deserialize, Serialize};
use sidecell_formula::Area;
use ts_rs::TS;

use super::{FormulaText, Operator};
use crate::{Extra, Origin, style::choices};

choices!(ValidationKind: None, Whole, Decimal, List, Date, Time, TextLength, Custom);
choices!(Severity: Stop, Warning, Information);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Validation {
    pub areas: Vec<Area>,
    pub kind: ValidationKind,
    pub operator: Operator,
    /// A list's one operand is a reference, or its choices in one quoted text: `"Yes,No"`.
    pub operands: Vec<FormulaText>,
    pub allow_blank: bool,
    pub hide_dropdown: bool,
    pub severity: Severity,
    pub error: ValidationMessage,
    pub prompt: ValidationMessage,
    #[ts(skip)]
    pub extra: Origin<Extra>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct ValidationMessage {
    /// Without a shown error, anything may be typed.
    pub shown: bool,
    pub title: String,
    pub text: String,
}
