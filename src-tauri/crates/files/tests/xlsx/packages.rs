//! Packages that are legal but unusual, and the kinds of workbook.

use sidecell_edit::Command;
use sidecell_formula::{Axis, Span};
use sidecell_workbook::{SheetId, SheetKind};

use crate::{sample::*, *};

const DATA: SheetId = SheetId(1);

/// Makes a new element, part or link of most kinds.
fn rework(bytes: &[u8]) -> Vec<u8> {
    let workbook = open(bytes);
    assert_eq!(workbook.sheets[0].cells, open(&everything()).sheets[0].cells);
    assert_eq!(workbook.sheets[0].objects.drawings.len(), 3);
    save(&edit(
        &workbook,
        [
            Command::Insert { sheet: DATA, axis: Axis::Rows, spans: vec![Span::one(2)], band: None },
            Command::SetFormula { sheet: DATA, area: area("M1"), formula: "=SEQUENCE(2)".into() },
            Command::SetValue { sheet: DATA, area: area("N1"), value: "new".into() },
            Command::CopySheet { sheet: DATA, name: None, index: None },
            Command::AddSheet { name: None, index: None },
        ],
    ))
}

fn respelt(change: impl Fn(&str, String) -> (String, Vec<u8>)) -> Vec<u8> {
    let parts = unzip(&everything()).into_iter().map(|(path, bytes)| match String::from_utf8(bytes.clone()) {
        Ok(text) => change(&path, text),
        Err(_) => (path, bytes),
    });
    zip(&parts.collect())
}

#[test]
fn a_strict_file_stays_strict() {
    let families = ["spreadsheetml", "drawingml", "officeDocument"]
        .map(|name| (format!("schemas.openxmlformats.org/{name}/2006/"), name));
    let strict = respelt(|path, text| {
        (
            path.into(),
            families
                .iter()
                .fold(text, |text, (from, name)| text.replace(from, &format!("purl.oclc.org/ooxml/{name}/")))
                .into(),
        )
    });
    for (path, bytes) in unzip(&rework(&strict)) {
        assert!(families.iter().all(|(from, _)| !String::from_utf8_lossy(&bytes).contains(from)), "{path}");
    }
}

#[test]
fn the_main_namespace_may_have_a_prefix() {
    let main = r#"xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main""#;
    rework(&respelt(|path, text| {
        let Some(mut root) = text.contains(main).then(|| sidecell_workbook::xml::Xml::parse(&text).unwrap()) else {
            return (path.into(), text.into());
        };
        root.visit(&mut |element| element.name.insert_str(0, if element.name.contains(':') { "" } else { "s:" }));
        (path.into(), String::from(root).replace(main, &main.replace("xmlns", "xmlns:s")).into())
    }));
}

#[test]
fn parts_may_stand_anywhere_and_be_in_utf_16() {
    rework(&respelt(|path, text| {
        let moved = |text: &str| text.replace("sheet1.xml", "First Sheet.xml").replace("workbook.xml", "book.xml");
        let bytes = match path.contains("sheet1.xml") || path.contains("sharedStrings") {
            true => "\u{FEFF}"
                .encode_utf16()
                .chain(text.replace("UTF-8", "UTF-16").encode_utf16())
                .flat_map(u16::to_le_bytes)
                .collect(),
            false => moved(&text).into_bytes(),
        };
        (moved(path).replace("styles.xml", "Styles.xml").replace('/', "\\"), bytes)
    }));
}

#[test]
fn a_chart_sheet_is_copied_and_follows_its_data() {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.add_worksheet().write(0, 0, 1).unwrap();
    let mut chart = rust_xlsxwriter::Chart::new_pie();
    chart.add_series().set_values("Sheet1!$A$1:$A$2");
    book.add_chartsheet().insert_chart(0, 0, &chart).unwrap();
    let commands = [
        Command::CopySheet { sheet: SheetId(2), name: None, index: None },
        Command::RenameSheet { sheet: DATA, name: "New".into() },
    ];
    let bytes = save(&edit(&open(&book.save_to_buffer().unwrap()), commands));
    assert_eq!(*open(&bytes).sheets[2].objects.kind, SheetKind::Chart);
    assert_has(&part(&bytes, "xl/charts/chart2.xml"), &["New!$A$1:$A$2"]);
}

#[test]
fn macros_survive_in_xlsm_and_are_dropped_from_xlsx_with_a_warning() {
    let link = ("xl/_rels/workbook.xml.rels", "macros", "microsoft.com/office/2006/relationships/vbaProject");
    let workbook = open(&with_part(&everything(), "xl/vbaProject.bin", "ms-office.vbaProject", "Sub Main", link));
    for (format, keeps) in [(Format::Xlsm, true), (Format::Xltm, true), (Format::Xlsx, false), (Format::Xltx, false)] {
        let written = sidecell_files::write(&workbook, &format, &Control::default()).unwrap();
        assert_eq!(validate(&written.bytes), [""; 0]);
        assert_eq!(try_open(&written.bytes).unwrap().format, format);
        assert_eq!(
            (unzip(&written.bytes).contains_key("xl/vbaProject.bin"), written.warnings.is_empty()),
            (keeps, keeps)
        );
    }
}
