//! Finds equal values in a column without reading it again. An index lives as long as the column's chunks.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use sidecell_formula::{Area, Axis, Span};
use sidecell_workbook::{CHUNK_ROWS, Cells, Chunk, DateSystem, Value};
use smallvec::SmallVec;

use super::{Context, Range, read_number};
use crate::order::Key;

/// A shorter range is quicker to read than to look up.
const MIN_ROWS: u32 = 32;
/// A column is indexed once plain reading has cost this many times its length.
const PATIENCE: usize = 3;
const MAX_INDEXED_ROWS: usize = 1 << 23;

type Rows = FxHashMap<Key, SmallVec<[u32; 4]>>;

pub struct ColumnIndex {
    chunks: Vec<Arc<Chunk<Value>>>,
    dates: DateSystem,
    rows: Rows,
    /// For each number that some text reads as: the rows of the number and of such texts.
    rows_with_texts: Rows,
}

impl ColumnIndex {
    /// The rows within `span` that hold the value, from the top.
    pub fn rows(&self, value: &Value, span: Span) -> &[u32] {
        within(&self.rows, value, span).unwrap_or_default()
    }

    /// The same for a criterion, to which text that reads as a number is that number.
    pub fn matches(&self, value: &Value, span: Span) -> &[u32] {
        within(&self.rows_with_texts, value, span).unwrap_or_else(|| self.rows(value, span))
    }
}

fn within<'a>(rows: &'a Rows, value: &Value, span: Span) -> Option<&'a [u32]> {
    let rows = rows.get(&Key(value.clone()))?;
    Some(&rows[rows.partition_point(|row| *row < span.first)..rows.partition_point(|row| *row <= span.last)])
}

/// The indexes of earlier calculations, shared by an engine's clones.
#[derive(Default)]
pub struct Indexes {
    by_range: FxHashMap<Range, Arc<ColumnIndex>>,
    rows: usize,
}

pub(super) enum IndexUse {
    /// How many rows may still be read without an index.
    Allowance(usize),
    Ready(Arc<ColumnIndex>),
}

fn chunks(cells: &Cells, area: Area) -> impl Iterator<Item = &Arc<Chunk<Value>>> {
    let (first, last) = ((area.first.row.0 / CHUNK_ROWS) as usize, (area.last.row.0 / CHUNK_ROWS) as usize);
    let grids = [cells.constants(), &cells.results].into_iter();
    grids.flat_map(move |grid| grid.chunks(area.first.column).iter().take(last + 1).skip(first).flatten())
}

impl Context<'_> {
    /// An index that covers one column's `range`, if the column is searched often enough to pay for it.
    pub fn index(&self, range: Range) -> Option<Arc<ColumnIndex>> {
        if range.area.height() < MIN_ROWS || range.area.width() > 1 {
            return None;
        }
        // One index of the whole column serves a range that grows down a fill, too.
        let whole = range.with(range.area.with(Axis::Rows, Axis::Rows.whole()));
        let mut uses = self.pass.index_uses.borrow_mut();
        if let Some(IndexUse::Ready(index)) = uses.get(&whole) {
            return Some(Arc::clone(index));
        }
        let covered = [whole, range].into_iter().find(|range| self.is_settled(*range))?;
        let cells = &self.sheet(range.sheet).cells;
        let length = || chunks(cells, covered.area).map(|chunk| chunk.slots().len()).sum::<usize>();
        let entry = uses.entry(covered).or_insert_with(|| {
            let is_current = |index: &&Arc<ColumnIndex>| {
                index.dates == self.dates()
                    && chunks(cells, covered.area).map(Arc::as_ptr).eq(index.chunks.iter().map(Arc::as_ptr))
            };
            let kept = self.pass.indexes.lock().by_range.get(&covered).filter(is_current).cloned();
            kept.map_or_else(|| IndexUse::Allowance(PATIENCE * length()), IndexUse::Ready)
        });
        match entry {
            IndexUse::Ready(index) => Some(Arc::clone(index)),
            IndexUse::Allowance(left) if *left > 0 => {
                let cost = range.area.height() as usize;
                *left = left.saturating_sub(if cost > 64 * CHUNK_ROWS as usize { cost.min(length()) } else { cost });
                None
            }
            IndexUse::Allowance(_) => {
                let index = Arc::new(self.build_index(cells, covered.area));
                *entry = IndexUse::Ready(Arc::clone(&index));
                let mut kept = self.pass.indexes.lock();
                kept.rows += length();
                if kept.rows > MAX_INDEXED_ROWS {
                    *kept = Indexes::default();
                }
                kept.by_range.insert(covered, Arc::clone(&index));
                Some(index)
            }
        }
    }

    fn build_index(&self, cells: &Cells, area: Area) -> ColumnIndex {
        let (mut rows, mut rows_with_texts) = (Rows::default(), Rows::default());
        for (row, value) in cells.column(area.first.column, area.rows()) {
            rows.entry(Key(value.clone())).or_default().push(row.0);
        }
        for (key, found) in &rows {
            if let Some(number) = key.0.as_text().and_then(|text| read_number(self.typing(), text)) {
                let of_number = |key: &Key| rows.get(key).cloned().unwrap_or_default();
                rows_with_texts.entry(Key(number.into())).or_insert_with_key(of_number).extend_from_slice(found);
            }
        }
        rows_with_texts.values_mut().for_each(|rows| rows.sort_unstable());
        ColumnIndex { chunks: chunks(cells, area).cloned().collect(), dates: self.dates(), rows, rows_with_texts }
    }
}
