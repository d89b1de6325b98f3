//! The warnings of one step. A correct, ordinary edit gets none.

use rustc_hash::FxHashSet;
use sidecell_calc::{Engine, Evaluator};
use sidecell_edit::{
    Restructure,
    difference::{CellChange, Difference},
};
use sidecell_formula::{Area, Axis, Position, Span};
use sidecell_workbook::{Input, NumberFormat, Sheet, Value, Workbook};

use super::{Inspection, Warning, WarningKind};
use crate::{groups::grouped, kind::Kind, words};

/// The largest so many groups of new formulas are checked.
const MAX_GROUPS: usize = 200;
/// So many values replaced are worth a second look, even by values of their own kind.
const MANY: usize = 20;

pub fn of_step(before: &Workbook, after: &Workbook, difference: &Difference, engine: &Engine) -> Vec<Warning> {
    let (old, mut warnings) = (&difference.aligned, Vec::new());
    let (evaluator, blank) = (Evaluator::new(after), Sheet::default());
    let writes_formulas = difference
        .changes
        .sheets
        .iter()
        .flat_map(|sheet| &sheet.cells)
        .any(|cell| matches!(cell.after.input, Input::Formula(_)));
    let uncomputable = if writes_formulas { engine.uncomputable(after) } else { Vec::new() };
    let is_new = |id, at| {
        let [old, new] = [old, after]
            .map(|workbook| workbook.sheet(id).map(|sheet| (sheet.cells.formula(at), sheet.cells.value(at))));
        old != new
    };
    for sheet in &after.sheets {
        let mut inspection = Inspection::new(after, sheet);
        let was = old.sheet(sheet.id).unwrap_or(&blank);
        let cells = difference.changes.on(sheet.id).map_or(&[][..], |changes| &changes.cells);
        let mut touched = sheet.cells.results.differences(&was.cells.results);
        touched.extend(cells.iter().map(|cell| cell.at));
        touched.retain(|at| sheet.cells.value(*at).as_error().is_some());
        touched.sort_by_key(|at| (at.column, at.row));
        touched.dedup();
        inspection.errors(touched.into_iter().filter(|at| {
            was.cells.value(*at).as_error().is_none() || sheet.cells.formula(*at) != was.cells.formula(*at)
        }));
        inspection.cycles(engine, is_new);
        inspection.uncomputable(&uncomputable, |area| sheet.cells.formula(area.first) != was.cells.formula(area.first));
        inspection.overwritten(was, old, cells);
        inspection.under_merges(cells);
        inspection.texts(was, cells);
        inspection.formats(was, cells);

        let mut groups = grouped(cells.iter().filter_map(|cell| Some((cell.at, sheet.cells.formula(cell.at)?))));
        groups.sort_by_key(|group| std::cmp::Reverse(group.count()));
        for (index, group) in groups.iter().enumerate() {
            inspection.external(group);
            if index < MAX_GROUPS {
                inspection.unmatched(&evaluator, group);
                inspection.uniform(group);
                inspection.short_fill(group);
                inspection.short_range(group);
            }
        }
        inspection.pivots(before, difference);
        warnings.append(&mut inspection.warnings);
    }
    warnings.sort_by_key(|warning| warning.kind);
    warnings
}

/// The value but for its spelling: case, spaces, and whether it is text or a number.
fn essence(value: &Value) -> String {
    match value {
        Value::Number(number) => words::number(*number),
        Value::Text(text) => {
            text.trim().parse().map_or_else(|_| text.to_lowercase().split_whitespace().collect(), words::number)
        }
        other => format!("{other:?}"),
    }
}

impl Inspection<'_> {
    fn under_merges(&mut self, cells: &[CellChange]) {
        let Some(reach) = cells.iter().map(|cell| Area::from(cell.at)).reduce(Area::bounding) else { return };
        let sheet = self.sheet;
        let covered = sheet.objects.merges.iter().flat_map(|merge| merge.without(merge.first.into()));
        let filled = covered.filter_map(|area| area.intersection(reach)).flat_map(|area| sheet.cells.values(area));
        let is_written = |at: &Position| {
            cells.binary_search_by_key(&(at.column, at.row), |cell| (cell.at.column, cell.at.row)).is_ok()
        };
        let hidden = Area::joined(filled.map(|(at, _)| at).filter(is_written).map(Area::from));
        self.warn(WarningKind::UnderMerge, &hidden, |_, at| {
            let merge = sheet.merge_at(at).unwrap_or_default();
            format!(
                "lies under the merged cells {merge}, so it is counted but never seen. Write to {}, or unmerge them.",
                merge.first
            )
        });
    }

    fn overwritten(&mut self, was: &Sheet, old: &Workbook, cells: &[CellChange]) {
        let now = &self.sheet.cells;
        let lost_formulas = cells.iter().filter(|cell| matches!(cell.before.input, Input::Formula(_)));
        // A cell that now differs from neighbours that still hold its old formula.
        let breaks = |at: Position| {
            let holds = |rows, columns| {
                at.offset(rows, columns).is_some_and(|other| now.formula(other) == was.cells.formula(at))
            };
            let is_inside = |(rows, columns): (i64, i64)| {
                (1..=3).any(|n| holds(n * rows, n * columns)) && (1..=3).any(|n| holds(-n * rows, -n * columns))
            };
            let is_end = || now.has_input(at) && [-1, 1].into_iter().any(|way| (1..=3).all(|n| holds(way * n, 0)));
            is_inside((1, 0)) || is_inside((0, 1)) || is_end()
        };
        let (broken, others): (Vec<Position>, Vec<Position>) =
            lost_formulas.map(|cell| cell.at).partition(|at| breaks(*at));
        let formula = |at| was.cells.formula(at).map(|formula| words::plain(&formula.text(at), 80)).unwrap_or_default();
        self.warn(WarningKind::BrokenGroup, &words::joined(broken), |_, at| {
            format!("breaks a group of formulas: {at} was {}, as its neighbours still are.", formula(at))
        });
        let hardcoded = others.into_iter().filter(|at| now.constants().get(*at).is_some());
        self.warn(WarningKind::FormulasOverwritten, &words::joined(hardcoded), |_, at| {
            format!("formulas were overwritten with values, which will not update: {at} was {}.", formula(at))
        });

        // A value is not lost if it was tidied, or written again elsewhere as in a sort.
        let replaced =
            cells.iter().filter(|cell| was.cells.constants().get(cell.at).is_some() && now.has_input(cell.at));
        let mut lost: Vec<&CellChange> = replaced
            .filter(|cell| {
                cell.before.value() != now.value(cell.at)
                    && old.text(was.id, cell.at) != self.workbook.text(self.sheet.id, cell.at)
            })
            .collect();
        if lost.is_empty() {
            return;
        }
        let written: FxHashSet<String> = cells
            .iter()
            .flat_map(|cell| now.arrays.get(&cell.at).unwrap_or(&cell.at.into()).positions())
            .map(|at| essence(now.value(at)))
            .collect();
        let erased: FxHashSet<String> = cells.iter().map(|cell| essence(cell.before.value())).collect();
        let moved_here = lost.iter().filter(|cell| erased.contains(&essence(now.value(cell.at)))).count();
        if lost.len() >= 3 && moved_here * 10 >= lost.len() * 8 {
            return;
        }
        lost.retain(|cell| {
            let (old, new) = (essence(cell.before.value()), essence(now.value(cell.at)));
            let is_tidied = match cell.before.value() {
                Value::Text(text) => {
                    Kind::of_text(text) != Kind::Text
                        || (new.len() > 2 && old.len() > 2 && (old.contains(&new) || new.contains(&old)))
                }
                other => other.as_error().is_some(),
            };
            !is_tidied && !written.contains(&old)
        });
        let mut blocks = words::joined(cells.iter().map(|cell| cell.at).filter(|at| now.has_input(*at)));
        blocks.retain(|block| block.positions().any(|at| !was.cells.has_input(at)));
        let changes_kind = |cell: &&CellChange| {
            std::mem::discriminant(cell.before.value()) != std::mem::discriminant(now.value(cell.at))
        };
        let lands_on_data = |cell: &&CellChange| blocks.iter().any(|block| block.contains(cell.at));
        if lost.len() >= MANY || lost.iter().any(|cell| changes_kind(cell) || lands_on_data(cell)) {
            let count = words::count(lost.len(), "filled cell");
            self.warn(WarningKind::ValuesOverwritten, &words::joined(lost.iter().map(|cell| cell.at)), |this, at| {
                format!(
                    "{count} overwritten: {at} was {} and is now {}.",
                    words::shown(old, was, at, 40),
                    this.shown(at)
                )
            });
        }
    }

    fn texts(&mut self, was: &Sheet, cells: &[CellChange]) {
        let texts =
            cells.iter().filter_map(|cell| Some((cell.at, self.sheet.cells.constants().get(cell.at)?.as_text()?)));
        let formulas =
            texts.clone().filter(|(_, text)| text.len() > 1 && text.starts_with('=') && !text.starts_with("=="));
        let formulas = words::joined(formulas.map(|(at, _)| at));
        let kind_of = |value: &Value| value.as_text().map(Kind::of_text);
        let disguised = texts.filter(|(at, text)| {
            let kind = Kind::of_text(text);
            // Codes keep their zeros, a column of such texts is meant to be one, and a table's headers must be text.
            let is_meant = || {
                let mut near = (-3..=3).filter_map(|rows| at.offset(rows, 0));
                sidecell_edit::is_code(text)
                    || self.workbook.number_format(self.sheet.id, *at).is_text()
                    || near.any(|other| kind_of(was.cells.value(other)) == Some(kind))
                    || self.tables().iter().any(|table| {
                        table.area.contains(*at)
                            && at.row.0 < table.area.first.row.0 + table.header_rows
                            && table.body().is_some()
                    })
            };
            matches!(kind, Kind::NumberText | Kind::DateText) && !is_meant()
        });
        let disguised = words::joined(disguised.map(|(at, _)| at));
        self.stored_as_text(&disguised);
        self.formulas_as_text(&formulas);
    }

    pub(super) fn stored_as_text(&mut self, areas: &[Area]) {
        self.warn(WarningKind::StoredAsText, areas, |this, at| {
            let noun = if this.sheet.cells.value(at).as_text().map(Kind::of_text) == Some(Kind::DateText) {
                "dates"
            } else {
                "numbers"
            };
            format!(
                "{noun} stored as text, such as {}. Sums, sorts and lookups will not take them for {noun}.",
                this.shown(at)
            )
        });
    }

    pub(super) fn formulas_as_text(&mut self, areas: &[Area]) {
        self.warn(WarningKind::FormulaAsText, areas, |this, at| {
            format!("{} is text that starts with =, not a formula, and does not calculate.", this.shown(at))
        });
    }

    /// New numbers beneath or among others that agree on another format.
    fn formats(&mut self, was: &Sheet, cells: &[CellChange]) {
        let written = words::joined(
            cells.iter().map(|cell| cell.at).filter(|at| self.sheet.cells.value(*at).as_number().is_some()),
        );
        let tops = written
            .iter()
            .flat_map(|area| area.columns().indexes().map(|column| area.with(Axis::Columns, Span::one(column))));
        let is_odd = |run: &Area| was.cells.value(run.first).is_empty() && self.usual_format(run.first).is_some();
        let odd: Vec<Area> = tops.take(10_000).filter(is_odd).collect();
        self.odd_formats(&odd);
    }

    /// The format of the numbers just above, where they agree and this cell is another kind of thing.
    pub(super) fn usual_format(&self, at: Position) -> Option<NumberFormat> {
        let format = |rows| {
            let cell = at.offset(rows, 0)?;
            self.sheet.cells.value(cell).as_number().map(|_| self.workbook.number_format(self.sheet.id, cell))
        };
        let (own, above) = (format(0)?, format(-1)?);
        let sort = |format: &NumberFormat| (format.is_general(), format.is_date(), format.is_percent());
        let is_summary = self.sheet.cells.formula(at).is_some()
            && self.sheet.cells.formula(at) != self.sheet.cells.formula(at.offset(-1, 0)?);
        let shows_alike = above.format(self.sheet.cells.value(at), self.workbook.date_system()).unpadded()
            == self.workbook.text(self.sheet.id, at);
        let matters = !above.is_general() || own.is_date();
        (matters
            && !shows_alike
            && sort(&own) != sort(&above)
            && format(-2)?.code() == above.code()
            && !(is_summary && above.is_date()))
        .then_some(above)
    }

    pub(super) fn odd_formats(&mut self, areas: &[Area]) {
        self.warn(WarningKind::OddFormat, areas, |this, at| {
            let usual = this.usual_format(at).map(|format| words::quoted(format.code(), 60)).unwrap_or_default();
            format!(
                "the format is unlike the rest of its column: {at} shows {}, and the cells above have {usual}.",
                this.shown(at)
            )
        });
    }

    fn pivots(&mut self, before: &Workbook, difference: &Difference) {
        let workbook = self.workbook;
        let data = |workbook: &Workbook, id: u32| {
            let source = workbook.objects.pivot_sources.iter().find(|source| source.id == id)?;
            let named = || {
                let name = source.name.as_ref()?;
                let table = workbook.table(name).map(|(sheet, table)| (sheet.id, table.area));
                table.or_else(|| {
                    Evaluator::new(workbook)
                        .areas(self.sheet.id, Position::A1, &workbook.name(name, None)?.formula)
                        .pop()
                })
            };
            source.range.or_else(named)
        };
        let has_changed = |id: u32| {
            let Some((sheet, area)) = data(workbook, id) else { return data(before, id).is_some() };
            let (Some(old), Some(new)) = (difference.aligned.sheet(sheet), workbook.sheet(sheet)) else {
                return before.sheet(sheet).is_some();
            };
            let loses_lines =
                |change: &Restructure| matches!(change, Restructure::Shift { sheet: own, .. } if *own == sheet);
            let filled = |sheet: &Sheet, area| sheet.cells.values(area).count();
            let mut changed = new
                .cells
                .constants()
                .differences(old.cells.constants())
                .into_iter()
                .chain(new.cells.results.differences(&old.cells.results));
            changed.any(|at| area.contains(at))
                || (difference.structure.iter().any(loses_lines)
                    && data(before, id)
                        .zip(before.sheet(sheet))
                        .is_some_and(|((_, was), old)| filled(old, was) != filled(new, area)))
        };
        let stale: Vec<Area> = self
            .sheet
            .objects
            .pivots
            .iter()
            .filter(|pivot| has_changed(pivot.source))
            .map(|pivot| pivot.area)
            .collect();
        self.warn(WarningKind::StalePivot, &stale, |_, _| {
            "the source of this pivot table has changed. It shows the old figures until it is refreshed in Excel."
                .into()
        });
    }
}
