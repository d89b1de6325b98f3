//! Tests as tables of formulas and what Excel makes of them.

use sidecell_formula::{Area, ErrorValue, Formula, FormulaKind, Position, parse_range};
use sidecell_workbook::{Control, Input, SheetId, Value, Workbook, objects::Name};

use crate::{Array, Engine, Evaluator, Settings};

pub const SHEET: SheetId = SheetId(1);

/// The clock stands at noon on 15 March 2024.
pub fn settings() -> Settings {
    Settings { clock: "2024-03-15T12:00:00".parse().ok(), seed: Some(1), ..Settings::default() }
}

/// A workbook with the sheet `Data`, not yet calculated. See [`enter`].
pub fn workbook(cells: &str) -> Workbook {
    let mut workbook = Workbook::default();
    workbook.add_sheet("Data").unwrap();
    enter(&mut workbook, cells);
    workbook
}

/// Entries such as `A1:B2 = 1, a, TRUE, _ | C1:C9 = =A1*2 | Other!A1 = "5" | Rate = =0.2`, split by ` | ` or lines.
/// Values go row by row, and `_` is empty. A formula is filled; one that starts with `@=` is a legacy formula,
/// and one that starts with `{=` is a fixed array.
pub fn enter(workbook: &mut Workbook, cells: &str) {
    for entry in cells.lines().flat_map(|line| line.split(" | ")).map(str::trim).filter(|entry| !entry.is_empty()) {
        let (place, content) = entry.split_once(" = ").unwrap();
        let Ok((sheet, area)) = parse_range(place) else {
            let formula = Formula::parse(content, Position::A1).unwrap();
            workbook.objects.names.retain(|name| name.name != place);
            workbook.objects.names.push(Name {
                name: place.into(),
                scope: None,
                formula,
                hidden: false,
                extra: Default::default(),
            });
            continue;
        };
        let sheet = sheet.map_or(SHEET, |name| {
            workbook.sheet_named(&name).map(|sheet| sheet.id).unwrap_or_else(|| workbook.add_sheet(&name).unwrap())
        });
        for (at, input) in area.positions().zip(inputs(area, content)) {
            workbook.sheet_mut(sheet).unwrap().cells.set(at, input);
        }
    }
}

fn inputs(area: Area, content: &str) -> Vec<Input> {
    let (kind, count) = match content.split_once('=') {
        Some(("", _)) => (FormulaKind::Dynamic, area.cell_count()),
        Some(("@", _)) => (FormulaKind::Legacy, area.cell_count()),
        Some(("{", _)) => (FormulaKind::FixedArray { rows: area.height(), columns: area.width() }, 1),
        _ => return content.split(", ").map(|text| value(text).into()).collect(),
    };
    let formula = Formula::parse(content.trim_start_matches(['@', '{']), area.first).unwrap().with_kind(kind);
    vec![Input::Formula(formula); count as usize]
}

fn value(text: &str) -> Value {
    match text {
        "_" => Value::Empty,
        "TRUE" | "FALSE" => (text == "TRUE").into(),
        _ if let Some(error) = ErrorValue::parse(text) => error.into(),
        _ if let Ok(number) = text.parse::<f64>() => number.into(),
        _ => text.trim_matches('"').into(),
    }
}

/// Each formula, standing in Z100, gives what is beside it: columns split by `, ` and rows by `; `.
/// An expected number with three decimals or more needs to agree only to its last digit.
#[track_caller]
pub fn check(cells: &str, cases: &[(&str, &str)]) {
    let mut workbook = workbook(cells);
    Engine::new(settings()).open(&mut workbook, &Control::default()).unwrap();
    check_in(&workbook, cases);
}

#[track_caller]
pub fn check_in(workbook: &Workbook, cases: &[(&str, &str)]) {
    let (evaluator, at) = (Evaluator::with(workbook, &settings(), &Control::default()), Position::new(99, 25));
    let miss = |(text, expected): &(&str, &str)| {
        let formula = Formula::parse(text, at).unwrap_or_else(|error| panic!("{text}: {error}"));
        let result = evaluator.evaluate(SHEET, at, &formula);
        (!agrees(&result, expected)).then(|| format!("{text} is {}, not {expected}", shown(&result)))
    };
    let misses: Vec<String> = cases.iter().filter_map(miss).collect();
    assert!(misses.is_empty(), "\n{}", misses.join("\n"));
}

fn shown_value(value: &Value) -> String {
    match value {
        Value::Empty => "0".into(),
        Value::Number(number) => number.to_string(),
        _ => crate::evaluation::to_text(value).map_or_else(|error| error.to_string(), |text| text.to_string()),
    }
}

fn shown(array: &Array) -> String {
    let values: Vec<String> = array.iter().take(500).map(shown_value).collect();
    values.chunks(array.columns()).map(|row| row.join(", ")).collect::<Vec<_>>().join("; ")
}

fn agrees(array: &Array, expected: &str) -> bool {
    let is_close = |value: &Value, expected: &str| {
        let (Some(number), Ok(wanted)) = (value.as_number(), expected.parse::<f64>()) else { return false };
        let (digits, exponent) = expected.split_once(['E', 'e']).unwrap_or((expected, "0"));
        let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32);
        let last_digit = if decimals >= 3 { 10_f64.powi(exponent.parse::<i32>().unwrap() - decimals) } else { 0.0 };
        (number - wanted).abs() <= last_digit * 0.51 + wanted.abs() * 1e-13
    };
    let items: Vec<&str> = expected.split("; ").flat_map(|row| row.split(", ")).collect();
    shown(array) == expected
        || (expected.split("; ").count(), items.len()) == (array.rows(), array.count())
            && array.iter().zip(items).all(|(value, item)| shown_value(value) == item || is_close(value, item))
}
