//! Copying cells: as text and HTML for other programs, and with their formulas for our own windows.

use std::{
    sync::Arc,
    time::{SystemTime, UNIX_EPOCH},
};

use parking_lot::Mutex;
use serde::Deserialize;
use sidecell_edit::{Command, Outcome, Pasting, Restructure, filtered_rows, restructure};
use sidecell_formula::{Area, Axis, Position, Shift, ShiftKind, Span};
use sidecell_workbook::{SheetId, Workbook};
use ts_rs::TS;

use super::{Page, Shown, checked, html};
use crate::{Failure, Session, window::ClipboardContent};

/// Beyond this, other programs get text alone: HTML would take them minutes.
const MAX_HTML_CELLS: usize = 100_000;
const MAX_TEXT_CELLS: usize = 50_000_000;

/// The workbook as it was when cells were copied, and how to know that the clipboard still holds them.
#[derive(Clone)]
struct Copied {
    workbook: Workbook,
    sheet: SheetId,
    area: Area,
    /// It is part of the HTML, where there is any.
    mark: Option<String>,
    text: String,
}

/// One for the process, as the system's clipboard is one for all windows.
static COPIED: Mutex<Option<Copied>> = Mutex::new(None);

/// The cells that other programs get.
pub(super) struct Block {
    pub rows: Vec<u32>,
    pub columns: Vec<u32>,
}

impl Block {
    /// Without the rows that a filter hides, and without the empty end of whole rows and columns.
    pub fn of(Page { sheet, .. }: &Page, area: Area) -> Self {
        let used = sheet.cells.extent(area).unwrap_or(area.first.into());
        let lines = |axis: Axis| {
            let span = area.on(axis);
            span.first..=if span.last == axis.whole().last { used.on(axis).last } else { span.last }
        };
        let filtered = filtered_rows(sheet);
        let is_filtered = |row: u32| {
            filtered.get(filtered.partition_point(|rows| rows.last < row)).is_some_and(|rows| rows.contains(row))
        };
        Self {
            rows: lines(Axis::Rows).filter(|row| !is_filtered(*row)).collect(),
            columns: lines(Axis::Columns).collect(),
        }
    }

    pub fn text(&self, page: &Page) -> String {
        let field = |at| match page.text(at) {
            text if text.contains(['\t', '\n', '\r']) || text.starts_with('"') => {
                format!("\"{}\"", text.replace('"', "\"\""))
            }
            text => text,
        };
        let line = |row: &u32| {
            self.columns.iter().map(|column| field(Position::new(*row, *column))).collect::<Vec<_>>().join("\t")
        };
        self.rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }
}

impl Page {
    pub(super) fn text(&self, at: Position) -> String {
        let format = self.workbook.number_format(self.sheet.id, at);
        format.format_in(self.sheet.cells.value(at), self.workbook.date_system(), &self.locale).unpadded()
    }
}

/// Several areas side by side, or one over the other, as one: the gaps close, and as in Excel formulas become values.
pub(super) fn joined(page: Page, areas: &[Area]) -> Result<(Page, Area), Failure> {
    let refusal =
        || Failure::new("Several ranges can be copied together only if they have the same rows or the same columns.");
    let bounds = checked(areas.iter().copied().reduce(Area::bounding).ok_or_else(refusal)?)?;
    if areas.len() == 1 {
        return Ok((page, bounds));
    }
    let is_aligned =
        |axis: &Axis| areas.iter().all(|area| area.is_valid() && area.on(axis.other()) == bounds.on(axis.other()));
    let axis = [Axis::Rows, Axis::Columns].into_iter().find(is_aligned).ok_or_else(refusal)?;
    let kept = Span::joined(areas.iter().map(|area| area.on(axis)));
    let Page { mut workbook, sheet, locale } = page;
    if let Some(copy) = workbook.sheet_mut(sheet.id) {
        copy.cells.clear(bounds);
        sheet.cells.values(bounds).for_each(|(at, value)| copy.cells.set(at, value.clone().into()));
    }
    let gaps = kept.windows(2).map(|pair| Span::new(pair[0].last + 1, pair[1].first - 1));
    restructure(
        &mut workbook,
        &Restructure::Shift { sheet: sheet.id, shift: Shift::new(ShiftKind::Delete, axis, gaps) },
    );
    let (first, count) = (bounds.first.on(axis), kept.iter().map(|span| span.count()).sum::<u32>());
    Ok((Page::new(workbook, sheet.id, locale)?, bounds.with(axis, Span::new(first, first + count - 1))))
}

#[derive(Deserialize, TS)]
pub struct CopyRequest {
    shown: Shown,
    areas: Vec<Area>,
}

pub fn copy(session: &Arc<Session>, CopyRequest { shown, areas }: CopyRequest) -> Result<ClipboardContent, Failure> {
    let (page, area) = joined(shown.page(session)?, &areas)?;
    let block = Block::of(&page, area);
    let count = block.rows.len().saturating_mul(block.columns.len());
    if count > MAX_TEXT_CELLS {
        return Err(Failure::new(format!("{area} is too large for the clipboard. Select fewer cells.")));
    }
    let text = block.text(&page);
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let mark = (count <= MAX_HTML_CELLS).then(|| format!("sidecell-{}", now.as_nanos()));
    let html = mark.as_ref().map(|mark| html::table(&page, &block, mark));
    *COPIED.lock() = Some(Copied { workbook: page.workbook, sheet: shown.sheet, area, mark, text: text.clone() });
    Ok(ClipboardContent { text: Some(text), html })
}

#[derive(Deserialize, TS)]
pub struct PasteRequest {
    clipboard: ClipboardContent,
    sheet: SheetId,
    areas: Vec<Area>,
    what: Pasting,
    transposed: bool,
}

/// `None` if the clipboard holds something that was not copied here.
pub fn paste(session: &Arc<Session>, request: PasteRequest) -> Result<Option<Outcome>, Failure> {
    let is_ours = |copied: &Copied| match (&copied.mark, &request.clipboard.html) {
        (Some(mark), Some(html)) => html.contains(mark),
        (None, None) => request.clipboard.text.as_ref().is_some_and(|text| text.lines().eq(copied.text.lines())),
        _ => false,
    };
    let Some(copied) = COPIED.lock().clone().filter(is_ours) else { return Ok(None) };
    let command = |area: &Area| Command::Paste {
        sheet: request.sheet,
        area: *area,
        from_sheet: copied.sheet,
        from: copied.area,
        what: request.what,
        transposed: Some(request.transposed),
        skip_blanks: None,
        snapshot: Some(Box::new(copied.workbook.clone())),
    };
    let label = request.areas.first().map(|area| command(area).label()).unwrap_or_default();
    session.commit(label, |transaction| {
        request.areas.iter().try_fold(None, |_, area| transaction.apply(command(area)).map(Some))
    })
}
