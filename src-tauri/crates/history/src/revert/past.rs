//! The stretch of history that a revert looks back over.

use std::collections::BTreeMap;

use sidecell_edit::{Restructure, difference::Direction, restructure};
use sidecell_workbook::{Control, Workbook};

use super::reorder::{Move, without};
use crate::{Log, Record, StepId, error::Result, step::taken_back};

struct PastStep {
    id: StepId,
    reverts: Vec<StepId>,
    moves: Vec<Move>,
}

/// The workbook around one step.
pub(super) struct Around {
    pub before: Workbook,
    /// `before`, with the step's moves made.
    pub aligned: Workbook,
    pub after: Workbook,
    pub moves: Vec<Move>,
}

pub(super) struct Past {
    /// Oldest first.
    steps: Vec<PastStep>,
    pub around: BTreeMap<StepId, Around>,
}

impl Past {
    /// Walks back to the oldest of `targets`. The inner error is a later step that replaced the whole file.
    pub fn of(
        log: &Log,
        live: &Workbook,
        targets: &[StepId],
        control: &Control,
    ) -> Result<std::result::Result<Self, StepId>> {
        let start = targets.iter().min().copied().unwrap_or_default().before();
        let mut reverts: BTreeMap<_, _> = log.reverts_after(start)?.into_iter().collect();
        let (mut past, mut workbook) = (Self { steps: Vec::new(), around: BTreeMap::new() }, live.clone());
        let ids = log.ids_after(start)?;
        for (done, id) in ids.iter().copied().rev().enumerate() {
            control.check()?;
            control.report("Going back", done, ids.len());
            let Record::Edit { structure, lost, changes } = log.step_record(id)? else { return Ok(Err(id)) };
            let after = targets.contains(&id).then(|| workbook.clone());
            changes.apply(&mut workbook, Direction::Backward);
            let aligned = after.is_some().then(|| workbook.clone());
            let mut moves = Vec::new();
            for change in structure.into_iter().rev() {
                restructure(&mut workbook, &change.inverse());
                moves.extend(Move::new(id, change, &workbook));
            }
            moves.reverse();
            lost.apply(&mut workbook, Direction::Backward);
            if let Some((after, aligned)) = after.zip(aligned) {
                past.around.insert(id, Around { before: workbook.clone(), aligned, after, moves: moves.clone() });
            }
            past.steps.push(PastStep { id, reverts: reverts.remove(&id).unwrap_or_default(), moves });
        }
        past.steps.reverse();
        Ok(Ok(past))
    }

    /// Notes that `target` has just been taken back by these moves, on the way to taking back an earlier step.
    pub fn note_revert(&mut self, target: StepId, moves: Vec<Move>) {
        let id = StepId(self.steps.last().map_or(0, |last| last.id.0) + 1);
        let moves = moves.into_iter().map(|one| Move { step: id, ..one }).collect();
        self.steps.push(PastStep { id, reverts: vec![target], moves });
    }

    /// How cells have moved since `step`. A move and its undoing cancel, so that a row that was deleted and brought
    /// back is still the same row.
    pub fn moves_since(&self, step: StepId) -> Vec<Move> {
        let later = &self.steps[self.steps.partition_point(|past| past.id <= step)..];
        let gone = taken_back(later.iter().rev().map(|past| (past.id, past.reverts.as_slice())));
        let mut path: Vec<Move> = Vec::new();
        for past in later {
            let mut own = past.moves.as_slice();
            for target in past.reverts.iter().filter(|_| !gone.contains(&past.id)) {
                let (start, end) =
                    (path.partition_point(|one| one.step < *target), path.partition_point(|one| one.step <= *target));
                let Ok((rest, undoing)) = without(&path[start..end], &path[end..]) else { break };
                let Some(left) = after_prefix(own, &undoing) else { break };
                path.splice(start.., rest);
                own = left;
            }
            path.extend_from_slice(own);
        }
        path
    }
}

fn after_prefix<'a>(moves: &'a [Move], prefix: &[Move]) -> Option<&'a [Move]> {
    let (start, rest) = moves.split_at_checked(prefix.len())?;
    start.iter().zip(prefix).all(|(a, b)| a.change == b.change).then_some(rest)
}

/// The workbook after `moves`.
pub(super) fn moved(workbook: &Workbook, moves: &[Move]) -> Workbook {
    let mut workbook = workbook.clone();
    for one in moves {
        let change: Restructure = one.on(&workbook);
        restructure(&mut workbook, &change);
    }
    workbook
}
