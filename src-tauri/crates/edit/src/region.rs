//! Guessing which cells someone means: the data around a cell, and whether it has a header.

use sidecell_formula::{Area, Axis, Position, Span};
use sidecell_workbook::{Sheet, SheetId, Value, Workbook};

/// The table that holds the cell, or else Excel's current region: as far as filled cells touch.
pub fn region(sheet: &Sheet, at: Position) -> Area {
    if let Some(table) = sheet.objects.tables.iter().find(|table| table.area.contains(at)) {
        return table.area;
    }
    let mut area = Area::from(at);
    while area.is_valid() {
        let wider = |axis: Axis| {
            let span = area.on(axis);
            Span::new(span.first.saturating_sub(1), (span.last + 1).min(axis.whole().last))
        };
        let ring = Area::of(wider(Axis::Rows), wider(Axis::Columns)).without(area);
        let grown = ring.into_iter().filter_map(|side| sheet.cells.extent(side)).fold(area, Area::bounding);
        if grown == area {
            break;
        }
        area = rows_below(sheet, grown);
    }
    area
}

/// The area with the filled rows that follow it without a gap.
pub fn rows_below(sheet: &Sheet, mut area: Area) -> Area {
    let has_data =
        |row: &Area| row.positions().take(8).any(|at| sheet.cells.has_input(at)) || sheet.cells.extent(*row).is_some();
    while let Some(row) = area.with(Axis::Rows, Span::one(area.last.row.0)).offset(1, 0).filter(has_data) {
        area = area.bounding(row);
    }
    area
}

/// Whether the first row is all text, and unlike the second in type or in look.
pub fn has_header(workbook: &Workbook, id: SheetId, area: Area) -> bool {
    let Some(sheet) = workbook.sheet(id).filter(|_| area.is_valid() && area.height() > 1) else { return false };
    if let Some(table) = sheet.objects.tables.iter().find(|table| table.area.overlaps(area)) {
        return table.has_header && table.area.first.row == area.first.row;
    }
    if sheet
        .objects
        .filter
        .as_ref()
        .is_some_and(|filter| filter.area.first.row == area.first.row && filter.area.overlaps(area))
    {
        return true;
    }
    let first: Vec<_> = sheet.cells.values(area.with(Axis::Rows, Span::one(area.first.row.0))).collect();
    let below = |at: Position| (1..area.height().min(6)).filter_map(move |rows| at.offset(rows.into(), 0));
    let changes_type = |(at, value): &(Position, &Value)| {
        value.as_text().is_some()
            && below(*at).any(|at| matches!(sheet.cells.value(at), Value::Number(_) | Value::Bool(_)))
    };
    let looks_different = |(at, _): &(Position, &Value)| {
        let own = workbook.style(id, *at);
        below(*at)
            .take(2)
            .map(|at| workbook.style(id, at))
            .all(|other| other.font != own.font || other.fill != own.fill)
    };
    let all_text = first.iter().all(|(_, value)| value.as_text().is_some());
    !first.is_empty() && (first.iter().all(looks_different) || (all_text && first.iter().any(changes_type)))
}

/// One cell stands for its region, and whole rows or columns for the data in them.
pub fn data_area(sheet: &Sheet, area: Area) -> Area {
    if area.is_cell() {
        return region(sheet, area.first);
    }
    let Some(filled) = sheet.cells.extent(area) else { return area.first.into() };
    let clip = |area: Area, axis: Axis| match area.on(axis) {
        span if span == axis.whole() => area.with(axis, filled.on(axis)),
        span if span.last == axis.whole().last => area.with(axis, Span::new(span.first, filled.last.on(axis))),
        _ => area,
    };
    [Axis::Rows, Axis::Columns].into_iter().fold(area, clip)
}
