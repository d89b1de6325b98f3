//! The texts as snapshots, to be read as a model would read them; tables and warnings as cases.

use insta::assert_snapshot;
use serde_json::json;
use sidecell_calc::Engine;
use sidecell_edit::{Command, Transaction, difference::Difference};
use sidecell_formula::{Area, Position};
use sidecell_workbook::{
    Control, SheetId, Workbook,
    objects::{Pivot, PivotSource},
};

use crate::*;

const S: SheetId = SheetId(1);

fn area(text: &str) -> Area {
    text.parse().unwrap()
}

/// Commands on the sheet `Orders`: `A1: a, 1 / b, 2` types a block, `D2:D9 =B2*C2` fills, and JSON is itself.
fn apply(edit: &mut Transaction, steps: &str) {
    for step in steps.split("; ").filter(|step| !step.is_empty()) {
        let command = if let Ok(mut json) = serde_json::from_str::<serde_json::Value>(step) {
            json["sheet"] = json!(1);
            serde_json::from_value(json).unwrap()
        } else if let Some((at, block)) = step.split_once(": ") {
            let rows = block.split(" / ").map(|row| row.split(", ").map(String::from).collect()).collect();
            Command::EnterRows { sheet: S, at: area(at).first, rows, locale: None }
        } else {
            let (cells, formula) = step.split_once(' ').unwrap();
            Command::SetFormula { sheet: S, area: area(cells), formula: formula.into() }
        };
        edit.apply(command).unwrap();
    }
}

fn given(steps: &str) -> Transaction {
    let mut workbook = Workbook::default();
    workbook.add_sheet("Orders").unwrap();
    let mut edit = Transaction::new(workbook, Engine::default(), Control::default());
    apply(&mut edit, steps);
    restarted(edit)
}

fn restarted(edit: Transaction) -> Transaction {
    let (workbook, engine, _) = edit.finish().unwrap();
    Transaction::new(workbook, engine, Control::default())
}

fn step(start: &Transaction, steps: &str) -> Report {
    let mut edit = start.clone();
    apply(&mut edit, steps);
    let (after, engine, structure) = edit.finish().unwrap();
    report(start.inputs(), &after, &Difference::between(start.inputs(), &after, &structure), &engine)
}

fn format(cells: &str, patch: serde_json::Value) -> String {
    json!({"type": "format", "areas": [area(cells)], "patch": patch}).to_string()
}

fn orders(rows: usize) -> String {
    let row =
        |index: usize| format!("{}, {}, {}.50", ["Lamp", "Desk", "Chair"][index % 3], index % 40 + 1, index % 200 + 19);
    let rows: Vec<String> = (0..rows).map(row).collect();
    format!("A1: Product, Quantity, Price, Total; A2: {}; D2:D{} =B2*C2", rows.join(" / "), rows.len() + 1)
}

fn text(edit: &Transaction) -> String {
    overview(edit.inputs(), &OverviewOptions::default()).text
}

fn furnished() -> Transaction {
    let rule = json!({"areas": [area("A4:C6")], "rule": {"type": "formula", "formula": "$B4>4"}, "format": {"fill": {"solid": {"rgb": "#FFC7CE"}}}});
    let list =
        json!({"areas": [area("A4:A6")], "kind": "list", "operands": ["\"Lamp,Desk\""], "error": {"shown": true}});
    let steps = [
        "A1: Stock | June; A3: Item, Count, Due, Share / Lamp, 3, 1/2/2026 / Desk , '12, 1/9/2026 / Two\nlines, 5, soon / Total".into(),
        "B7 =SUM(B4:B6); D4:D6 =B4/$B$7; F3 =1/0".into(),
        format("A3:D3", json!({"bold": true})),
        format("D4:D6", json!({"number_format": "0%"})),
        json!({"type": "merge", "area": area("A1:D1")}).to_string(),
        json!({"type": "set_hidden", "axis": "columns", "spans": [{"first": 6, "last": 7}], "hidden": true}).to_string(),
        json!({"type": "add_filter", "area": area("A3:D6")}).to_string(),
        json!({"type": "add_conditional_format", "format": rule}).to_string(),
        json!({"type": "set_validation", "validation": list}).to_string(),
        json!({"type": "add_chart", "data": [area("A3:B6")], "kind": "pie", "title": "Stock"}).to_string(),
        json!({"type": "set_name", "name": "Counts", "formula": "B4:B6"}).to_string(),
    ];
    given(&steps.join("; "))
}

#[test]
fn a_small_workbook_is_shown_whole() {
    assert_snapshot!(
        overview(furnished().inputs(), &OverviewOptions { selection: Some((S, vec![area("B4:B6")])) }).text
    );
}

#[test]
fn a_long_table_is_short_and_shows_its_odd_cells() {
    let mut edit = given(&orders(7_000));
    assert!(text(&edit).len() <= 512, "{}", text(&edit));
    assert_snapshot!("clean_table", text(&edit));
    apply(&mut edit, "B4321: n/a; D2500: 7; A90: Desk ");
    let edit = restarted(edit);
    assert_snapshot!("odd_table", text(&edit));
    assert_snapshot!(
        "check",
        check(edit.inputs(), edit.engine()).iter().map(|one| format!("{one}\n")).collect::<String>()
    );
    let range = range_text(edit.inputs(), S, area("A:D"));
    assert!(range.len() < 12_000 && range.contains("more rows not shown. Ask for Orders!A") && range.contains("B4321"));
}

#[test]
fn any_workbook_fits_with_every_sheet_named() {
    for sheets in [40, 350] {
        let mut edit = given(&orders(if sheets > 100 { 3 } else { 60 }));
        for number in 0..sheets {
            edit.apply(Command::CopySheet { sheet: S, name: Some(format!("Branch number {number}.")), index: None })
                .unwrap();
        }
        apply(&mut edit, "XFD1048576: far");
        let text = text(&restarted(edit));
        assert!(
            text.len() <= 12_000 && (0..sheets).all(|number| text.contains(&format!("Branch number {number}."))),
            "{text}"
        );
    }
}

#[test]
fn range_in_detail() {
    let edit = furnished();
    assert_snapshot!(range_text(edit.inputs(), S, area("A3:D7")));
    let data = json!(range_data(edit.inputs(), S, area("D6:F6")));
    assert_eq!(
        [&data["values"], &data["text"], &data["formulas"]],
        [&json!([[0.625, null, null]]), &json!([["63%", "", ""]]), &json!([["=B6/$B$7", null, null]])]
    );
    assert_eq!(range_data(edit.inputs(), S, area("B:B")).range, "B1:B7");
}

#[test]
fn tables_are_found() {
    for (cells, expected) in [
        ("A1: Sales report / Name, N / a, 1 / b, 2", "A2:B4"),
        ("A1: Name, N / a, 1 /  / b, 2 / c, 3", "A1:B5"),
        ("A1: Name, N / a, 1 / Name, N / b, 2", "A1:B2 A3:B4"),
        ("A1: Name, N, Answer / a, 1 / b, 2 / Total, =SUM(B2:B3)", "A1:C4 totals"),
        ("A1: Name, N / a, 1 / b, 2 /  / Other table / City, Size / x, 3", "A1:B3 A6:B7"),
        ("A1: , Jan, Feb / a, 1, 2 / b, 3, 4; E1: Key, Rate / x, 5", "A1:C3 E1:F2"),
        ("A1: Name, N / a, 1, see this / b, 2 / c, 3", "A1:B4"),
        ("A1: Rate, 5 / Term, 12", ""),
        ("A1: Exported today / From the shop / Name, Count, Price / a, 1, 2 / b, 3, 4", "A3:C5"),
        ("A1: Name, N, P, Q, R /  / a, 1 / b, 2", "A1:E4"),
        ("A1: Name, N / a, 1 / b, 2 / Total, 3 / c, 4 / d, 5 / Total, 9", "A1:B7"),
        ("A1: Fruit / fig / kiwi / lime", "A1:A4"),
    ] {
        let found = tables(given(cells).inputs(), S);
        let words =
            found.iter().map(|table| format!("{}{}", table.area, if table.has_totals { " totals" } else { "" }));
        assert_eq!(words.collect::<Vec<_>>().join(" "), expected, "{cells}");
    }
    let merge = json!({"type": "merge", "area": area("B1:C1")});
    let found =
        tables(given(&format!("A1: Region, Sales / , Q1, Q2 / North, 1, 2 / South, 3, 4; {merge}")).inputs(), S);
    let names: Vec<&str> = found[0].columns.iter().map(|column| column.name.as_str()).collect();
    assert_eq!((found[0].body(), names), (Some(area("A3:C4")), vec!["Region", "Sales Q1", "Sales Q2"]));
}

#[test]
fn a_report_tells_what_changed() {
    let start = given(&format!("{}; G1 =SUM(D:D)", orders(30)));
    let delete = json!({"type": "delete", "axis": "rows", "spans": [{"first": 4, "last": 5}]});
    let money = format("E2:E29", json!({"number_format": "$#,##0.00"}));
    let report = step(&start, &format!("{delete}; B2: 9; E1: Tax; E2:E29 =D2*0.2; {money}"));
    assert_eq!((report.overwritten, report.warnings.len()), (9, 0));
    assert_snapshot!(report.text);
}

#[test]
fn steps_are_warned_of() {
    use WarningKind::*;
    let prices = format("C2:C11", json!({"number_format": "$0.00"}));
    let start = given(&format!("{}; {prices}; H1: Key, Rate / '1, 5 / '2, 6", orders(10)));
    let text = |at: &str, text: &str| json!({"type": "set_value", "area": area(at), "value": text}).to_string();
    for (steps, expected) in [
        ("E1: Half; E2:E11 =D2/2", &[][..]),
        ("B2: 7; A12: Total; D12 =SUM(D2:D11)", &[]),
        ("E2:E11 =B2/F2", &[Error]),
        ("F5: x; F2 =A2:A11", &[BlockedSpill]),
        ("F1 =F1+1", &[Cycle]),
        ("D5: 7", &[BrokenGroup]),
        ("D2: 1 / 2 / 3 / 4 / 5 / 6 / 7 / 8 / 9 / 10", &[FormulasOverwritten]),
        ("A10: Sum, 1 / Mean, 2 / Most, 3", &[ValuesOverwritten]),
        ("E2:E8 =D2/2", &[ShortFill]),
        ("F1 =SUM(B2:B10)", &[ShortRange]),
        ("E2:E11 =D2*K2", &[UniformResults]),
        ("E2:E11 =IFERROR(VLOOKUP(B2,$H$2:$I$3,2,FALSE),B2)", &[UnmatchedLookup]),
        ("E2:E11 =IFERROR(MATCH(A2,$H$2:$H$3,0),B2)", &[UnmatchedLookup]),
        (&text("B12", "12"), &[StoredAsText]),
        (&text("F1", "007"), &[]),
        (&text("F1", "=A1"), &[FormulaAsText]),
        ("C12: 5", &[OddFormat]),
        ("F1 =HYPERLINK(\"https://example.com/?\"&A2)", &[External]),
    ] {
        let report = step(&start, steps);
        assert_eq!(
            report.warnings.iter().map(|warning| warning.kind).collect::<Vec<_>>(),
            expected,
            "{steps}\n{}",
            report.text
        );
    }
}

#[test]
fn a_pivot_table_goes_stale_only_when_its_source_changes() {
    let mut start = given(&orders(5));
    let workbook = start.inputs_mut();
    workbook.objects.pivot_sources.push(PivotSource { id: 1, range: Some((S, area("A1:D6"))), ..Default::default() });
    workbook.sheets[0].objects.pivots.push(Pivot { area: Position::new(0, 9).into(), source: 1, ..Default::default() });
    let start = restarted(start);
    let delete = json!({"type": "delete", "axis": "rows", "spans": [{"first": 2, "last": 2}]}).to_string();
    for (steps, is_stale) in [("B2: 9", true), (&delete, true), ("F9: 9", false)] {
        assert_eq!(
            step(&start, steps).warnings.iter().any(|warning| warning.kind == WarningKind::StalePivot),
            is_stale,
            "{steps}"
        );
    }
}

#[test]
fn a_report_names_exactly_what_went_and_every_new_error() {
    let start = given("A1: a, b, c / 1, 2, 3; E1:E2 =NA()");
    let spans = json!([{"first": 0, "last": 0}, {"first": 2, "last": 2}]);
    let deleted = step(&start, &json!({"type": "delete", "axis": "columns", "spans": spans}).to_string()).text;
    assert!(deleted.contains("was |A1,a|C1,c|"), "{deleted}");
    let errors = step(&start, "E1:E3 =NA()+1").text;
    assert!(errors.contains("#N/A in 3 cells"), "{errors}");
}

#[test]
fn codes_stored_as_text_are_no_header() {
    let codes = given("A1: '19970, '91036, '55501 / '19971, '91037, '55502 / '19972, '91038, '55503");
    assert_eq!(tables(codes.inputs(), S)[0].header_rows, 0);
}
