//! An error names its line and says what to do.

use sidecell_script::Language;

use crate::book::{check, check_in};

#[test]
fn wrong_arguments() {
    check(&[
        (
            "\n\nr('B2:D4').setValues([[1, 2], [3, 4], [5, 6]])",
            "! setValues: B2:D4 has 3 rows of 3 cells, but the array has 3 rows of 2…(line 3)",
        ),
        ("r('A1').setValues([[1, 2], [3]])", "! setValues: rows[0] has 2 cells, but rows[1] has 1…"),
        ("r('A1').setValues([[1, 0 / 0]])", "! setValues: the value for B1 is NaN…"),
        ("r('A1').setValue({a: 1})", "! setValue: the value for A1 is {\"a\": 1}…"),
        ("r('A1').setValue(new Date(1850, 1, 1))", "! setValue: this workbook holds dates from 1900 to 9999…"),
        ("s.getRange(1, 1)", "! getRange: 1 is not an address…getCell…getRangeByIndexes…"),
        ("r('A0')", "! getRange: \"A0\" is not an address…numbered from 1…"),
        ("r('A2:D1')", "! getRange: \"A2:D1\" ends above its start…"),
        ("r('No!A1')", "! getRange: there is no sheet \"No\". Sheets: \"Sales\"…"),
        ("s.getCell(-1, 0)", "! getCell: the row must be a whole number from 0, not -1…"),
        ("s.deleteRow(3)", "! deleteRow: name rows as text…"),
        ("s.deleteRows('3', 2)", "! deleteRows: give all the rows as one argument…"),
        ("r('A1:D6').sort({column: 2})", "! sort: name a column by its letter…"),
        ("r('A1:D6').sort('Cost')", "! sort: \"Cost\" is neither a column from A to D nor…"),
        ("r('A1').setStyle({blod: true})", "! setStyle: there is no option \"blod\". Did you mean \"bold\"?…"),
        ("r('A1').setBackground('blurple')", "! setBackground: \"blurple\" is not a colour…"),
        ("\nr('A1').setFormula('=SUM(')", "! setFormula: The formula for A1 is wrong…(line 2)"),
        ("try { r('A1').setFormula('=SUM(') } catch { return r('A1').getValue() }", "Date"),
        ("s.protect(); r('A1').setValue(1)", "! setValue: The sheet \"Sales\" is protected…"),
    ]);
}

#[test]
fn wrong_guesses_name_our_way() {
    check(&[
        ("r('A1').setValuess([[1]])", "! TypeError: Range has no \"setValuess\". Did you mean setValues()? (line 1)"),
        ("r('A1').getFormat().getFill()", "! …Use range.setStyle…"),
        ("r('A1').values = [[1]]", "! …Range has no \"values\"…getValues()…"),
        ("r('A1:C3').getRow(1)", "! getRow: …use offset(index, 0, 1)…"),
        ("workbook.evaluate('=SUM(No!A1)')", "! evaluate: there is no sheet \"No\"…"),
        (
            "return [r('A:A').getLastRow(), r('A:A').offset(1, 0), r('A:A').offset(0, 27).getColumnLetter()]",
            r#"[6, "Sales!A2:A7", "AB"]"#,
        ),
        ("workbook.insertSheet('New').activate(); return workbook.getRange('A1')", "New!A1"),
        (
            "const a = r('A2:B2').getValues(), b = structuredClone(a); a[0][0].setDate(9); return b",
            r#"[[2025-01-06, "Tools"]]"#,
        ),
        ("return [workbook.getRange('Sales!A2:C'), r('$b$9:$b')]", r#"["Sales!A2:C6", "Sales!B9"]"#),
        ("s.Cells(1, 1)", "! …getCell…"),
        ("s.newChart()", "! …addChart…"),
        ("s.getValues()", "! …It is a method of Range…"),
        ("SpreadsheetApp.newDataValidation()", "! …setDataValidation…"),
        ("workbook.getSheetByName('Sale').getRange('A1')", "! …there is no sheet \"Sale\". Sheets: \"Sales\"…"),
        ("r('C2').getValue().trim()", "! TypeError: not a function, in: …trim()…"),
    ]);
}

#[test]
fn failures_of_the_language() {
    check_in(
        Language::Js,
        "",
        &[
            ("console.log(1);\nlet = = 2", "! SyntaxError…(line 2)"),
            ("console.log(1);\nthrow new Error('no')", "1\n! no (line 2)"),
            ("throw 'no'", "! The script threw \"no\""),
            (
                "async function go() {\n  workbook.getRange('A1').setValue(1);\n  nope();\n}\ngo()",
                "! ReferenceError: nope is not defined (line 3)",
            ),
            ("try { await Promise.reject(new Error('no')) } catch { return 'caught' }", "caught"),
            ("await new Promise(() => {})", "! The script awaits a promise that nothing will settle…"),
            ("function tidy() { workbook.getRange('A1').clear() }", "! The script only defines tidy()…"),
            ("const deep = () => deep() + 1; deep()", "! RangeError…stack…"),
        ],
    );
}

#[test]
fn a_saved_script_checks_for_its_sheets_and_headers() {
    check(&[
        ("workbook.require({sales: ['units', 'Date']}); return 'fine'", "fine"),
        ("workbook.require({Sales: {A: 'Date', C: 'Units'}}); return 'fine'", "fine"),
        (
            "workbook.require({Sales: {A: 'Date', B: 'Units'}})",
            "! require: the sheet \"Sales\" has \"Units\" in column C, not B…",
        ),
        ("s.insertRows('1:2'); workbook.require({Sales: ['Units']}); return 'fine'", "fine"),
        (
            "workbook.require({Sales: ['Date', 'Amount'], Costs: []})",
            "! require: the sheet \"Sales\" has no column \"Amount\". Its headers: \"Date\", \"Category\", \"Units\", \"Price\". (line 1)\nAlso, there is no sheet \"Costs\"…",
        ),
    ]);
}
