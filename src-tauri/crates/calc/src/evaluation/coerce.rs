//! Excel's conversions between the types of values.

use arcstr::ArcStr;
use sidecell_formula::ErrorValue;
use sidecell_workbook::{Value, number_to_text};

use super::Context;
use crate::Outcome;

impl Context<'_> {
    /// Text counts if it reads as a number, a date or a time.
    #[inline]
    pub fn number(&self, value: &Value) -> Outcome<f64> {
        match value {
            Value::Number(number) => Ok(*number),
            Value::Empty => Ok(0.0),
            Value::Bool(truth) => Ok(f64::from(*truth)),
            Value::Text(text) => self.typing().number(text).ok_or(ErrorValue::Value),
            Value::Error(error) => Err(*error),
        }
    }
}

pub fn to_text(value: &Value) -> Outcome<ArcStr> {
    match value {
        Value::Text(text) => Ok(text.clone()),
        Value::Number(number) => Ok(number_to_text(*number).into()),
        Value::Bool(true) => Ok(arcstr::literal!("TRUE")),
        Value::Bool(false) => Ok(arcstr::literal!("FALSE")),
        Value::Empty => Ok(ArcStr::new()),
        Value::Error(error) => Err(*error),
    }
}

#[inline]
pub fn to_bool(value: &Value) -> Outcome<bool> {
    match value {
        Value::Bool(truth) => Ok(*truth),
        Value::Number(number) => Ok(*number != 0.0),
        Value::Empty => Ok(false),
        Value::Text(text) if text.eq_ignore_ascii_case("TRUE") => Ok(true),
        Value::Text(text) if text.eq_ignore_ascii_case("FALSE") => Ok(false),
        Value::Text(_) => Err(ErrorValue::Value),
        Value::Error(error) => Err(*error),
    }
}
