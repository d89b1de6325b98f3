//! What some rules need to know of all their cells.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use sidecell_formula::Area;
use sidecell_workbook::{Sheet, Value};

/// Summaries of one state of one sheet. They cost a pass over the rule's cells, so a viewer keeps them.
#[derive(Default)]
pub struct Summaries(Mutex<FxHashMap<Vec<Area>, Arc<Summary>>>);

impl Summaries {
    pub(super) fn of(&self, areas: &[Area]) -> Arc<Summary> {
        self.0.lock().entry(areas.to_vec()).or_insert_with(|| Arc::new(Summary::new(areas))).clone()
    }
}

pub(super) struct Summary {
    /// They do not overlap, so no cell counts twice.
    areas: Vec<Area>,
    numbers: OnceLock<Numbers>,
    counts: OnceLock<FxHashMap<String, u32>>,
}

pub(super) struct Numbers {
    pub sorted: Vec<f64>,
    pub mean: f64,
    pub deviation: f64,
}

/// To the rule for duplicates, case does not count, and 5 is "5".
fn spelling(value: &Value) -> Option<String> {
    match value {
        Value::Empty => None,
        Value::Number(number) => Some(number.to_string()),
        Value::Text(text) => Some(text.to_lowercase()).filter(|text| !text.is_empty()),
        Value::Bool(truth) => Some(truth.to_string()),
        Value::Error(error) => Some(error.to_string()),
    }
}

impl Summary {
    fn new(given: &[Area]) -> Self {
        let mut areas: Vec<Area> = Vec::new();
        for area in given {
            let cut = |parts: Vec<Area>, taken: &Area| parts.iter().flat_map(|part| part.without(*taken)).collect();
            let rest = areas.iter().filter(|taken| taken.overlaps(*area)).fold(vec![*area], cut);
            areas.extend(rest);
        }
        Self { areas, numbers: OnceLock::new(), counts: OnceLock::new() }
    }

    fn values<'a>(&'a self, sheet: &'a Sheet) -> impl Iterator<Item = &'a Value> {
        self.areas.iter().flat_map(|area| sheet.cells.values(*area)).map(|(_, value)| value)
    }

    pub fn numbers(&self, sheet: &Sheet) -> &Numbers {
        self.numbers.get_or_init(|| {
            let mut sorted: Vec<f64> = self.values(sheet).filter_map(Value::as_number).collect();
            sorted.sort_unstable_by(f64::total_cmp);
            let count = sorted.len().max(1) as f64;
            let mean = sorted.iter().sum::<f64>() / count;
            let deviation = (sorted.iter().map(|number| (number - mean).powi(2)).sum::<f64>() / count).sqrt();
            Numbers { sorted, mean, deviation }
        })
    }

    /// How many cells hold this value; 0 for a blank.
    pub fn count(&self, sheet: &Sheet, value: &Value) -> u32 {
        let counts = self.counts.get_or_init(|| {
            let mut counts = FxHashMap::default();
            self.values(sheet).filter_map(spelling).for_each(|key| *counts.entry(key).or_default() += 1);
            counts
        });
        spelling(value).and_then(|key| counts.get(&key).copied()).unwrap_or(0)
    }
}

impl Numbers {
    /// `share` is from 0 to 1, as for PERCENTILE.INC.
    pub fn percentile(&self, share: f64) -> Option<f64> {
        let rank = share.clamp(0.0, 1.0) * self.sorted.len().checked_sub(1)? as f64;
        let (low, high) = (self.sorted.get(rank as usize)?, self.sorted.get(rank.ceil() as usize)?);
        Some(low + (high - low) * rank.fract())
    }
}
