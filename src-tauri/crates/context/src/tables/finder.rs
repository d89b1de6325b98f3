//! Grows a table from each cell that could start a header, top to bottom. It costs what the sheet's data costs.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use sidecell_formula::{Area, Axis, Column, Position, Row, Span};
use sidecell_workbook::{Sheet, Workbook};

use super::{FoundTable, rows::Look};
use crate::words::next_filled_row;

/// Beyond so many tries a sheet is scattered cells, and the overview lists the rest as such.
const MAX_TRIES: usize = 20_000;
/// So many rows tell whether a column without a header belongs to a table.
const SAMPLE: u32 = 40;

/// So many lines above a header can be notes.
const NOTE_LINES: u32 = 8;

struct Finder<'a> {
    look: Look<'a>,
    /// The rows that tables have taken, by column and last row.
    taken: BTreeMap<(u32, u32), u32>,
}

pub fn find(workbook: &Workbook, sheet: &Sheet) -> Vec<FoundTable> {
    let declared = sheet.objects.tables.iter().map(|table| FoundTable {
        name: Some(table.name.clone()),
        ..found(table.area, table.has_header.into(), table.has_totals)
    });
    let mut tables: Vec<FoundTable> = declared.filter(|table| table.area.is_valid()).collect();
    let mut finder = Finder { look: Look::new(workbook, sheet), taken: BTreeMap::new() };
    tables.iter().for_each(|table| finder.take(table.area));

    let next = |column: u32, row: u32| {
        let rows = (row <= Row::LAST.0).then(|| Span::new(row, Row::LAST.0))?;
        sheet.cells.column(Column(column), rows).next().map(|(row, _)| Reverse(Position::new(row.0, column)))
    };
    let columns = sheet.used_range().into_iter().flat_map(|used| used.columns().indexes());
    let mut waiting: BinaryHeap<Reverse<Position>> = columns.filter_map(|column| next(column, 0)).collect();
    let (mut tried, mut tries) = (None::<Area>, 0);
    while let Some(Reverse(at)) = waiting.pop().filter(|_| tries < MAX_TRIES) {
        if finder.is_open(at.row.0, at.column.0) && tried.is_none_or(|run| !run.contains(at)) {
            let columns = finder.run(at.row.0, Span::one(at.column.0));
            (tried, tries) = (Some(Area::of(Span::one(at.row.0), columns)), tries + 1);
            tables.extend(finder.table(at.row.0, columns).inspect(|table| finder.take(table.area)));
        }
        let taken = finder.next_taken(at.row.0, at.column.0).filter(|rows| rows.contains(at.row.0));
        waiting.extend(next(at.column.0, taken.map_or(at.row.0, |rows| rows.last) + 1));
    }
    tables.sort_by_key(|table| table.area.first);
    tables
}

fn found(area: Area, header_rows: u32, has_totals: bool) -> FoundTable {
    FoundTable { area, name: None, header_rows, has_totals, columns: Vec::new() }
}

impl Finder<'_> {
    fn take(&mut self, area: Area) {
        self.taken.extend(area.columns().indexes().map(|column| ((column, area.last.row.0), area.first.row.0)));
    }

    fn next_taken(&self, row: u32, column: u32) -> Option<Span> {
        self.taken.range((column, row)..=(column, u32::MAX)).next().map(|((_, last), first)| Span::new(*first, *last))
    }

    fn is_free(&self, rows: Span, column: u32) -> bool {
        column <= Column::LAST.0 && self.next_taken(rows.first, column).is_none_or(|taken| taken.first > rows.last)
    }

    fn is_open(&self, row: u32, column: u32) -> bool {
        self.look.is_filled(row, column) && self.is_free(Span::one(row), column)
    }

    /// The filled cells that join `start` in its row, over the gaps that a header may have.
    fn run(&self, row: u32, start: Span) -> Span {
        let Span { mut first, mut last } = start;
        while first > 0 && self.is_open(row, first - 1) {
            first -= 1;
        }
        let is_bridge = |column: u32| {
            let is_ruled = |row| self.look.is_ruled(row, column) && self.look.is_boxed(row, Span::one(column));
            self.is_free(Span::one(row), column)
                && (self.look.sheet.is_hidden(Axis::Columns, column)
                    || (is_ruled(row) && is_ruled(row + 1))
                    || (self.is_open(row + 1, column) && self.is_open(row + 2, column)))
        };
        loop {
            let gap = (last + 1..last + 4)
                .take_while(|column| !self.is_open(row, *column) && is_bridge(*column))
                .count() as u32;
            if !self.is_open(row, last + 1 + gap) {
                return Span::new(first, last);
            }
            last += 1 + gap;
        }
    }

    /// The whole run of the row that lies under `columns`.
    fn run_under(&self, row: u32, columns: Span) -> Option<Span> {
        let mut open = columns.indexes().filter(|column| self.is_open(row, *column));
        let first = open.next()?;
        Some(self.run(row, Span::new(first, open.next_back().unwrap_or(first))))
    }

    /// A title, a note or a field of a form, just above something wider.
    fn is_caption(&self, row: u32, columns: Span) -> bool {
        let Some(below) = self.run_under(row + 1, columns) else { return false };
        let (own, theirs) = (self.look.count(row, columns), self.look.count(row + 1, below));
        let heads_below = || self.look.could_head(row + 1, below);
        if own == 1 {
            let is_lone_header = columns.count() == 1 && columns.first > below.first && !heads_below();
            let heads_a_list = below.count() == 1 || (theirs == 1 && below == columns);
            let is_titled_list = || self.look.is_all_text(row + 1, below) && self.look.labels(row + 1, row + 2, below);
            // Several lines of notes may stand above one header, as in an export.
            let under_notes = (row + 1..=row + NOTE_LINES).find(|row| self.run_under(*row, columns) != Some(columns));
            let heads_a_table =
                under_notes.and_then(|row| Some((row, self.run_under(row, columns)?))).is_some_and(|(row, header)| {
                    header.count() >= 3 && self.look.is_all_text(row, header) && self.look.labels(row, row + 1, header)
                });
            return if heads_a_list { heads_a_table || is_titled_list() } else { theirs > 0 && !is_lone_header };
        }
        let groups = self.look.cells(row, columns).any(|(at, _)| self.look.merge(at).is_some());
        !groups && own * 2 <= theirs && heads_below() && (own <= 2 || !self.look.is_all_text(row, columns))
    }

    fn table(&self, top: u32, mut columns: Span) -> Option<FoundTable> {
        if self.is_caption(top, columns) {
            return None;
        }
        // Under a row of group headings, the second row of the header may be wider.
        if let Some(below) = self.run_under(top + 1, columns).filter(|below| self.is_second_header(top, *below)) {
            let wider = Span::new(columns.first.min(below.first), columns.last.max(below.last));
            if wider.indexes().all(|column| self.is_free(Span::new(top, top + 1), column)) {
                columns = wider;
            }
        }
        let mut last = self.last_row(top, columns);
        let wider = self.with_unheaded_columns(Span::new(top, last), columns);
        if wider != columns {
            (columns, last) = (wider, self.last_row(top, wider));
        }
        let has_corner = !self.look.is_filled(top, columns.first) && self.look.count(top, columns) > 1;
        let heads_twice = last > top + 1 && self.is_second_header(top, columns);
        let has_header = has_corner || heads_twice || self.look.could_head(top, columns);
        let (height, width) = (last - top + 1, self.look.count(top, columns).max(self.look.count(top + 1, columns)));
        let is_marked = self.look.stands_out(top, top + 1, columns);
        // Entries in the margin of a longer table are its notes.
        let is_margin = [columns.first.wrapping_sub(1), columns.first.wrapping_sub(2), columns.last + 1]
            .into_iter()
            .any(|column| self.next_taken(top, column).is_some_and(|rows| rows.first + 2 < top && last <= rows.last));
        let is_table = match (height, width) {
            (_, ..=2) if is_margin && !is_marked && !self.look.labels(top, top + 1, columns) => false,
            (1, _) => width >= 3 && self.look.is_all_text(top, columns),
            (_, ..=1) => height >= 3 && (height > 4 || (has_header && columns.count() == 1)),
            // A few labels with a value beside each are a form.
            (..=5, 2) if !has_header => false,
            (2, 2) => is_marked || self.look.count(top + 1, columns) == 2 || self.look.labels(top, top + 1, columns),
            _ => true,
        };
        let header_rows = u32::from(has_header) + u32::from(heads_twice);
        let raised = self.look.cells(top.saturating_sub(1), columns).filter_map(|(at, _)| self.look.merge(at));
        let raised = top > 0 && raised.filter(|merge| merge.last.row.0 == top && merge.height() == 2).count() > 0;
        let raised = u32::from(
            raised && header_rows == 1 && columns.indexes().all(|column| self.is_free(Span::one(top - 1), column)),
        );
        // The last of several subtotals is no total of the table.
        let has_subtotals = || {
            (top + header_rows..last.saturating_sub(1))
                .take(SAMPLE as usize)
                .any(|row| self.look.is_total(row, columns))
        };
        let has_totals = height > header_rows + 1 && self.look.is_total(last, columns) && !has_subtotals();
        is_table.then(|| found(Area::of(Span::new(top - raised, last), columns), header_rows + raised, has_totals))
    }

    fn is_second_header(&self, top: u32, columns: Span) -> bool {
        let (look, second) = (&self.look, top + 1);
        let groups = look.cells(top, columns).any(|(at, _)| {
            look.merge(at).is_some_and(|merge| merge.height() > 1 || look.count(second, merge.columns()) > 1)
        });
        let is_text = look.is_all_text(second, columns);
        let is_marked = look.stands_out(second, second + 1, columns) && !look.stands_out(top, second, columns);
        look.count(second, columns) > 1
            && ((groups && (is_text || is_marked))
                || (is_marked
                    && look.could_head(second, columns)
                    && look.has_any(second + 1, columns)
                    && !look.labels(top, second, columns))
                || (look.count(top, columns) < look.count(second, columns)
                    && (is_text || look.counts_up(second, columns))
                    && (1..=2).any(|below| look.labels(second, second + below, columns))))
    }

    /// Labels to the left need no header; a column to the right must be nearly full, or it is notes.
    fn with_unheaded_columns(&self, rows: Span, mut columns: Span) -> Span {
        let sample =
            (rows.first + 1..=rows.last.min(rows.first + SAMPLE)).filter(|row| self.look.has_any(*row, columns));
        let sample: Vec<u32> = sample.collect();
        let belongs = |column: u32, tenths: usize| {
            let filled = sample.iter().filter(|row| self.look.is_filled(**row, column)).count();
            filled > 0 && filled * 10 >= sample.len() * tenths && self.is_free(rows, column)
        };
        while columns.first > 0 && belongs(columns.first - 1, 5) {
            columns.first -= 1;
        }
        while belongs(columns.last + 1, 8) && sample.len() > 1 {
            columns.last += 1;
        }
        columns
    }

    fn last_row(&self, top: u32, columns: Span) -> u32 {
        let taken = columns.indexes().filter_map(|column| self.next_taken(top, column)).map(|rows| rows.first).min();
        let end = taken.map_or(Row::LAST.0, |row| row.saturating_sub(1)).max(top);
        let (room, mut last, mut row) = (Area::of(Span::new(top, end), columns), top, top + 1);
        let is_heading = |column: &u32| self.look.sheet.cells.value(Position::new(top, *column)).as_text().is_some();
        let mut numeric = columns.indexes().filter(|column| self.look.holds_number(top + 1, *column));
        let headed =
            numeric.clone().find(is_heading).or(numeric.next().filter(|_| !self.look.could_head(top, columns)));
        while row <= end {
            if !self.look.has_any(row, columns) {
                let Some(next) = next_filled_row(self.look.sheet, room, row + 1) else { break };
                row = next;
                continue;
            }
            // Most rows of a long table are settled by one look: a header has no number under a heading.
            let is_data = row == last + 1 && headed.is_some_and(|column| self.look.holds_number(row, column));
            let starts_another = !is_data && row > top + 1 && self.starts_another(top, last, row, columns);
            if starts_another || (row > last + 1 && !self.resumes(top, last, row, columns)) {
                break;
            }
            (last, row) = (row, row + 1);
        }
        // A note or the next table's title may touch the last row.
        let is_note = |row: u32| {
            let mut cells = self.look.cells(row, columns);
            let (Some((at, value)), None) = (cells.next(), cells.next()) else { return false };
            let is_wide = self.look.merge(at).is_some_and(|merge| merge.width() > 2)
                || value.as_text().is_some_and(|text| text.len() > 40);
            is_wide
                && columns.count() > 1
                && self.look.count(row - 1, columns) != 1
                && !self.look.is_total(row, columns)
        };
        if last > top + 1 && is_note(last) { last - 1 } else { last }
    }

    fn starts_another(&self, top: u32, last: u32, row: u32, columns: Span) -> bool {
        let look = &self.look;
        if look.repeats(row, top, columns) && !look.repeats(top + 1, top, columns) {
            return columns.count() > 1 || row > last + 1;
        }
        if !look.is_all_text(row, columns) || look.count(row, columns) < 2 {
            return false;
        }
        let is_full = look.count(row, columns) >= look.count(top, columns);
        let reaches_out = || self.run_under(row, columns).is_some_and(|run| !columns.covers(run));
        let is_marked = last > top && look.stands_out(row, last, columns) && look.stands_out(row, row + 1, columns);
        let heads = look.labels(row, row + 1, columns);
        match row == last + 1 {
            true => is_marked && is_full && (heads || reaches_out()) && !look.stands_out(row + 2, row + 1, columns),
            false => is_marked || (heads && (last == top || look.labels(row, last, columns))),
        }
    }

    /// Whether the row after a gap is more of the table whose last row so far is `last`.
    fn resumes(&self, top: u32, last: u32, row: u32, columns: Span) -> bool {
        let (look, gap) = (&self.look, row - last - 1);
        let count = look.count(row, columns);
        let reaches_out = self.run_under(row, columns).is_some_and(|run| {
            let is_known = |column: u32| {
                columns.contains(column) || (top..=last).take(SAMPLE as usize).any(|row| look.is_filled(row, column))
            };
            !is_known(run.first) || !is_known(run.last)
        });
        if reaches_out || look.count(top, columns) < 2 && (gap > 1 || last == top) {
            return false;
        }
        if gap <= 100 && (last..=row).all(|row| look.is_boxed(row, columns)) {
            return true;
        }
        if last == top {
            // Most of a header's columns may be answers that are still empty.
            let fits = count * 2 >= look.count(top, columns) || (gap == 1 && count > 1);
            return gap <= 2 && fits && (look.is_all_text(top, columns) || look.counts_up(top, columns));
        }
        let (like, unlike) = look.likeness(row, last, columns);
        let is_words = count == 1 && look.is_all_text(row, columns);
        // A heading within the table is followed by more of its rows; the next table's title, by a header.
        let is_section = || {
            let (like, unlike) = look.likeness(row + 1, last, columns);
            like >= 2 && unlike == 0 && !look.is_all_text(row + 1, columns)
        };
        match gap {
            1 if is_words && columns.count() == 1 => like == 1 && !look.stands_out(row, last, columns),
            ..=2 if is_words => is_section(),
            ..=2 if look.is_total(row, columns) => true,
            ..=2 => like > unlike * 2 && like * 2 >= look.count(last, columns),
            3..=10 => like >= 3 && unlike == 0 && !look.is_all_text(row, columns),
            _ => false,
        }
    }
}
