//! Taking back an earlier step and keeping the later ones.
//!
//! The workbooks from before and after the step are brought to today's places, by making the later moves on them.
//! What then differs between the two is the step, and that is merged into the live workbook.

mod past;
mod reorder;
mod sheets;
mod soundness;

use std::collections::{BTreeMap, BTreeSet};

use past::{Around, Past, moved};
use reorder::{Move, without};
use sidecell_edit::{
    Restructure,
    difference::{Changes, Merging, merge},
    restructure,
};
use sidecell_formula::Area;
use sidecell_workbook::{Control, SheetId, Workbook};
pub use soundness::later_work_lost;

use crate::{HistoryError, Log, Place, Refusal, StepId, StepKind, error::Result};

pub struct Reverted {
    /// Not yet recalculated.
    pub workbook: Workbook,
    pub structure: Vec<Restructure>,
    /// Newest first.
    pub steps: Vec<StepId>,
    /// What was changed since, and stays as it is.
    pub kept: Vec<Place>,
}

fn refusal(step: StepId, reason: impl Into<String>) -> Refusal {
    Refusal { step, reason: reason.into(), can_force: false, earlier_version: step.before() }
}

impl Log {
    /// Takes back those of `steps` that still stand, as one. With `force`, what was changed since goes back too.
    pub fn revert(&self, live: &Workbook, steps: &[StepId], force: bool, control: &Control) -> Result<Reverted> {
        let steps = self.standing(steps)?;
        let earlier_version = steps.last().copied().unwrap_or_default().before();
        let mut past = self.past(live, &steps, control)?;
        let mut reverted =
            Reverted { workbook: live.clone(), structure: Vec::new(), steps: steps.clone(), kept: Vec::new() };
        for step in steps {
            let around = past.around.remove(&step).ok_or(HistoryError::NoSuchStep(step))?;
            let undoing = reverted.take_back(step, &around, &past.moves_since(step), force);
            past.note_revert(
                step,
                undoing.map_err(|refusal| HistoryError::Refused(Refusal { earlier_version, ..refusal }))?,
            );
        }
        Ok(reverted)
    }

    /// Takes back what each step did to some cells only, given in today's places. Nothing moves.
    pub fn revert_cells(
        &self,
        live: &Workbook,
        cells: &BTreeMap<StepId, Vec<(SheetId, Area)>>,
        control: &Control,
    ) -> Result<Reverted> {
        let past = self.past(live, &cells.keys().copied().collect::<Vec<_>>(), control)?;
        let mut reverted =
            Reverted { workbook: live.clone(), structure: Vec::new(), steps: Vec::new(), kept: Vec::new() };
        for (step, around) in past.around.iter().rev() {
            let later = past.moves_since(*step);
            let [mut base, mut theirs] = [&around.after, &around.aligned].map(|workbook| moved(workbook, &later));
            // On a sheet that the step added, the cells were empty.
            for added in base.sheets.iter().filter(|sheet| around.aligned.sheet(sheet.id).is_none()) {
                theirs
                    .sheets
                    .push(sidecell_workbook::Sheet::new(added.id, format!("\u{2063}\u{2063}{}", added.id.0)).into());
            }
            sheets::line_up(&mut base, &mut theirs, &reverted.workbook);
            let merged = merge(
                &base,
                &theirs,
                &reverted.workbook,
                Merging { force: false, only: cells.get(step).map(Vec::as_slice) },
            );
            reverted.kept.extend(Place::of_conflicts(&merged.workbook, &merged.conflicts));
            let missing_sheet = theirs.sheets.iter().any(|sheet| merged.workbook.sheet(sheet.id).is_none());
            let fault = soundness::fault(&merged.workbook, [&reverted.workbook, &reverted.workbook]);
            if let Some(reason) = fault
                .or(missing_sheet
                    .then(|| "it deleted a sheet that these cells may need. Reject the whole step.".into()))
            {
                return Err(HistoryError::Refused(refusal(*step, reason)));
            }
            reverted.workbook = merged.workbook;
        }
        Ok(reverted)
    }

    fn past(&self, live: &Workbook, steps: &[StepId], control: &Control) -> Result<Past> {
        Past::of(self, live, steps, control)?.or_else(|replacing| {
            let who = match self.step(replacing)?.kind {
                StepKind::Outside => "another program saved the file",
                _ => "the whole workbook was replaced",
            };
            let oldest = steps.iter().min().copied().unwrap_or_default();
            Err(HistoryError::Refused(refusal(
                oldest,
                format!("{who} in step {replacing}, so its cells cannot be found for sure."),
            )))
        })
    }

    /// Those of `steps` whose effect is still there, newest first.
    fn standing(&self, steps: &[StepId]) -> Result<Vec<StepId>> {
        steps.iter().try_for_each(|id| self.step(*id).map(drop))?;
        let reverts: BTreeMap<_, _> = self.reverts_after(StepId(0))?.into_iter().collect();
        let gone = self.taken_back(StepId(0))?;
        let targets = |id: &StepId| reverts.get(id).into_iter().flatten();
        // A redo stands for the step that it made again, so it stands only while that one does.
        let stands = |id: &StepId| {
            let mut open = vec![*id];
            while let Some(id) = open.pop() {
                if gone.contains(&id) {
                    return false;
                }
                let own: BTreeSet<_> = targets(&id).collect();
                open.extend(own.iter().flat_map(|target| targets(target)).filter(|again| !own.contains(again)));
            }
            true
        };
        let mut standing: Vec<StepId> = steps.iter().copied().filter(stands).collect();
        standing.sort_unstable_by(|a, b| b.cmp(a));
        standing.dedup();
        let first = steps.first().copied().unwrap_or_default();
        if standing.is_empty() {
            Err(HistoryError::Refused(refusal(first, "it has been taken back already.")))
        } else {
            Ok(standing)
        }
    }
}

impl Reverted {
    /// Returns the moves that it made.
    fn take_back(
        &mut self,
        step: StepId,
        around: &Around,
        later: &[Move],
        force: bool,
    ) -> std::result::Result<Vec<Move>, Refusal> {
        let (later_without, mut undoing) = without(&around.moves, later).map_err(|blocking| {
            refusal(
                step,
                format!("step {blocking} moved the same cells again, so their earlier places are no longer known."),
            )
        })?;
        let (mut base, mut theirs) = (moved(&around.after, later), moved(&around.before, &later_without));
        sheets::line_up(&mut base, &mut theirs, &self.workbook);
        let mut ours = self.workbook.clone();
        for one in &mut undoing {
            one.change = one.on(&ours);
            restructure(&mut ours, &one.change);
        }
        let moves: Vec<Restructure> = undoing.iter().map(|one| one.change.clone()).collect();
        let lost = if force { Vec::new() } else { later_work_lost(&base, &self.workbook, &moves) };
        if !lost.is_empty() {
            let places: Vec<_> = lost.iter().map(|place| place.text.as_str()).collect();
            let reason = format!("later work rests on the cells that it inserted: {}.", places.join(", "));
            return Err(Refusal { can_force: true, ..refusal(step, reason) });
        }
        moves.iter().for_each(|change| restructure(&mut base, change));
        let mut merged = merge(&base, &theirs, &ours, Merging { force, only: None });
        if let Some(reason) = soundness::fault(&merged.workbook, [&ours, &theirs]) {
            return Err(refusal(step, reason));
        }
        let (renames, names_kept) = sheets::name_back(&mut merged.workbook, &around.before, &around.after, force);
        merged.conflicts.extend(names_kept);
        self.kept.extend(Place::of_conflicts(&merged.workbook, &merged.conflicts));
        self.kept.extend(deleted_since(around, later, &self.workbook));
        self.structure.extend(moves.into_iter().chain(renames));
        self.workbook = merged.workbook;
        Ok(undoing)
    }
}

/// Names the cells of the step that have since been deleted with their row, column or sheet.
fn deleted_since(around: &Around, later: &[Move], live: &Workbook) -> Option<Place> {
    let count = |areas: &[Area]| areas.iter().map(|area| area.cell_count()).sum::<u64>();
    let mut deleted = 0;
    for changes in Changes::between(&around.aligned, &around.after)
        .sheets
        .iter()
        .filter(|changes| around.after.sheet(changes.sheet).is_some())
    {
        let areas = changes.cell_areas();
        let all = count(&areas);
        let left = later.iter().fold(areas, |areas, one| one.change.carry(changes.sheet, areas));
        deleted += all - live.sheet(changes.sheet).map_or(0, |_| count(&left));
    }
    (deleted > 0)
        .then(|| Place { text: format!("{deleted} of its cells, which were deleted since"), ..Place::default() })
}
