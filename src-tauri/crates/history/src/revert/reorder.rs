//! Swapping two moves in time, so that an earlier one can be undone after later ones.

use sidecell_edit::Restructure;
use sidecell_formula::{Area, Axis, Shift, ShiftKind, Span};
use sidecell_workbook::{Sheet, Workbook};

use crate::StepId;

/// A shift or a rearrangement, and the step that made it.
#[derive(Clone, Debug)]
pub(super) struct Move {
    pub step: StepId,
    pub change: Restructure,
    pub beside: Beside,
}

/// What else lay in the rows of a sort.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Beside {
    Nothing,
    Apart,
    Touching,
}

impl Move {
    /// `None` for a renaming, which moves no cell. `workbook` is as it was right before or after.
    pub fn new(step: StepId, change: Restructure, workbook: &Workbook) -> Option<Self> {
        let beside = match (&change, workbook.sheet(change.sheet())) {
            (Restructure::Rename { .. }, _) => return None,
            (Restructure::Rearrange { area, .. }, Some(sheet)) if with_neighbours(sheet, *area) != *area => {
                Beside::Touching
            }
            (Restructure::Rearrange { area, .. }, Some(sheet)) => {
                let filled = sheet.cells.extent(Area::lines(Axis::Rows, area.rows()));
                if filled.is_none_or(|filled| area.covers(filled)) { Beside::Nothing } else { Beside::Apart }
            }
            _ => Beside::Nothing,
        };
        Some(Self { step, change, beside })
    }

    pub fn inverse(&self) -> Self {
        Self { change: self.change.inverse(), ..*self }
    }

    /// The move as it applies to `workbook`. A sort of a whole table takes along the columns that the table has
    /// gained there, or its rows would be torn apart.
    pub fn on(&self, workbook: &Workbook) -> Restructure {
        let mut change = self.change.clone();
        if let (Some(sheet), Restructure::Rearrange { area, .. }) = (workbook.sheet(change.sheet()), &mut change)
            && self.beside != Beside::Touching
        {
            *area = with_neighbours(sheet, *area);
        }
        change
    }

    /// The cells that it may move; `None` if it moves none.
    fn reach(&self) -> Option<Area> {
        match &self.change {
            Restructure::Shift { shift, .. } => {
                let moving = Span::new(shift.spans().first()?.first, shift.axis.whole().last);
                Some(Area::lines(shift.axis, moving).with(shift.axis.other(), shift.band))
            }
            Restructure::Rearrange { area, order, .. } => {
                (0..).zip(order).any(|(new, old)| new != *old).then_some(*area)
            }
            Restructure::Rename { .. } => None,
        }
    }
}

/// The area, widened over the filled columns that touch it.
fn with_neighbours(sheet: &Sheet, area: Area) -> Area {
    let filled = |column: &u32| sheet.cells.extent(area.with(Axis::Columns, Span::one(*column))).is_some();
    let Span { first, last } = area.columns();
    let first = (0..first).rev().take_while(filled).last().unwrap_or(first);
    let last = (last + 1..=Axis::Columns.whole().last).take_while(filled).last().unwrap_or(last);
    area.with(Axis::Columns, Span::new(first, last))
}

/// Given `own` and then `later`: the later moves as they would have been without `own`, and the moves that undo
/// `own` after them. The error is the later step with which that cannot be done.
pub(super) fn without(own: &[Move], later: &[Move]) -> Result<(Vec<Move>, Vec<Move>), StepId> {
    let (mut later, mut undoing) = (later.to_vec(), Vec::new());
    for own in own.iter().rev() {
        let mut back = own.inverse();
        for later in &mut later {
            (back, *later) = crossed(&back, later).ok_or(later.step)?;
        }
        undoing.push(back);
    }
    later.retain(|one| one.reach().is_some());
    undoing.retain(|one| one.reach().is_some());
    Ok((later, undoing))
}

/// Two moves from one state: `a` as it goes after `b`, and `b` as it goes after `a`. Both ways end alike.
fn crossed(a: &Move, b: &Move) -> Option<(Move, Move)> {
    let sheet = a.change.sheet();
    if sheet != b.change.sheet() || !a.reach().zip(b.reach()).is_some_and(|(a, b)| a.overlaps(b)) {
        return Some((a.clone(), b.clone()));
    }
    let shifted = |shift| Restructure::Shift { sheet, shift };
    let (first, second) = match (&a.change, &b.change) {
        (Restructure::Shift { shift: a, .. }, Restructure::Shift { shift: b, .. }) => {
            let (a, b) = crossed_shifts(a, b)?;
            (shifted(a), shifted(b))
        }
        (Restructure::Rearrange { area, order, .. }, Restructure::Shift { shift, .. }) => {
            let (area, order, shift) = crossed_sort(*area, order, a.beside, shift)?;
            (Restructure::Rearrange { sheet, area, order }, shifted(shift))
        }
        (Restructure::Shift { .. }, Restructure::Rearrange { .. }) => return crossed(b, a).map(|(b, a)| (a, b)),
        _ => return None,
    };
    Some((Move { change: first, ..*a }, Move { change: second, ..*b }))
}

fn with_spans(shift: &Shift, spans: impl IntoIterator<Item = Span>) -> Shift {
    Shift::new(shift.kind, shift.axis, spans).within(shift.band)
}

/// `shift` with its spans taken through `other`.
fn through(shift: &Shift, other: &Shift) -> Shift {
    with_spans(shift, shift.spans().iter().flat_map(|span| other.pieces(*span)))
}

fn crossed_shifts(a: &Shift, b: &Shift) -> Option<(Shift, Shift)> {
    if a.axis != b.axis || a.band != b.band {
        return match (a.is_whole_lines(), b.is_whole_lines()) {
            (true, true) => Some((a.clone(), b.clone())),
            (true, false) => Some((a.clone(), carried_whole(b, a)?)),
            (false, true) => Some((carried_whole(a, b)?, b.clone())),
            (false, false) => None,
        };
    }
    Some(match (a.kind, b.kind) {
        (ShiftKind::Delete, ShiftKind::Delete) => (through(a, b), through(b, a)),
        (ShiftKind::Delete, ShiftKind::Insert) => crossed_shifts(b, a).map(|(b, a)| (a, b))?,
        (ShiftKind::Insert, ShiftKind::Delete) => {
            let b = through(b, a);
            (through(a, &b), b)
        }
        (ShiftKind::Insert, ShiftKind::Insert) => {
            // At one place, `b`'s lines stay right before the line that they were put before.
            let (mut spans, mut inserted) = (Vec::new(), 0);
            for span in b.spans() {
                let first = a.index(span.first - inserted)? + inserted;
                spans.push(Span::new(first, first + span.count() - 1));
                inserted += span.count();
            }
            let b = with_spans(b, spans);
            (through(a, &b), b)
        }
    })
}

/// A shift of some cells, after a shift of whole lines that carries those cells in one piece.
fn carried_whole(cells: &Shift, lines: &Shift) -> Option<Shift> {
    let intact = |span: Span| match lines.pieces(span)[..] {
        [piece] if piece.count() == span.count() => Some(piece),
        _ => None,
    };
    if cells.axis != lines.axis {
        return Some(cells.clone().within(intact(cells.band)?));
    }
    let (start, last) = (cells.spans().first()?.first, lines.spans().last()?.last);
    let moved = lines.index(start)?;
    let all_before = if lines.kind == ShiftKind::Insert { last < moved } else { last < start };
    let spans = cells.spans().iter().map(|span| Span::new(span.first - start + moved, span.last - start + moved));
    all_before.then(|| with_spans(cells, spans))
}

fn crossed_sort(area: Area, order: &[u32], beside: Beside, shift: &Shift) -> Option<(Area, Vec<u32>, Shift)> {
    if !shift.band.covers(area.on(shift.axis.other())) {
        return None;
    }
    let moved = shift.area(area);
    let top = area.first.row.0;
    let sources = order.iter().map(|from| shift.index(top + from));
    if shift.axis == Axis::Columns {
        return Some((moved.unwrap_or(area), moved.map(|_| order.to_vec()).unwrap_or_default(), shift.clone()));
    }
    let new_top = moved.map_or(top, |moved| moved.first.row.0);
    if shift.kind == ShiftKind::Insert {
        // The new rows stay where they are, and the others are sorted around them.
        let mut new_order: Vec<u32> = (0..moved?.height()).collect();
        for (row, source) in area.rows().indexes().zip(sources) {
            new_order[(shift.index(row)? - new_top) as usize] = source? - new_top;
        }
        return Some((moved?, new_order, shift.clone()));
    }
    let gone: Vec<Span> = area
        .rows()
        .indexes()
        .zip(sources.clone())
        .filter(|(_, source)| source.is_none())
        .map(|(row, _)| Span::one(row))
        .collect();
    // The deleted rows are others after the sort, and whatever lies beside them would go in their place.
    if !gone.is_empty() && beside != Beside::Nothing && shift.band != area.columns() {
        return None;
    }
    let outside = shift.areas().flat_map(|deleted| deleted.without(Area::lines(Axis::Rows, area.rows())));
    let shift = with_spans(shift, outside.map(Area::rows).chain(gone));
    let new_order: Vec<u32> = sources.flatten().map(|row| row - new_top).collect();
    let rows = Span::new(new_top, new_top + (new_order.len() as u32).saturating_sub(1));
    Some((area.with(Axis::Rows, rows), new_order, shift))
}
