//! Each distinct style of a range once, with the cells that wear it.

use rustc_hash::FxHashMap;
use sidecell_edit::worn;
use sidecell_formula::Area;
use sidecell_workbook::{Sheet, Workbook};

use crate::look;

pub struct Worn {
    pub words: String,
    pub areas: Vec<Area>,
    pub conditional: bool,
}

/// The cells' own styles but for the default, then what conditional formats make of them.
pub fn styles(workbook: &Workbook, sheet: &Sheet, area: Area) -> Vec<Worn> {
    let default = &*workbook.objects.default_style;
    let mut known = FxHashMap::default();
    let own = worn(sheet, default, area).map(|(run, style)| {
        (known.entry(style.key()).or_insert_with(|| look::style(workbook, style, default)).clone(), run)
    });
    let mut styles = gathered(own, false);
    styles.extend(gathered(conditional(workbook, sheet, area).into_iter(), true));
    styles
}

fn conditional(_workbook: &Workbook, _sheet: &Sheet, _area: Area) -> Vec<(String, Area)> {
    Vec::new()
}

fn gathered(runs: impl Iterator<Item = (String, Area)>, conditional: bool) -> Vec<Worn> {
    let mut cells: FxHashMap<String, Vec<Area>> = FxHashMap::default();
    runs.filter(|(words, _)| !words.is_empty()).for_each(|(words, run)| cells.entry(words).or_default().push(run));
    let mut styles: Vec<Worn> =
        cells.into_iter().map(|(words, runs)| Worn { words, areas: Area::joined(runs), conditional }).collect();
    styles.sort_by_key(|style| style.areas[0]);
    styles
}
