//! Formulas that need their own results.
//!
//! This is Tarjan's search for strongly connected components, on the reads that calculation really makes. A
//! formula that read an unfinished one stays unfinished itself, until the earliest of its cycle is done.

use rustc_hash::FxHashMap;
use sidecell_formula::Position;
use sidecell_workbook::{SheetId, Stopped, Value, objects::Iteration};

use super::{Cycle, run::Run};
use crate::evaluation::{CellSet, Operand, Range};

/// An iteration may lead into cells not calculated yet, and those into another cycle.
const MAX_NESTING: u32 = 16;

/// The unfinished formulas, in the order in which they began.
#[derive(Default)]
pub struct Visits {
    stack: Vec<Visit>,
    places: FxHashMap<(SheetId, Position), usize>,
}

struct Visit {
    own: Range,
    /// The earliest visit that it leads to, and the one that it reads to get there.
    earliest: usize,
    reads: usize,
}

impl Visits {
    pub fn enter(&mut self, own: Range, visiting: &mut CellSet) -> usize {
        *self.places.entry((own.sheet, own.area.first)).or_insert_with(|| {
            let place = self.stack.len();
            self.stack.push(Visit { own, earliest: place, reads: place });
            visiting.insert(own);
            place
        })
    }

    fn place(&self, cell: Range) -> Option<usize> {
        let known = self.places.get(&(cell.sheet, cell.area.first)).copied();
        known.or_else(|| self.stack.iter().rposition(|visit| visit.own.overlaps(cell)))
    }

    /// Ends the visits from `place` on.
    fn leave(&mut self, place: usize, visiting: &mut CellSet) {
        for visit in self.stack.drain(place..) {
            self.places.remove(&(visit.own.sheet, visit.own.area.first));
            visiting.remove(visit.own);
        }
    }

    /// A loop among the visits from `start` on.
    fn cycle(&self, start: usize) -> Cycle {
        let (mut seen, mut path, mut place) = (FxHashMap::default(), Vec::new(), start);
        while !seen.contains_key(&place) {
            seen.insert(place, path.len());
            let visit = &self.stack[place];
            path.push((visit.own.sheet, visit.own.area.first));
            place = visit.reads;
        }
        path.drain(..seen[&place]);
        let first = (0..path.len()).min_by_key(|index| path[*index]).unwrap_or(0);
        path.rotate_left(first);
        Cycle { path }
    }
}

impl Run {
    /// Deals with the result of a formula that waits for nothing more.
    #[inline]
    pub(super) fn conclude(&mut self, own: Range, result: Option<Operand>) -> Result<(), Stopped> {
        let is_top = self.visits.stack.last().is_some_and(|visit| visit.own == own);
        if self.pass.loops.get_mut().is_empty()
            && (is_top || !self.visits.places.contains_key(&(own.sheet, own.area.first)))
        {
            if is_top {
                self.visits.leave(self.visits.stack.len() - 1, &mut self.pass.visiting);
            }
            result.into_iter().for_each(|result| self.store(own, &result));
            return Ok(());
        }
        self.conclude_in_cycle(own, result)
    }

    fn conclude_in_cycle(&mut self, own: Range, result: Option<Operand>) -> Result<(), Stopped> {
        let place = self.visits.enter(own, &mut self.pass.visiting);
        let (loops, visits) = (self.pass.loops.take(), &self.visits);
        let read = loops.iter().flat_map(|range| self.pass.visiting.within(*range));
        let cells = read.flat_map(|range| range.area.positions().map(move |at| Range::cell(range.sheet, at)));
        let mut lead = (usize::MAX, place);
        for other in cells.filter_map(|cell| visits.place(cell)) {
            lead = lead.min((visits.stack[other].earliest, other));
            if lead.0 == 0 {
                break;
            }
        }
        self.visits.stack[place] = Visit { own, earliest: lead.0.min(place), reads: lead.1 };
        let iteration = self.workbook.objects.calculation.iteration;
        if let Some(result) = result.filter(|_| iteration.is_some()) {
            self.store(own, &result);
        }
        if lead.0 < place {
            return Ok(());
        }
        let mut members: Vec<Range> = self.visits.stack[place..].iter().map(|visit| visit.own).collect();
        members.sort_by_key(|own| (self.pass.sheet_index(own.sheet), own.area.first));
        if let Some(iteration) = iteration {
            self.iterate(&members, iteration)?;
        } else {
            let cycle = self.visits.cycle(place);
            self.engine.cycles.push(cycle);
            members.iter().for_each(|own| self.store_zeros(*own));
        }
        self.visits.leave(place.min(self.visits.stack.len()), &mut self.pass.visiting);
        Ok(())
    }

    /// The search has calculated each member once already.
    fn iterate(&mut self, members: &[Range], iteration: Iteration) -> Result<(), Stopped> {
        for _ in 1..iteration.count.min(32_767) {
            let mut has_settled = true;
            for own in members {
                self.pass.control.check()?;
                let Some(result) = self.compute_now(*own)? else { continue };
                let before = self.workbook.value(own.sheet, own.area.first).clone();
                self.store(*own, &result);
                has_settled &= match (&before, self.workbook.value(own.sheet, own.area.first)) {
                    (Value::Number(before), Value::Number(after)) => (before - after).abs() < iteration.delta,
                    (before, after) => before == after,
                };
            }
            if has_settled {
                break;
            }
        }
        self.pass.loops.get_mut().clear();
        Ok(())
    }

    fn compute_now(&mut self, own: Range) -> Result<Option<Operand>, Stopped> {
        loop {
            let (result, needs) = (self.compute(own)?, self.pass.needs.take());
            if needs.is_empty() || self.nesting >= MAX_NESTING {
                return Ok(result.filter(|_| needs.is_empty()));
            }
            self.nesting += 1;
            needs.into_iter().try_for_each(|range| self.settle(range))?;
            self.nesting -= 1;
        }
    }
}
