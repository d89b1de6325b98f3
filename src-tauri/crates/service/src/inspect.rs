//! What the toolbar, the status bar and the dialogs need to know of the workbook.

use std::sync::Arc;

use chrono::Datelike;
use serde::{Deserialize, Serialize};
use sidecell_edit::{EditError, Search};
use sidecell_formula::{Area, Axis, Column, Position};
use sidecell_workbook::{
    Locale, NumberFormat, Rgb, Sheet, SheetId, Style, Typing, Value, Workbook, change_decimals,
    objects::{Chart, ConditionalFormat, DrawingContent, Filter, Hyperlink, Protection, SheetView, Table, Validation},
};
use ts_rs::TS;

use crate::{Failure, Session, protocol};

/// More would be of no use in a list.
const LISTED: usize = 10_000;

pub fn register(area: &mut protocol::Area) {
    // In order, so that a shortcut which toggles a format sees the press before it.
    area.edit("cell", cell);
    area.read("summary", summary);
    area.read("data", data);
    area.read("filter_choices", |session, CellPlace { sheet, at }| {
        Ok(sidecell_edit::filter_choices(&session.document()?.shown(), sheet, at))
    });
    area.read("find", |session, search: Search| {
        Ok(sidecell_edit::find(&session.document()?.shown(), &search, LISTED)?)
    });
    area.read("names", names);
    area.read("conditional_formats", |session, id| -> Result<Vec<ConditionalFormat>, _> {
        Ok(sheet_of(&session.document()?.shown(), id)?.objects.conditional_formats.to_vec())
    });
    area.read("chart", chart);
    area.read("numbers", numbers);
    area.read("check", |session, ()| {
        let (workbook, engine) = session.document()?.calculated();
        Ok(sidecell_context::check(&workbook, &engine))
    });
    area.read("preview_formats", preview_formats);
}

fn sheet_of(workbook: &Workbook, id: SheetId) -> Result<&Sheet, EditError> {
    workbook.sheet(id).ok_or(EditError::NoSheet)
}

fn on_sheet(area: Area) -> Result<Area, EditError> {
    if area.is_valid() { Ok(area) } else { Err(EditError::OutsideSheet) }
}

#[derive(Deserialize, TS)]
#[ts(rename = "InspectedCell")]
struct CellPlace {
    sheet: SheetId,
    at: Position,
}

#[derive(Serialize, TS)]
struct CellDetails {
    style: Style,
    text: String,
    /// The number format with one decimal more, and with one fewer.
    more_decimals: String,
    fewer_decimals: String,
    merge: Option<Area>,
    note: Option<String>,
    link: Option<Hyperlink>,
    validation: Option<Validation>,
    table: Option<Table>,
    /// That of the cell's table, or else of the sheet.
    filter: Option<Filter>,
    view: SheetView,
    protection: Option<Protection>,
    row_height: Option<f64>,
    column_width: Option<f64>,
}

fn cell(session: &Arc<Session>, CellPlace { sheet: id, at }: CellPlace) -> Result<CellDetails, Failure> {
    let workbook = session.document()?.shown();
    let (sheet, _) = (sheet_of(&workbook, id)?, on_sheet(at.into())?);
    let (objects, style) = (&sheet.objects, Style::clone(workbook.style(id, at)));
    let decimals =
        |change| change_decimals(&style.number_format, change, sheet.cells.value(at).as_number().unwrap_or(0.0));
    let table = objects.tables.iter().find(|table| table.area.contains(at));
    let size = |axis| sheet.lines(axis).get(at.on(axis)).and_then(|line| line.size);
    Ok(CellDetails {
        text: workbook.text(id, at),
        more_decimals: decimals(1),
        fewer_decimals: decimals(-1),
        merge: sheet.merge_at(at),
        note: objects.notes.iter().find(|note| note.at == at).map(|note| note.text.clone()),
        link: objects.hyperlinks.iter().find(|link| link.area.contains(at)).cloned(),
        validation: objects.validations.iter().find(|rule| rule.areas.iter().any(|area| area.contains(at))).cloned(),
        filter: table.map_or(&*objects.filter, |table| &table.filter).clone(),
        table: table.cloned(),
        view: SheetView::clone(&objects.view),
        protection: Option::clone(&objects.protection),
        row_height: size(Axis::Rows).or(objects.sizes.row_height),
        column_width: size(Axis::Columns).or(objects.sizes.column_width),
        style,
    })
}

#[derive(Deserialize, TS)]
struct Summarise {
    sheet: SheetId,
    areas: Vec<Area>,
    locale: String,
}

#[derive(Serialize, TS)]
struct SelectionSummary {
    /// Of the filled cells.
    count: u64,
    /// Sum, average, least and greatest, formatted like the first number. None without numbers, or with an error.
    figures: Option<[String; 4]>,
}

/// As in Excel, hidden rows don't count, and a cell that is selected twice counts once.
fn summary(session: &Arc<Session>, request: Summarise) -> Result<SelectionSummary, Failure> {
    let workbook = session.document()?.shown();
    let sheet = sheet_of(&workbook, request.sheet)?;
    let (mut count, mut numbers, mut first, mut error) = (0, 0.0, None, false);
    let (mut sum, mut least, mut greatest) = (0.0, f64::INFINITY, f64::NEG_INFINITY);
    for (index, area) in request.areas.iter().enumerate() {
        for (at, value) in sheet.cells.values(on_sheet(*area)?) {
            if sheet.is_hidden(Axis::Rows, at.row.0)
                || request.areas[..index].iter().any(|earlier| earlier.contains(at))
            {
                continue;
            }
            count += 1;
            error |= value.as_error().is_some();
            if let Value::Number(number) = *value {
                (numbers, sum, least, greatest) =
                    (numbers + 1.0, sum + number, least.min(number), greatest.max(number));
                first.get_or_insert(at);
            }
        }
    }
    let figures = first.filter(|_| !error && sum.is_finite()).map(|first| {
        let (format, locale) = (workbook.number_format(sheet.id, first), Locale::from_tag(&request.locale));
        let text = |number| format.format_in(&Value::Number(number), workbook.date_system(), &locale).unpadded();
        [sum, sum / numbers, least, greatest].map(text)
    });
    Ok(SelectionSummary { count, figures })
}

#[derive(Deserialize, TS)]
struct DataAround {
    sheet: SheetId,
    area: Area,
}

#[derive(Serialize, TS)]
struct DataBlock {
    area: Area,
    has_header: bool,
    /// The texts of its first row.
    first_row: Vec<String>,
    /// The whole block that the area lies in. Sorting only some of its columns would tear its rows apart.
    region: Area,
    /// How many of its cells are filled, counted up to a limit.
    filled: usize,
}

/// The data that a selection stands for: one cell means its table, its filter's range, or the block around it.
fn data(session: &Arc<Session>, DataAround { sheet: id, area }: DataAround) -> Result<DataBlock, Failure> {
    let workbook = session.document()?.shown();
    let (sheet, area) = (sheet_of(&workbook, id)?, on_sheet(area)?);
    let at = sheet.cells.extent(area).unwrap_or(area).first;
    let table = sheet.objects.tables.iter().find(|table| table.area.contains(at));
    let without_totals = table.and_then(|table| Some(table.body()?.bounding(table.area.first.into())));
    let filtered = sidecell_edit::filter_at(sheet, at).map(|filter| filter.area);
    let around = sidecell_edit::region(sheet, at);
    let region = match (without_totals, filtered) {
        (Some(table), _) => table,
        (_, Some(filter)) => {
            Area::new(filter.first, filter.last.with(Axis::Rows, filter.last.row.max(around.last.row).0))
        }
        _ => around,
    };
    let area = match area {
        _ if area.is_cell() || sheet.merge_at(at) == Some(area) => region,
        _ if area.is_whole_columns() || area.is_whole_rows() => sheet.cells.extent(area).unwrap_or(at.into()),
        _ => area,
    };
    let has_header = match (table, filtered) {
        (Some(table), _) => table.has_header && table.area.first.row == area.first.row,
        (_, Some(filter)) => filter.first.row == area.first.row,
        _ => sidecell_edit::has_header(&workbook, id, area),
    };
    let text = |column| workbook.text(id, Position { column: Column(column), ..area.first });
    let filled = sheet.cells.values(area).take(LISTED).count();
    Ok(DataBlock { area, has_header, first_row: area.columns().indexes().map(text).collect(), region, filled })
}

#[derive(Serialize, TS)]
struct ListedName {
    name: String,
    scope: Option<SheetId>,
    formula: String,
}

fn names(session: &Arc<Session>, (): ()) -> Result<Vec<ListedName>, Failure> {
    let workbook = session.document()?.shown();
    let shown = workbook.objects.names.iter().filter(|name| !name.hidden && !name.name.starts_with("_xl"));
    Ok(shown
        .map(|name| ListedName { name: name.name.clone(), scope: name.scope, formula: name.formula.text(Position::A1) })
        .collect())
}

#[derive(Deserialize, TS)]
struct ChartPlace {
    sheet: SheetId,
    id: u32,
}

/// `None` for a picture or a shape.
fn chart(session: &Arc<Session>, ChartPlace { sheet, id }: ChartPlace) -> Result<Option<Chart>, Failure> {
    let workbook = session.document()?.shown();
    Ok(sheet_of(&workbook, sheet)?.objects.drawings.iter().find_map(|drawing| match &drawing.content {
        DrawingContent::Chart(chart) if drawing.id == id => Some(Chart::clone(chart)),
        _ => None,
    }))
}

#[derive(Deserialize, TS)]
struct TypedTexts {
    texts: Vec<String>,
    locale: String,
}

/// What each text comes to if typed into a cell, where that is a number, a date or a time.
fn numbers(session: &Arc<Session>, TypedTexts { texts, locale }: TypedTexts) -> Result<Vec<Option<f64>>, Failure> {
    let dates = session.document()?.shown().date_system();
    let typing = Typing { locale: Locale::from_tag(&locale), dates, this_year: chrono::Local::now().year() };
    Ok(texts.iter().map(|text| typing.number(text)).collect())
}

#[derive(Deserialize, TS)]
struct PreviewFormats {
    sheet: SheetId,
    at: Position,
    codes: Vec<String>,
    locale: String,
}

#[derive(Serialize, TS)]
struct FormatPreview {
    text: String,
    color: Option<Rgb>,
    /// Why Excel would refuse the code.
    error: Option<String>,
}

/// The cell's value in each format, or an example where the cell has no number.
fn preview_formats(session: &Arc<Session>, request: PreviewFormats) -> Result<Vec<FormatPreview>, Failure> {
    let workbook = session.document()?.shown();
    let (number, locale) = (workbook.value(request.sheet, request.at).as_number(), Locale::from_tag(&request.locale));
    let preview = |code: &String| {
        let format = NumberFormat::parse(code);
        let example = match () {
            () if format.is_date() || format.is_time() => 46_095.562_5,
            () if format.is_percent() => 0.125,
            () => 1_234.5,
        };
        let shown = format.format_in(&Value::Number(number.unwrap_or(example)), workbook.date_system(), &locale);
        FormatPreview {
            color: shown.color.and_then(|color| workbook.objects.palette.rgb(color)),
            error: format.error().map(|error| error.to_string()),
            text: if shown.unrepresentable { "####".into() } else { shown.unpadded() },
        }
    };
    Ok(request.codes.iter().map(preview).collect())
}
