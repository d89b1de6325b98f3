//! Values that stretch over many rows or columns, such as a style or a width.

use sidecell_formula::{Shift, Span};

use crate::Shared;

/// Disjoint spans in order, each with a value. Equal neighbours are joined.
#[derive(Clone, Debug)]
pub struct Runs<T>(Shared<Vec<(Span, T)>>);

impl<T> Default for Runs<T> {
    fn default() -> Self {
        Self(Shared::default())
    }
}

/// Stricter than `==`: two styles that look alike stay apart if the file keeps them apart.
pub trait Identical: Clone + PartialEq {
    fn is_identical(&self, other: &Self) -> bool;
}

impl<T: Identical> Runs<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A quick "equal" that may say no.
    pub fn is_same(&self, other: &Self) -> bool {
        self.0.is_same(&other.0)
    }

    pub fn get(&self, index: u32) -> Option<&T> {
        self.within(Span::one(index)).next().map(|(_, value)| value)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Span, &T)> {
        self.0.iter().map(|(span, value)| (*span, value))
    }

    /// The runs, cut to `span`.
    pub fn within(&self, span: Span) -> impl Iterator<Item = (Span, &T)> {
        let start = self.0.partition_point(|(run, _)| run.last < span.first);
        self.0[start..].iter().map_while(move |(run, value)| Some((run.intersection(span)?, value)))
    }

    /// All of `span` in pieces, the gaps between runs too.
    pub fn cover(&self, span: Span) -> Vec<(Span, Option<&T>)> {
        let (mut pieces, mut next) = (Vec::new(), span.first);
        for (run, value) in self.within(span) {
            if next < run.first {
                pieces.push((Span::new(next, run.first - 1), None));
            }
            pieces.push((run, Some(value)));
            next = run.last + 1;
        }
        if next <= span.last {
            pieces.push((Span::new(next, span.last), None));
        }
        pieces
    }

    /// Quickest in ascending order.
    pub fn set(&mut self, span: Span, value: Option<T>) {
        if self.0.last().is_none_or(|(last, _)| last.last < span.first) {
            if let Some(value) = value {
                push(&mut self.0, span, value);
            }
        } else {
            self.replace(span, value.map(|value| (span, value)));
        }
    }

    /// Gives each piece of `span`, gaps too, a new value.
    pub fn update(&mut self, span: Span, mut change: impl FnMut(Option<&T>) -> Option<T>) {
        let pieces: Vec<_> =
            self.cover(span).into_iter().filter_map(|(piece, old)| Some((piece, change(old)?))).collect();
        self.replace(span, pieces);
    }

    /// Puts `runs`, which are in order and inside `span`, in place of all that `span` held.
    pub fn replace(&mut self, span: Span, runs: impl IntoIterator<Item = (Span, T)>) {
        let start = self.0.partition_point(|(run, _)| run.last + 1 < span.first);
        let end = self.0.partition_point(|(run, _)| run.first <= span.last + 1);
        let mut new = Vec::new();
        if let Some((run, value)) = self.0[start..end].first().filter(|(run, _)| run.first < span.first) {
            new.push((Span::new(run.first, span.first - 1), value.clone()));
        }
        for (run, value) in runs {
            push(&mut new, run, value);
        }
        if let Some((run, value)) = self.0[start..end].last().filter(|(run, _)| run.last > span.last) {
            push(&mut new, Span::new(span.last + 1, run.last), value.clone());
        }
        self.0.splice(start..end, new);
    }

    /// Where the two differ, with the value of each.
    pub fn differences<'a>(&'a self, other: &'a Self) -> Vec<(Span, Option<&'a T>, Option<&'a T>)> {
        let last = [self, other].iter().filter_map(|runs| runs.0.last()).map(|(span, _)| span.last).max();
        let Some(last) = last.filter(|_| !self.is_same(other)) else { return Vec::new() };
        let mut found = Vec::new();
        for (span, ours) in self.cover(Span::new(0, last)) {
            let theirs = other.cover(span).into_iter().filter(|(_, theirs)| *theirs != ours);
            found.extend(theirs.map(|(piece, theirs)| (piece, ours, theirs)));
        }
        found
    }

    /// Inserted lines get no value.
    pub fn shift(&mut self, shift: &Shift) {
        if self.is_empty() {
            return;
        }
        let mut new = Vec::new();
        for (run, value) in self.iter() {
            for piece in shift.pieces(run) {
                push(&mut new, piece, value.clone());
            }
        }
        self.0 = new.into();
    }

    /// Line `i` of `span` gets what its line `order[i]` had.
    pub fn rearrange(&mut self, span: Span, order: &[u32]) {
        if self.cover(span).len() > 1 {
            let old = self.clone();
            let moved = |(line, from): (u32, &u32)| Some((Span::one(line), old.get(span.first + from)?.clone()));
            self.replace(span, span.indexes().zip(order).filter_map(moved));
        }
    }
}

impl<T: Identical> PartialEq for Runs<T> {
    fn eq(&self, other: &Self) -> bool {
        self.differences(other).is_empty()
    }
}

fn push<T: Identical>(runs: &mut Vec<(Span, T)>, span: Span, value: T) {
    match runs.last_mut() {
        Some((last, held)) if last.last + 1 == span.first && held.is_identical(&value) => last.last = span.last,
        _ => runs.push((span, value)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Identical for u8 {
        fn is_identical(&self, other: &Self) -> bool {
            self == other
        }
    }

    #[test]
    fn agrees_with_a_plain_list() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut runs, mut list) = (Runs::<u8>::default(), [None; 30]);
        for _ in 0..2000 {
            let span = Span::new(random.u32(0..30), random.u32(0..30));
            let value = random.bool().then(|| random.u8(0..3));
            runs.set(span, value);
            list[span.first as usize..=span.last as usize].fill(value);
            assert_eq!((0..30).map(|index| runs.get(index).copied()).collect::<Vec<_>>(), list);
            assert_eq!(runs.iter().count(), list.chunk_by(|a, b| a == b).filter(|run| run[0].is_some()).count());
        }
    }
}
