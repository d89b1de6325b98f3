//! Files made by another writer than ours.

use rust_xlsxwriter::{
    Button, Chart, ChartType, ConditionalFormatCell, ConditionalFormatCellRule, ConditionalFormatDataBar,
    ConditionalFormatText, ConditionalFormatTextRule, DataValidation, FilterCondition, Format, Formula, IgnoreError,
    Image, Note, Shape, Sparkline, Table, TableColumn, TableFunction, Workbook, XlsxError,
};

use crate::{patched, unzip, zip};

pub const SHEET: &str = "xl/worksheets/sheet1.xml";
/// One grey pixel.
pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\0\0\0\0:~\x9bU\0\0\0\nIDATx\x9cch\0\0\0\x82\0\x81w\xcdr\xb6\0\0\0\0IEND\xaeB`\x82";

/// The sheets Data and Report, with one of most things.
pub fn everything() -> Vec<u8> {
    build().unwrap()
}

fn build() -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    let bold = Format::new().set_bold();
    let data = book.add_worksheet().set_name("Data")?;
    for (row, (item, amount)) in (1..).zip([("Tea", 3), ("Coffee", 5), ("Milk", 2), ("Bread", 7)]) {
        data.write(row, 0, item)?.write_with_format(row, 1, amount, &Format::new().set_num_format("0.00"))?;
        data.write(row, 2, Formula::new(format!("=B{}*2", row + 1)).set_result((amount * 2).to_string()))?;
    }
    let columns = ["Item", "Amount", "Twice"].map(|name| TableColumn::new().set_header(name));
    let [item, amount, twice] = columns;
    let columns = [item.set_total_label("Total"), amount.set_total_function(TableFunction::Sum), twice];
    data.add_table(0, 0, 5, 2, &Table::new().set_name("Sales").set_columns(&columns).set_total_row(true))?;
    data.merge_range(7, 0, 7, 2, "Merged", &bold)?
        .set_freeze_panes(1, 0)?
        .set_column_width(0, 20)?
        .set_row_height(2, 30)?;
    data.write_rich_string(8, 0, &[(&bold, "Rich"), (&Format::new(), " text")])?;
    data.write_url(9, 0, "https://example.com/?a=1&b=2")?;
    data.insert_note(2, 1, &Note::new("Checked").set_author("Ada").add_author_prefix(false))?;
    data.insert_button(11, 4, &Button::new())?;
    let over_four = ConditionalFormatCell::new().set_rule(ConditionalFormatCellRule::GreaterThan(4)).set_format(&bold);
    let has_tea =
        ConditionalFormatText::new().set_rule(ConditionalFormatTextRule::Contains("Tea".into())).set_format(&bold);
    data.add_conditional_format(1, 1, 4, 1, &over_four)?.add_conditional_format(1, 0, 4, 0, &has_tea)?;
    data.add_conditional_format(1, 2, 4, 2, &ConditionalFormatDataBar::new())?;
    data.add_data_validation(1, 4, 4, 4, &DataValidation::new().allow_list_formula("=$A$2:$A$5".into()))?;
    data.add_sparkline(1, 5, &Sparkline::new().set_range("Data!B2:B5"))?;
    data.set_print_area(0, 0, 9, 2)?.set_page_breaks(&[4])?.ignore_error(3, 2, IgnoreError::FormulaDiffers)?;
    data.unprotect_range(1, 1, 4, 1)?;
    data.insert_image(14, 1, &Image::new_from_buffer(PNG)?)?;
    data.insert_shape(16, 1, &Shape::textbox().set_text("Hello").set_text_link("=Data!$A$3"))?;
    let mut chart = Chart::new(ChartType::Column);
    chart.add_series().set_name("Data!$B$1").set_categories("Data!$A$2:$A$5").set_values("Data!$B$2:$B$5").set_gap(40);
    chart.title().set_name("Data!$A$8");
    data.insert_chart(1, 7, &chart)?;

    let report = book.add_worksheet().set_name("Report")?;
    report.write(0, 0, "Kind")?.write(1, 0, "Secret")?.write(
        0,
        2,
        Formula::new("=SUM(Data!B2:B5)").set_result("17"),
    )?;
    report.autofilter(0, 0, 1, 0)?.filter_column(0, &FilterCondition::new().add_list_filter("Secret"))?;
    book.define_name("Amounts", "=Data!$B$2:$B$5")?;
    book.save_to_buffer()
}

/// One sheet with these rows, and three cell formats.
pub fn with_rows(rows: &str) -> Vec<u8> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    sheet.write_with_format(0, 0, "first", &Format::new().set_bold()).unwrap();
    sheet.write_with_format(0, 1, "second", &Format::new().set_italic()).unwrap();
    let mut parts = unzip(&book.save_to_buffer().unwrap());
    let main = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
    parts
        .insert(SHEET.into(), format!(r#"<worksheet xmlns="{main}"><sheetData>{rows}</sheetData></worksheet>"#).into());
    zip(&parts)
}

/// Adds a part, with its type and the link `id` from the part whose links are at `links`.
pub fn with_part(
    bytes: &[u8],
    path: &str,
    content_type: &str,
    content: &str,
    (links, id, kind): (&str, &str, &str),
) -> Vec<u8> {
    let mut parts = unzip(bytes);
    parts.insert(path.into(), content.into());
    let empty =
        r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"></Relationships>"#;
    parts.entry(links.into()).or_insert_with(|| empty.into());
    let link = format!(r#"<Relationship Id="{id}" Type="http://schemas.{kind}" Target="/{path}"/></Relationships>"#);
    let linked = patched(&zip(&parts), links, "</Relationships>", &link);
    let entry = format!(r#"<Override PartName="/{path}" ContentType="application/vnd.{content_type}"/>"#);
    let is_typed = crate::part(bytes, "[Content_Types].xml").contains(&entry);
    if is_typed { linked } else { patched(&linked, "[Content_Types].xml", "</Types>", &format!("{entry}</Types>")) }
}
