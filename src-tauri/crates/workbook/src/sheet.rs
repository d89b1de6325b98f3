//! One sheet: its cells, their styles, its rows and columns, and the objects on it.

use serde::{Deserialize, Serialize};
use sidecell_formula::{Area, Axis, Position};
use ts_rs::TS;

use crate::{
    CellStyles, Cells, Origin, Runs, StyleRef,
    objects::{SheetObjects, Viewport},
    runs::Identical,
    style::choices,
};

/// Stays with a sheet through renaming, moving and saving: it is the file's `sheetId`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
pub struct SheetId(pub u32);

choices!(Visibility: Visible, Hidden, VeryHidden);
choices!(
    /// Only a worksheet has cells.
    SheetKind: Worksheet, Chart, Other
);

/// How a row or a column differs from the sheet's default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Line {
    /// A row's height in points; a column's width in characters, padding included, as in the file.
    pub size: Option<f64>,
    /// Someone chose the size; otherwise it follows the content.
    pub custom_size: bool,
    /// By hand or by a filter.
    pub hidden: bool,
    pub outline_level: u8,
    pub collapsed: bool,
    pub style: Option<StyleRef>,
    /// The file's other attributes.
    pub extra: Origin<Vec<(String, String)>>,
}

impl Identical for Line {
    fn is_identical(&self, other: &Self) -> bool {
        let key = |line: &Self| line.style.as_ref().map(StyleRef::key);
        self == other && key(self) == key(other) && self.extra.0 == other.extra.0
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub id: SheetId,
    pub name: String,
    pub cells: Cells,
    pub styles: CellStyles,
    pub rows: Runs<Line>,
    pub columns: Runs<Line>,
    pub objects: SheetObjects,
    /// Saved with the file, but no edit.
    pub viewport: Origin<Viewport>,
}

impl Sheet {
    pub fn new(id: SheetId, name: impl Into<String>) -> Self {
        Self { id, name: name.into(), ..Self::default() }
    }

    pub fn lines(&self, axis: Axis) -> &Runs<Line> {
        match axis {
            Axis::Rows => &self.rows,
            Axis::Columns => &self.columns,
        }
    }

    pub fn lines_mut(&mut self, axis: Axis) -> &mut Runs<Line> {
        match axis {
            Axis::Rows => &mut self.rows,
            Axis::Columns => &mut self.columns,
        }
    }

    pub fn is_hidden(&self, axis: Axis, index: u32) -> bool {
        self.lines(axis).get(index).is_some_and(|line| line.hidden)
    }

    pub fn is_visible(&self) -> bool {
        *self.objects.visibility == Visibility::Visible
    }

    /// The cell's own style, else its row's, else its column's. `None` is the workbook's default.
    pub fn style(&self, at: Position) -> Option<&StyleRef> {
        let of_line = |axis| self.lines(axis).get(at.on(axis))?.style.as_ref();
        self.styles.get(at).or_else(|| of_line(Axis::Rows)).or_else(|| of_line(Axis::Columns))
    }

    /// The smallest area that holds every filled cell; formatting alone does not count.
    pub fn used_range(&self) -> Option<Area> {
        self.cells.extent(Area::ALL)
    }

    pub fn merge_at(&self, at: Position) -> Option<Area> {
        self.objects.merges.iter().copied().find(|merge| merge.contains(at))
    }
}
