//! Ranges as tables: where their headers and rows are, and what their columns are called.

mod spelling;
mod typing;

use std::collections::{BTreeMap, HashSet};

use serde::Serialize;
use serde_json::Value as Json;
use sidecell_formula::{Area, Axis, Column as SheetColumn, Position, Span};
use sidecell_workbook::{Control, Sheet, SheetId, Stopped, Value, Workbook, objects::Table};

use super::{
    Host, Refusal,
    cells::{Cell, Reader, Rows},
    place,
};
use crate::wire::{Column, ColumnValues, Source};

const ROW_NUMBER: &str = "_row";

struct Located {
    sheet: SheetId,
    /// With the header, and without totals.
    area: Area,
    header_rows: u32,
    /// It was found, not named by its cells, so an empty row in it is a gap and no record.
    found: bool,
}

impl Located {
    fn declared(sheet: SheetId, table: &Table) -> Self {
        let last = table.body().map_or(table.area.first.row, |body| body.last.row);
        let area = table.area.with(Axis::Rows, Span::new(table.area.first.row.0, last.0));
        Self { sheet, area, header_rows: table.has_header.into(), found: false }
    }

    /// The first row is the header. Empty rows at the end are left out, and of whole lines the empty ones around.
    fn of_range(workbook: &Workbook, sheet: SheetId, area: Area) -> Result<Self, Refusal> {
        let filled = place::checked(workbook, sheet, area)?.cells.extent(area).unwrap_or(area.first.into());
        let top = if area.is_whole_columns() { filled.first.row } else { area.first.row };
        let columns = if area.is_whole_rows() { filled.columns() } else { area.columns() };
        Ok(Self { sheet, area: Area::of(Span::new(top.0, filled.last.row.0), columns), header_rows: 1, found: false })
    }

    fn first_of(workbook: &Workbook, sheet: &Sheet, notices: &mut Vec<String>) -> Result<Self, Refusal> {
        let Some(table) = sidecell_context::tables(workbook, sheet.id).into_iter().next() else {
            return Self::of_range(workbook, sheet.id, Area::ALL);
        };
        let (top, bottom) = (table.area.first.row.0, table.area.last.row.0);
        let last = if table.has_totals { bottom.saturating_sub(1).max(top) } else { bottom };
        let area = table.area.with(Axis::Rows, Span::new(top, last));
        let goes_on = sheet.used_range().filter(|used| used.last.row.0 > bottom || used.last.column > area.last.column);
        let rest = match goes_on {
            Some(used) => Some(format!("the sheet has data up to {}", used.last)),
            None if table.header_rows == 0 => {
                Some("it seems to have no header, so its columns are named by letter".into())
            }
            None => table.has_totals.then(|| format!("row {} is left out as its totals", table.area.last.row)),
        };
        notices
            .extend(rest.map(|rest| format!("the first table is {area}; {rest}. Give a range to read another part.")));
        Ok(Self { sheet: sheet.id, area, header_rows: table.header_rows, found: true })
    }

    /// A declared table, a sheet's first table, or else any place.
    fn named(workbook: &Workbook, name: &str, notices: &mut Vec<String>) -> Result<Self, Refusal> {
        if let Some((sheet, table)) = workbook.table(name) {
            return Ok(Self::declared(sheet.id, table));
        }
        if let Some(sheet) = workbook.sheet_named(name) {
            return Self::first_of(workbook, sheet, notices);
        }
        let (sheet, area) = place::resolve(workbook, name, None)?;
        Self::of_range(workbook, sheet, area)
    }

    fn body(&self) -> impl Iterator<Item = u32> + use<> {
        self.area.rows().indexes().skip(self.header_rows as usize)
    }

    fn names(&self, reader: &Reader) -> Vec<String> {
        let header = |column| {
            let cells =
                self.area.rows().indexes().take(self.header_rows as usize).map(|row| Position::new(row, column));
            // A merged heading is that of each column under it.
            let spread =
                |at| reader.sheet.merge_at(at).filter(|_| self.header_rows > 1).map_or(at, |merge| merge.first);
            let mut parts: Vec<_> = cells.map(|at| reader.text(spread(at))).collect();
            parts.dedup();
            parts.join(" ")
        };
        let columns = || self.area.columns().indexes();
        let lowest =
            |column| reader.text(Position::new(self.area.first.row.0 + self.header_rows.saturating_sub(1), column));
        let own: HashSet<_> =
            columns().map(lowest).map(|name| name.trim().to_lowercase()).filter(|name| !name.is_empty()).collect();
        let is_enough = self.header_rows > 1 && own.len() == columns().count();
        distinct(columns().map(|column| (column, if is_enough { lowest(column) } else { header(column) })))
    }
}

/// Spaces are tidied, a blank header is its column's letter, and a repeated one gets `_2`, `_3` and so on.
fn distinct(headers: impl Iterator<Item = (u32, String)>) -> Vec<String> {
    let mut taken = HashSet::from([ROW_NUMBER.to_owned()]);
    let name = |(column, header): (u32, String)| {
        let header = header.split_whitespace().collect::<Vec<_>>().join(" ");
        let stem = if header.is_empty() { SheetColumn(column).to_string() } else { header };
        let mut candidates = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        candidates.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    headers.map(name).collect()
}

#[derive(Serialize)]
struct Frame {
    name: String,
    columns: Vec<Column>,
}

#[derive(Default, Serialize)]
struct Frames {
    tables: Vec<Frame>,
    /// The number format of each column that has one.
    about: BTreeMap<String, String>,
}

impl Host<'_> {
    pub(super) fn frames(&mut self, tables: Vec<(String, Source)>, row_numbers: bool) -> Result<Vec<u8>, Refusal> {
        let (mut frames, control) = (Frames::default(), self.transaction.control().clone());
        for (name, source) in tables {
            let workbook = self.transaction.calculated()?;
            let mut notices = Vec::new();
            let located = match source {
                Source::Range { sheet, area } => Err(Located::of_range(workbook, sheet, area)?),
                Source::Named(text) => {
                    Err(Located::named(workbook, &text, &mut notices).map_err(|_| no_table(workbook, &text))?)
                }
                Source::Columns(columns) => Ok(columns),
                Source::Rows(rows) => Ok(columns_of(rows, &mut notices)?),
            };
            let columns = match located {
                Ok(columns) => columns,
                Err(table) => {
                    let reader = Reader::new(self.look_at(table.sheet, table.area)?, table.sheet, table.area)?;
                    typed(&reader, &table, row_numbers, &mut frames.about, &mut notices, &control)?
                }
            };
            notices.into_iter().for_each(|notice| self.notice(format!("In {name}, {notice}")));
            frames.tables.push(Frame { name, columns });
        }
        Self::answer(&frames)
    }

    /// For Python, which makes its own dataframe.
    pub(super) fn table(&mut self, text: &str) -> Result<Vec<u8>, Refusal> {
        #[derive(Serialize)]
        struct Reply<T> {
            address: String,
            first_row: u32,
            header_rows: u32,
            names: Vec<String>,
            letters: Vec<String>,
            values: T,
        }
        let mut notices = Vec::new();
        let control = &self.transaction.control().clone();
        let table = Located::named(self.transaction.calculated()?, text, &mut notices)?;
        notices.into_iter().for_each(|notice| self.notice(format!("In {text}, {notice}")));
        let reader = Reader::new(self.look_at(table.sheet, table.area)?, table.sheet, table.area)?;
        Self::answer(&Reply {
            address: format!("{}!{}", sidecell_formula::quote_sheet(&reader.sheet.name), table.area),
            first_row: table.area.first.row.0 + 1,
            header_rows: table.header_rows,
            names: table.names(&reader),
            letters: table.area.columns().indexes().map(|column| SheetColumn(column).to_string()).collect(),
            values: Rows(table.area, control, |at| reader.cell(at)),
        })
    }
}

fn no_table(workbook: &Workbook, name: &str) -> String {
    let tables: Vec<_> = workbook.tables().map(|(_, table)| table.name.as_str()).collect();
    let tables = if tables.is_empty() { String::new() } else { format!(" Tables: {}.", tables.join(", ")) };
    let advice = "Put a name with spaces in double quotes; in JavaScript, pass ranges as in sql(query, {t: range}).";
    format!("there is no table or sheet \"{name}\". {}{tables} {advice}", place::sheets(workbook))
}

fn typed(
    reader: &Reader,
    table: &Located,
    row_numbers: bool,
    formats: &mut BTreeMap<String, String>,
    notices: &mut Vec<String>,
    control: &Control,
) -> Result<Vec<Column>, Stopped> {
    let is_filled =
        |row: &u32| reader.sheet.cells.values(table.area.with(Axis::Rows, Span::one(*row))).next().is_some();
    let is_first_filled =
        |row: &u32| !reader.sheet.cells.value(Position::new(*row, table.area.first.column.0)).is_empty();
    let (rows, gaps): (Vec<u32>, Vec<u32>) =
        table.body().partition(|row| !table.found || is_first_filled(row) || is_filled(row));
    if let Some(first) = gaps.first() {
        notices.push(format!(
            "{} empty rows are left out, first row {}; `_row` gives each row's number.",
            gaps.len(),
            first + 1
        ));
    }
    let mut columns = Vec::new();
    for (column, name) in table.area.columns().indexes().zip(table.names(reader)) {
        control.check()?;
        let positions = || rows.iter().map(|row| Position::new(*row, column));
        let cells: Vec<_> = positions().map(|at| reader.cell(at)).collect();
        let place = |index| positions().nth(index).map(|at| at.to_string()).unwrap_or_default();
        let values = typing::column(&name, &cells, &place, notices);
        let number = positions().find(|at| reader.sheet.cells.value(*at).as_number().is_some());
        let format = number.map(|at| &reader.style(at).number_format).filter(|format| *format != "General");
        if let Some(format) = format.filter(|_| !matches!(values, ColumnValues::Text(_))) {
            formats.entry(name.clone()).or_insert_with(|| format.to_string());
        }
        columns.push(Column { name, values });
    }
    if row_numbers {
        let values = ColumnValues::Integer(rows.iter().map(|row| Some(i64::from(*row) + 1)).collect());
        columns.push(Column { name: ROW_NUMBER.into(), values });
    }
    Ok(columns)
}

/// From a script's own rows, of which the first is the header.
fn columns_of(rows: Vec<Vec<Json>>, notices: &mut Vec<String>) -> Result<Vec<Column>, String> {
    let mut rows = rows.into_iter();
    let headers = rows.next().unwrap_or_default();
    if headers.len() as u64 * rows.len() as u64 > 20_000_000 {
        return Err("a table has at most 20 million cells.".into());
    }
    let mut names = distinct((0..).zip(headers.iter().map(|name| name.as_str().unwrap_or_default().to_owned())));
    if let Some(name) = names.iter_mut().zip(&headers).find(|(_, header)| *header == ROW_NUMBER) {
        *name.0 = ROW_NUMBER.into();
    }
    let mut cells = vec![Vec::new(); names.len()];
    for (index, row) in rows.enumerate() {
        if row.len() > names.len() {
            return Err(format!("rows[{}] has {} cells, but the header has {}.", index + 1, row.len(), names.len()));
        }
        for (column, cell) in cells.iter_mut().zip(row.into_iter().chain(std::iter::repeat(Json::Null))) {
            column.push(Cell::from_json(cell)?);
        }
    }
    let place = |index| format!("rows[{}]", index + 1);
    let column =
        |(name, cells): (String, Vec<_>)| Column { values: typing::column(&name, &cells, &place, notices), name };
    Ok(names.into_iter().zip(cells).map(column).collect())
}

/// A query's result as rows, the header first.
pub fn rows_of(columns: Vec<Column>) -> Vec<Vec<Cell>> {
    fn cells<T>(values: Vec<Option<T>>, make: impl Fn(T) -> Cell) -> Vec<Cell> {
        values.into_iter().map(|value| value.map_or(Cell::Plain(Value::Empty), &make)).collect()
    }
    let mut rows = vec![Vec::new()];
    let width = columns.len();
    for column in columns {
        let body = match column.values {
            ColumnValues::Integer(values) => cells(values, |number| Cell::Plain((number as f64).into())),
            ColumnValues::Number(values) => cells(values, |number| Cell::Plain(number.into())),
            ColumnValues::Text(values) => cells(values, |text| Cell::Plain(Value::Text(text))),
            ColumnValues::Boolean(values) => cells(values, |truth| Cell::Plain(truth.into())),
            ColumnValues::Date(values) | ColumnValues::Datetime(values) => {
                cells(values, |millis| Cell::Date { date: millis as f64, serial: None })
            }
        };
        rows.resize_with(rows.len().max(body.len() + 1), || Vec::with_capacity(width.min(64)));
        for (row, cell) in rows.iter_mut().zip([Cell::Plain(column.name.into())].into_iter().chain(body)) {
            row.push(cell);
        }
    }
    rows
}
