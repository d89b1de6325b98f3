//! A first pass over an ods file, for what calamine passes over: merges, arrays, and the memory it would need.

use std::io::{BufReader, Cursor};

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};

use super::{MOST_CELLS, damaged, too_large};
use crate::ReadError;

#[derive(Default)]
pub struct Spans {
    pub merges: Vec<Dimensions>,
    pub arrays: Vec<Dimensions>,
}

fn count(element: &BytesStart, name: &str) -> Option<u32> {
    element.try_get_attribute(name).ok()??.value.parse().ok().filter(|&count| count > 0)
}

/// For each sheet.
pub fn spans(bytes: &[u8]) -> Result<Vec<Spans>, ReadError> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(archive.by_name("content.xml").map_err(damaged)?));
    let mut sheets: Vec<Spans> = Vec::new();
    let mut buffer = Vec::new();
    let (mut row, mut rows, mut column) = (0_u32, 0, 0_u32);
    // The rectangle around the filled cells of this sheet, and the cells in those of the earlier ones.
    let mut filled: Option<Dimensions> = None;
    let mut earlier = 0;
    loop {
        buffer.clear();
        let element = match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof => return Ok(sheets),
            _ => continue,
        };
        match element.name().0 {
            "table:table" => {
                sheets.push(Spans::default());
                earlier += filled.take().map_or(0, |filled| filled.len());
                (row, rows) = (0, 0);
            }
            "table:table-row" => {
                row = row.saturating_add(rows);
                (rows, column) = (count(&element, "table:number-rows-repeated").unwrap_or(1), 0);
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let to =
                    |rows: u32, columns: u32| (row.saturating_add(rows.max(1) - 1), column.saturating_add(columns - 1));
                let span = |rows, columns| {
                    Some(Dimensions::new((row, column), to(count(&element, rows)?, count(&element, columns)?)))
                };
                if let Some(sheet) = sheets.last_mut() {
                    sheet.merges.extend(span("table:number-rows-spanned", "table:number-columns-spanned"));
                    sheet
                        .arrays
                        .extend(span("table:number-matrix-rows-spanned", "table:number-matrix-columns-spanned"));
                }
                let columns = count(&element, "table:number-columns-repeated").unwrap_or(1);
                let is_content = |key: &str| key.starts_with("office:") || key == "table:formula";
                if element.attributes().flatten().any(|attribute| is_content(attribute.key.0)) {
                    let (bottom, right) = to(rows, columns);
                    let bounds = filled.get_or_insert(Dimensions::new((row, 0), (row, 0)));
                    bounds.end = (
                        bottom.min(sidecell_formula::ROWS).max(row),
                        bounds.end.1.max(right).min(sidecell_formula::COLUMNS),
                    );
                    if earlier + bounds.len() > MOST_CELLS as u64 {
                        return Err(too_large());
                    }
                }
                column = column.saturating_add(columns);
            }
            _ => {}
        }
    }
}
