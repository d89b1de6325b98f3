//! Commands that change a workbook, and the difference of two workbooks.
//!
//! A [`Command`] applies wholly or not at all, and leaves a workbook that Excel would open: merges and tables never
//! overlap, a table's headers equal their cells, and whatever refers to a cell follows it.

mod command;
mod error;
mod restructure;

pub use command::*;
pub use error::EditError;
pub use restructure::Restructure;
