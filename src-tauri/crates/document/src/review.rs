//! Keeping and rejecting what agents and scripts changed.

use std::collections::BTreeMap;

use sidecell_formula::Area;
use sidecell_history::{Intent, Marks, StepId, StepKind};
use sidecell_workbook::{Control, SheetId};

use crate::{Committed, Document, DocumentError, commit::Change, error::Result};

impl Document {
    /// In the places of [`Self::workbook`].
    pub fn marks(&self) -> Marks {
        self.state.read().marks.clone()
    }

    pub fn keep_steps(&self, steps: &[StepId]) -> Result<()> {
        self.change_marks(|marks| marks.retain(|id| !steps.contains(&id)))
    }

    pub fn keep_cells(&self, sheet: SheetId, areas: &[Area]) -> Result<()> {
        self.change_marks(|marks| marks.keep_cells(sheet, areas))
    }

    fn change_marks(&self, change: impl FnOnce(&mut Marks)) -> Result<()> {
        let _writer = self.writer.lock();
        {
            let mut journal = self.journal.lock();
            journal.check_changeable()?;
            let mut marks = journal.marks.clone();
            change(&mut marks);
            journal.read(|log| log.store_kept(&journal.marks, &marks))?;
            journal.marks = marks;
        }
        self.refresh();
        Ok(())
    }

    /// Gives the marked cells within `areas` what they had before, as one step.
    pub fn reject_cells(&self, sheet: SheetId, areas: &[Area], control: &Control) -> Result<Committed> {
        let mut running = self.writer.lock();
        self.check_in_step()?;
        let mut cells: BTreeMap<StepId, Vec<_>> = BTreeMap::new();
        for (step, marks) in self.marks().iter() {
            for marked in areas.iter().flat_map(|area| marks.within(sheet, *area)) {
                cells.entry(step).or_default().push((sheet, marked));
            }
        }
        let (live, first) =
            (self.live(), *cells.keys().next().ok_or(DocumentError::NothingTo("reject in these cells"))?);
        let reverted = self.with_log(first, |log| log.revert_cells(&live.workbook, &cells, control))?;
        let mut marks = self.journal.lock().marks.clone();
        marks.keep_cells(sheet, areas);
        let label = format!("Reject changes in {}", areas.iter().copied().reduce(Area::bounding).unwrap_or_default());
        let change = Change::new(live.then(reverted.workbook, control)?, Vec::new(), Intent::user(label));
        let step = self.publish(&mut running, Change { kind: StepKind::Revert, marks: Some(marks), ..change })?;
        Ok(Committed { step, kept: reverted.kept })
    }
}
