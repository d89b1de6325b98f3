//! What a model reads: the overview, range data and the report of a step; and the same checks for a whole workbook.
//!
//! Every text says what it left out, and nothing in a cell can start a line of its own or pass for another cell.

mod checks;
mod columns;
mod features;
mod groups;
mod kind;
mod look;
mod overview;
mod range;
mod report;
mod tables;
#[cfg(test)]
mod tests;
mod words;

pub use checks::{Warning, WarningKind, check};
pub use kind::ColumnKind;
pub use overview::{Overview, OverviewOptions, SheetSummary, TableSummary, overview};
pub use range::{FormulaGroupData, RangeData, StyleData, range_data, range_text};
pub use report::{Report, report};
pub use tables::{FoundColumn, FoundTable, tables};
