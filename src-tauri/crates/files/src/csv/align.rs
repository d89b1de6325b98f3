//! Finding where each row and column of an edited sheet was in the file, so that untouched fields keep their
//! spelling after rows or columns were inserted, deleted or sorted.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};
use sidecell_formula::{Axis, Column, Position};
use sidecell_workbook::{Cells, Value};

/// How many values of a column are looked at to recognise it.
const SAMPLE: usize = 256;

/// For each row and column of the sheet, the one of the file.
pub struct Alignment {
    pub rows: Vec<Option<u32>>,
    pub columns: Vec<Option<u32>>,
}

fn fingerprint<'a>(values: impl IntoIterator<Item = &'a Value>) -> u64 {
    let mut hasher = FxHasher::default();
    for value in values {
        match value {
            Value::Empty => 0.hash(&mut hasher),
            Value::Number(number) => number.to_bits().hash(&mut hasher),
            Value::Text(text) => text.hash(&mut hasher),
            Value::Bool(truth) => (1, truth).hash(&mut hasher),
            Value::Error(error) => (2, error).hash(&mut hasher),
        }
    }
    hasher.finish()
}

impl Alignment {
    /// The sizes are rows and columns.
    pub fn between(now: &Cells, size: (u32, u32), before: &Cells, size_before: (u32, u32)) -> Self {
        let columns = columns(now, size.1, before, size_before.1);
        let pairs: Vec<_> = (0..).zip(&columns).filter_map(|(new, old)| Some((new, (*old)?))).collect();
        Self { rows: rows(now, size.0, before, size_before.0, &pairs), columns }
    }
}

fn columns(now: &Cells, width: u32, before: &Cells, width_before: u32) -> Vec<Option<u32>> {
    let sample = |cells: &Cells, column| -> FxHashSet<u64> {
        cells.column(Column(column), Axis::Rows.whole()).take(SAMPLE).map(|(_, value)| fingerprint([value])).collect()
    };
    let mut homes = FxHashMap::<u64, Vec<u32>>::default();
    for old in 0..width_before {
        sample(before, old).into_iter().for_each(|value| homes.entry(value).or_default().push(old));
    }
    let mut candidates = Vec::new();
    for new in 0..width {
        let mut shared = FxHashMap::<u32, usize>::default();
        // A value that very many columns have tells none of them apart.
        for olds in sample(now, new).iter().filter_map(|value| homes.get(value)).filter(|olds| olds.len() <= 16) {
            olds.iter().for_each(|&old| *shared.entry(old).or_default() += 1);
        }
        candidates
            .extend(shared.into_iter().map(|(old, count)| (std::cmp::Reverse(count), new.abs_diff(old), new, old)));
    }
    candidates.sort_unstable();
    let mut matching = Matching::new(width, width_before);
    candidates.into_iter().for_each(|(_, _, new, old)| _ = matching.pair(new, old));
    matching.continue_runs(|_, _| true);
    matching.found
}

fn rows(now: &Cells, height: u32, before: &Cells, height_before: u32, pairs: &[(u32, u32)]) -> Vec<Option<u32>> {
    let new_value = |row, (column, _): (u32, u32)| now.value(Position::new(row, column));
    let old_value = |row, (_, column): (u32, u32)| before.value(Position::new(row, column));
    let equal = |new, old| pairs.iter().filter(|&&pair| new_value(new, pair) == old_value(old, pair)).count();
    let mut matching = Matching::new(height, height_before);
    matching.continue_runs(|new, old| equal(new, old) == pairs.len());
    let by_key = |matching: &mut Matching, key: &[(u32, u32)]| {
        let mut waiting = FxHashMap::<u64, VecDeque<u32>>::default();
        for old in (0..height_before).filter(|&old| !matching.taken[old as usize]) {
            waiting.entry(fingerprint(key.iter().map(|&pair| old_value(old, pair)))).or_default().push_back(old);
        }
        for new in 0..height {
            if matching.found[new as usize].is_none()
                && let Some(olds) = waiting.get_mut(&fingerprint(key.iter().map(|&pair| new_value(new, pair))))
                && (key.len() == pairs.len() || olds.len() == 1)
                && let Some(old) = olds.pop_front()
            {
                matching.pair(new, old);
            }
        }
    };
    by_key(&mut matching, pairs);
    matching.continue_runs(|new, old| equal(new, old) * 2 >= pairs.len());
    // Rows that were both changed and moved are known by a value that only they have.
    pairs.chunks(1).take(4).for_each(|key| by_key(&mut matching, key));
    matching.continue_runs(|new, old| equal(new, old) > 0);
    matching.found
}

struct Matching {
    found: Vec<Option<u32>>,
    taken: Vec<bool>,
}

impl Matching {
    fn new(count: u32, count_before: u32) -> Self {
        Self { found: vec![None; count as usize], taken: vec![false; count_before as usize] }
    }

    fn is_free(&self, new: u32, old: u32) -> bool {
        self.found[new as usize].is_none() && self.taken.get(old as usize) == Some(&false)
    }

    fn pair(&mut self, new: u32, old: u32) -> bool {
        let free = self.is_free(new, old);
        if free {
            (self.found[new as usize], self.taken[old as usize]) = (Some(old), true);
        }
        free
    }

    /// Pairs each line that has no partner with the one after the last partner, if they are alike.
    fn continue_runs(&mut self, alike: impl Fn(u32, u32) -> bool) {
        let mut next = 0;
        for new in 0..self.found.len() as u32 {
            if self.is_free(new, next) && alike(new, next) {
                self.pair(new, next);
            }
            next = self.found[new as usize].map_or(next, |old| old + 1);
        }
    }
}
