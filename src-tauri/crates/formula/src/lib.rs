//! Addresses and formulas: parsing, printing and rewriting references.
//!
//! A [`Formula`] is held in relative form, so that one value serves every cell of a fill.

mod address;
mod error_value;
mod formula;
mod shift;

pub use address::{AddressError, Area, Axis, COLUMNS, Column, Position, ROWS, Row, Span};
pub use error_value::ErrorValue;
pub use formula::{Formula, FormulaKind};
pub use shift::{Shift, ShiftKind};
