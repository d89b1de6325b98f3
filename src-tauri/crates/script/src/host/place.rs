//! From text to a sheet and an area.

use sidecell_calc::Evaluator;
use sidecell_edit::EditError;
use sidecell_formula::{Area, Axis, Formula, Position, ROWS, Span, parse_range};
use sidecell_workbook::{Sheet, SheetId, Workbook};

use super::Refusal;

pub fn checked(workbook: &Workbook, sheet: SheetId, area: Area) -> Result<&Sheet, Refusal> {
    if !area.is_valid() {
        return Err(EditError::OutsideSheet.into());
    }
    Ok(workbook.sheet(sheet).ok_or(EditError::NoSheet)?)
}

/// An address, a defined name, a table or its columns, or a sheet. Without `home`, addresses are on the active sheet.
pub fn resolve(workbook: &Workbook, text: &str, home: Option<SheetId>) -> Result<(SheetId, Area), String> {
    let home = home.or(workbook.active_sheet().map(|sheet| sheet.id)).unwrap_or_default();
    let text = text.trim();
    let whole = |sheet: &Sheet| (sheet.id, sheet.used_range().unwrap_or(Position::A1.into()));
    if let Ok((name, area)) = parse_range(text) {
        let Some(name) = name else { return Ok((home, area)) };
        return Ok((sheet_named(workbook, &name)?.id, area));
    }
    // "B2:D" runs down to the sheet's last used row.
    if text.ends_with(|last: char| last.is_ascii_alphabetic())
        && let Ok((name, area)) = parse_range(&format!("{text}{ROWS}"))
        && !area.is_cell()
    {
        let sheet = name.map_or(Ok(workbook.sheet(home)), |name| sheet_named(workbook, &name).map(Some))?;
        let last = sheet.and_then(Sheet::used_range).map_or(0, |used| used.last.row.0).max(area.first.row.0);
        return Ok((sheet.map_or(home, |sheet| sheet.id), area.with(Axis::Rows, Span::new(area.first.row.0, last))));
    }
    let formula = Formula::parse(&format!("={text}"), Position::A1).ok().filter(|_| !text.contains('('));
    let areas = formula.map(|formula| Evaluator::new(workbook).areas(home, Position::A1, &formula));
    match areas.as_deref() {
        Some([only]) => Ok(*only),
        Some([_, _, ..]) => Err(format!("\"{text}\" has several areas. Take them one at a time.")),
        _ if workbook.name(text, Some(home)).is_some() => {
            Err(format!("the name {text} is not a range. Get its value with workbook.evaluate(\"={text}\")."))
        }
        _ => workbook.sheet_named(text.trim_matches('\'')).map(whole).ok_or_else(|| unknown(text)),
    }
}

pub fn sheet_named<'a>(workbook: &'a Workbook, name: &str) -> Result<&'a Sheet, String> {
    workbook.sheet_named(name).ok_or_else(|| format!("there is no sheet \"{name}\". {}", sheets(workbook)))
}

fn unknown(text: &str) -> String {
    let advice = if text.contains(',') {
        "Take several areas one at a time."
    } else if text.contains('0') && text.len() < 12 {
        "Rows are numbered from 1."
    } else {
        "Write B2, B2:D9, B:D, 2:9 or 'My sheet'!B2:D9."
    };
    format!("\"{text:.80}\" is not an address, nor the name of a range, a table or a sheet. {advice}")
}

pub fn sheets(workbook: &Workbook) -> String {
    let names: Vec<_> = workbook.sheets.iter().map(|sheet| format!("\"{}\"", sheet.name)).collect();
    format!("Sheets: {}.", names.join(", "))
}
