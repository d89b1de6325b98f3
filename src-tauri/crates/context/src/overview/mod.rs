//! The map of a workbook: its sheets, their tables, their formulas.

mod sheet;

use serde::Serialize;
use sheet::{DETAILS, Survey};
use sidecell_formula::{Area, Position};
use sidecell_workbook::{SheetId, Workbook};

use crate::{FoundColumn, words};

/// In bytes.
const LONGEST: usize = 12_000;
/// Up to so many cells, a workbook is shown whole if it fits.
const SMALL: usize = 600;
/// From so many cells, the overview takes less than a tenth of a plain dump, which needs about 6 bytes a cell.
const LARGE: usize = 5_000;

#[derive(Clone, Debug, Default)]
pub struct OverviewOptions {
    /// What the person has selected. Its sheet counts as the active one.
    pub selection: Option<(SheetId, Vec<Area>)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Overview {
    pub sheets: Vec<SheetSummary>,
    /// What the model reads.
    pub text: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct SheetSummary {
    pub name: String,
    pub hidden: bool,
    /// `None` for an empty sheet.
    pub used_range: Option<String>,
    pub tables: Vec<TableSummary>,
}

#[derive(Clone, Debug, Serialize)]
pub struct TableSummary {
    pub range: String,
    pub name: Option<String>,
    pub header_rows: u32,
    pub has_totals: bool,
    pub columns: Vec<FoundColumn>,
}

pub fn overview(workbook: &Workbook, options: &OverviewOptions) -> Overview {
    let selection = options.selection.as_ref().filter(|(sheet, _)| workbook.sheet(*sheet).is_some());
    let active = selection.map(|(sheet, _)| *sheet).or(workbook.active_sheet().map(|sheet| sheet.id));
    let surveys: Vec<Survey> =
        workbook.sheets.iter().map(|sheet| Survey::of(workbook, sheet, Some(sheet.id) == active)).collect();
    let cells: usize =
        workbook.sheets.iter().map(|sheet| sheet.cells.values(Area::ALL).take(LONGEST * 2).count()).sum();
    let budget = if cells < LARGE { LONGEST } else { LONGEST.min(cells * 6 / 10) };

    let mut rest = names(workbook);
    if let Some((sheet, areas)) =
        selection.and_then(|(id, areas)| Some((workbook.sheet(*id)?, areas))).filter(|(_, areas)| !areas.is_empty())
    {
        rest += &format!("Selected: {}\n", words::place(sheet, words::areas(areas, 5)));
    }
    let text =
        fitted(&surveys, usize::from(cells > SMALL), budget.saturating_sub(rest.len()), LONGEST - rest.len()) + &rest;
    Overview { sheets: surveys.into_iter().map(Survey::summary).collect(), text }
}

/// Takes detail from the longest sheet until all fit in `budget`. Only past `limit` does a sheet lose its heading.
fn fitted(surveys: &[Survey], first: usize, budget: usize, limit: usize) -> String {
    let first = if surveys.len() > 100 { DETAILS.len() - 2 } else { first };
    let mut texts: Vec<(usize, String)> = surveys.iter().map(|survey| (first, survey.text(&DETAILS[first]))).collect();
    let mut length: usize = texts.iter().map(|(_, text)| text.len()).sum();
    while length > budget {
        let weight = |index: &usize| texts[*index].1.len() / if surveys[*index].is_active { 3 } else { 1 };
        let Some(index) = (0..texts.len()).filter(|index| texts[*index].0 + 1 < DETAILS.len()).max_by_key(weight)
        else {
            break;
        };
        let (level, text) = &mut texts[index];
        length -= text.len();
        (*level, *text) = (*level + 1, surveys[index].text(&DETAILS[*level + 1]));
        length += text.len();
    }
    if length <= limit {
        return texts.into_iter().map(|(_, text)| text).collect();
    }
    let mut room = limit - 100;
    let names = surveys.iter().map(|survey| &survey.sheet.name);
    let fit =
        names.clone().take_while(|name| room.checked_sub(name.len() + 1).map(|left| room = left).is_some()).count();
    format!("## {}, contents not shown\n{}\n", words::count(surveys.len(), "sheet"), words::listed(names, fit, "/"))
}

fn names(workbook: &Workbook) -> String {
    let shown = workbook.objects.names.iter().filter(|name| !name.hidden && !name.name.starts_with("_xl"));
    let words = shown.map(|name| {
        let scope = name.scope.and_then(|id| workbook.sheet(id));
        let own = words::plain(&name.name, 40);
        format!(
            "{} {}",
            scope.map_or(own.clone(), |sheet| words::place(sheet, own)),
            words::plain(&name.formula.text(Position::A1), 100)
        )
    });
    let (words, mut room) = (words.collect::<Vec<_>>(), 1_200_usize);
    let fit =
        words.iter().take_while(|name| room.checked_sub(name.len() + 2).map(|left| room = left).is_some()).count();
    if words.is_empty() { String::new() } else { format!("## Names\n{}\n", words::listed(words, fit, "; ")) }
}
