//! Whether later work survives a revert whole.

use sidecell_edit::{Restructure, difference::restructured};
use sidecell_formula::{Area, ErrorValue, Formula, Position, ShiftKind, same_name};
use sidecell_workbook::{Input, Sheet, Workbook};

use crate::Place;

/// The work done between `base` and `ours` that `moves` would delete, or leave pointing at nothing.
pub fn later_work_lost(base: &Workbook, ours: &Workbook, moves: &[Restructure]) -> Vec<Place> {
    if !moves.iter().any(|one| matches!(one, Restructure::Shift { shift, .. } if shift.kind == ShiftKind::Delete)) {
        return Vec::new();
    }
    let left = restructured(&restructured(ours, moves), &Restructure::inverses(moves));
    let broken = |formula: &Formula, at: Position| formula.text(at).matches(ErrorValue::Ref.as_str()).count();
    let (mut places, blank) = (Vec::new(), Sheet::default());
    for (sheet, left) in ours.sheets.iter().zip(&left.sheets) {
        let old = base.sheet(sheet.id).unwrap_or(&blank);
        let is_lost = |at: &Position| match (sheet.cells.input(*at), left.cells.input(*at)) {
            (Input::Empty, _) => false,
            (Input::Formula(whole), Input::Formula(left)) => broken(&left, *at) > broken(&whole, *at),
            (_, left) => left == Input::Empty,
        };
        let cells = old.cells.changed_inputs(&sheet.cells).into_iter().filter(is_lost);
        let new_notes = sheet.objects.notes.iter().filter(|note| !old.objects.notes.contains(note));
        let notes =
            new_notes.filter(|note| left.objects.notes.iter().all(|kept| kept.at != note.at)).map(|note| note.at);
        places.extend(Place::of_areas(ours, sheet.id, Area::joined(cells.map(Area::from)), ""));
        places.extend(Place::of_areas(ours, sheet.id, notes.map(Area::from).collect(), "the note at "));
    }
    for name in ours.objects.names.iter().filter(|name| !base.objects.names.contains(name)) {
        if left
            .name(&name.name, name.scope)
            .is_none_or(|left| broken(&left.formula, Position::A1) > broken(&name.formula, Position::A1))
        {
            places.push(Place { text: format!("the name {}", name.name), ..Place::default() });
        }
    }
    places
}

/// What would be wrong with `merged` that is wrong with neither of the workbooks that it was merged from.
pub(super) fn fault(merged: &Workbook, sources: [&Workbook; 2]) -> Option<String> {
    if !merged.sheets.iter().any(|sheet| sheet.is_visible()) {
        return Some("no visible sheet would be left.".into());
    }
    let at_odds = headers_at_odds(merged);
    if let Some(table) =
        at_odds.iter().find(|table| sources.iter().all(|source| !headers_at_odds(source).contains(table)))
    {
        return Some(format!("the table {table} was changed since, and would no longer match its header cells."));
    }
    let kept = named_things(merged);
    let mut missing: Vec<_> =
        sources.iter().flat_map(|source| named_things(source)).filter(|thing| !kept.contains(thing)).collect();
    missing.dedup();
    missing.into_iter().find_map(|thing| {
        let lacking: Vec<_> = sources.iter().filter(|source| !named_things(source).contains(&thing)).collect();
        let (sheet, at) = merged.sheets.iter().find_map(|sheet| {
            let mut last: Option<(&Formula, bool)> = None;
            let mut formulas =
                sheet.cells.formulas().iter(Area::ALL).filter_map(|(at, formula)| Some((at, formula.as_ref()?)));
            let found = formulas.find(|(at, formula)| {
                let mentions = last
                    .filter(|(last, _)| last.is_same(formula))
                    .map_or_else(|| thing.is_in(formula), |(_, known)| known);
                last = Some((formula, mentions));
                let had_it = |source: &&&Workbook| {
                    source.sheet(sheet.id).is_some_and(|own| own.cells.formula(*at) == Some(formula))
                };
                mentions && !lacking.iter().any(had_it)
            });
            Some((sheet, found?.0))
        })?;
        let column = thing.column.map(|column| format!("[{column}]")).unwrap_or_default();
        Some(format!("the formula in {}!{at} needs {}{column}, which would not be there.", sheet.name, thing.name))
    })
}

fn headers_at_odds(workbook: &Workbook) -> Vec<&str> {
    let at_odds = workbook.tables().filter(|(sheet, table)| {
        let mut headers = table.area.positions().zip(&table.columns);
        table.has_header && headers.any(|(at, column)| workbook.text(sheet.id, at) != column.name)
    });
    at_odds.map(|(_, table)| table.name.as_str()).collect()
}

/// A defined name, a table, or a table's column.
#[derive(PartialEq)]
struct Named<'a> {
    name: &'a str,
    column: Option<&'a str>,
}

impl Named<'_> {
    fn is_in(&self, formula: &Formula) -> bool {
        match self.column {
            Some(column) => formula.rename_table_column(self.name, column, None).is_some(),
            None => formula.names().any(|(_, name)| same_name(&name, self.name)),
        }
    }
}

fn named_things(workbook: &Workbook) -> Vec<Named<'_>> {
    let mut things: Vec<_> =
        workbook.objects.names.iter().map(|name| Named { name: &name.name, column: None }).collect();
    for (_, table) in workbook.tables() {
        let columns = table.columns.iter().map(|column| Some(column.name.as_str()));
        things.extend(columns.chain([None]).map(|column| Named { name: &table.name, column }));
    }
    things
}
