//! The changes that move cells or rename a sheet, which history replays and inverts.

use sidecell_formula::{Area, Shift};
use sidecell_workbook::SheetId;

#[derive(Clone, Debug, PartialEq)]
pub enum Restructure {
    Shift {
        sheet: SheetId,
        shift: Shift,
    },
    /// The new row `i` of the area is its old row `order[i]`.
    Rearrange {
        sheet: SheetId,
        area: Area,
        order: Vec<u32>,
    },
    Rename {
        sheet: SheetId,
        from: String,
        to: String,
    },
}
