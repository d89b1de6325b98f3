//! The styles that cells have of their own, in runs down each column.

use sidecell_formula::{Area, Axis, Column, Position, Shift, Span};

use crate::{Runs, Shared, StyleRef, grid::grown};

/// A cell without one wears its row's, else its column's, else the workbook's default.
#[derive(Clone, Debug, Default)]
pub struct CellStyles(Shared<Vec<Runs<StyleRef>>>);

impl CellStyles {
    pub fn get(&self, at: Position) -> Option<&StyleRef> {
        self.column(at.column)?.get(at.row.0)
    }

    pub fn column(&self, column: Column) -> Option<&Runs<StyleRef>> {
        self.0.get(column.0 as usize)
    }

    pub fn column_mut(&mut self, column: Column) -> &mut Runs<StyleRef> {
        grown(&mut self.0, column.0)
    }

    /// No column from this one on has any.
    pub fn width(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn set(&mut self, area: Area, style: Option<&StyleRef>) {
        for column in area.columns().indexes() {
            if style.is_some() || column < self.width() {
                self.column_mut(Column(column)).set(area.rows(), style.cloned());
            }
        }
    }

    /// The runs within `area`, column by column.
    pub fn within(&self, area: Area) -> impl Iterator<Item = (Area, &StyleRef)> {
        let columns = area.columns().indexes().zip(self.0.iter().skip(area.first.column.0 as usize));
        columns.flat_map(move |(column, runs)| {
            runs.within(area.rows()).map(move |(rows, style)| (Area::of(rows, Span::one(column)), style))
        })
    }

    /// Where the two differ, column by column, with the style of each.
    pub fn differences<'a>(&'a self, other: &'a Self) -> Vec<(Area, Option<&'a StyleRef>, Option<&'a StyleRef>)> {
        let mut found = Vec::new();
        let width = if self.0.is_same(&other.0) { 0 } else { self.width().max(other.width()) };
        for column in 0..width {
            let pieces = match (self.column(Column(column)), other.column(Column(column))) {
                (Some(ours), Some(theirs)) => ours.differences(theirs),
                (Some(ours), None) => ours.iter().map(|(rows, style)| (rows, Some(style), None)).collect(),
                (None, Some(theirs)) => theirs.iter().map(|(rows, style)| (rows, None, Some(style))).collect(),
                (None, None) => continue,
            };
            found.extend(pieces.into_iter().map(|(rows, a, b)| (Area::of(rows, Span::one(column)), a, b)));
        }
        found
    }

    /// Inserted cells get no style.
    pub fn shift(&mut self, shift: &Shift) {
        if shift.axis == Axis::Rows {
            self.columns_mut(shift.band).for_each(|runs| runs.shift(shift));
            return;
        }
        let old = self.clone();
        self.set(Area::lines(Axis::Rows, shift.band), None);
        for (column, runs) in (0..).zip(old.0.iter()).filter(|(_, runs)| !runs.is_empty()) {
            if let Some(column) = shift.index(column) {
                let moved = runs.within(shift.band).map(|(rows, style)| (rows, style.clone()));
                self.column_mut(Column(column)).replace(shift.band, moved);
            }
        }
    }

    /// Row `i` of `area` gets what its row `order[i]` had.
    pub fn rearrange(&mut self, area: Area, order: &[u32]) {
        self.columns_mut(area.columns()).for_each(|runs| runs.rearrange(area.rows(), order));
    }

    fn columns_mut(&mut self, columns: Span) -> impl Iterator<Item = &mut Runs<StyleRef>> {
        self.0.iter_mut().skip(columns.first as usize).take(columns.count() as usize)
    }
}

impl PartialEq for CellStyles {
    fn eq(&self, other: &Self) -> bool {
        self.differences(other).is_empty()
    }
}
