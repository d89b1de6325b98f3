//! Cut and paste: cells move, and whatever refers to them follows.

use sidecell_formula::{Area, Axis, Formula, Position, Reference, Scope, Span};
use sidecell_workbook::{Input, Line, Sheet, SheetId, objects::SparklineGroup};

use crate::{
    EditError, Transaction, editable, guard,
    paint::{change_lines, paint},
    paste::Clip,
    references::{Relocation, Rewriter, follow},
    rules::{self, Ruled},
    transaction::{Result, refuse},
    values::{put, remove},
};

struct Cut {
    sheets: [SheetId; 2],
    names: [String; 2],
    from: Area,
    to: Area,
    /// Whether a range follows when only its first or last line moves.
    stretches: bool,
}

impl Cut {
    /// For an area within the cut.
    fn moved(&self, area: Area) -> Area {
        let by = |axis| i64::from(self.to.first.on(axis)) - i64::from(self.from.first.on(axis));
        area.offset(by(Axis::Rows), by(Axis::Columns)).unwrap_or(area)
    }

    fn stretched(&self, area: Area) -> Option<Area> {
        let part = area.intersection(self.from).filter(|_| self.stretches && self.sheets[0] == self.sheets[1])?;
        let moved = self.moved(part);
        let is_along = |axis: &Axis| [part, moved].iter().all(|end| end.on(axis.other()) == area.on(axis.other()));
        let axis =
            [Axis::Rows, Axis::Columns].into_iter().find(is_along).filter(|axis| area.on(*axis) != axis.whole())?;
        let (all, part, moved) = (area.on(axis), part.on(axis), moved.on(axis));
        if part.last == all.last && moved.last >= part.first {
            Some(area.with(axis, Span::new(all.first, moved.last)))
        } else if part.first == all.first && moved.first <= part.last {
            Some(area.with(axis, Span::new(moved.first, all.last)))
        } else {
            None
        }
    }

    /// For a reference in a formula that itself moves.
    fn carried(&self, reference: &mut Reference) {
        if self.sheets[0] == self.sheets[1] || reference.scope != Scope::default() {
            return self.reference(reference, Some(&self.names[0]));
        }
        reference.scope = Scope::of_sheet(&self.names[0]);
        self.reference(reference, None);
        if reference.is_on(&self.names[1], None) {
            reference.scope = Scope::default();
        }
    }

    /// Moves the sparklines of the cut. Those that go to another sheet are taken out of their groups, and returned.
    fn take_sparklines(&self, sheet: &mut Sheet) -> Vec<SparklineGroup> {
        let mut taken = Vec::new();
        if !sheet.objects.sparklines.iter().flat_map(|group| &group.sparklines).any(|(at, _)| self.from.contains(*at)) {
            return taken;
        }
        sheet.objects.sparklines.retain_mut(|group| {
            let mut moving: Vec<_> = group.sparklines.extract_if(.., |(at, _)| self.from.contains(*at)).collect();
            moving.iter_mut().for_each(|(at, _)| *at = self.moved((*at).into()).first);
            if self.sheets[0] == self.sheets[1] {
                group.sparklines.append(&mut moving);
            } else if !moving.is_empty() {
                taken.push(SparklineGroup { sparklines: moving, ..group.clone() });
            }
            !group.sparklines.is_empty()
        });
        taken
    }

    fn carry_rule<T: Ruled>(&self, mut rule: T) -> T {
        let (areas, to): (Vec<Area>, _) =
            (rule.areas().iter().map(|area| self.moved(*area)).collect(), self.moved(rule.anchor().into()));
        let carry =
            |formula: Formula, from| formula.rewrite(from, to.first, |one| self.carried(one)).unwrap_or(formula);
        rules::place(&mut rule, areas, carry);
        rule
    }
}

impl Relocation for Cut {
    fn reference(&self, reference: &mut Reference, home: Option<&str>) {
        let Some(area) = reference.area() else { return };
        let on_source = reference.is_on(&self.names[0], home);
        if on_source && self.from.covers(area) {
            reference.set_area(Some(self.moved(area)));
            if self.sheets[0] != self.sheets[1] {
                reference.scope = Scope::of_sheet(&self.names[1]);
            }
        } else if let Some(area) = self.stretched(area).filter(|_| on_source) {
            reference.set_area(Some(area));
        } else if self.to.covers(area) && reference.is_on(&self.names[1], home) {
            reference.set_area(None);
        }
    }
}

impl Transaction {
    pub(crate) fn cut_and_paste(&mut self, sheet: SheetId, from: Area, to_sheet: SheetId, to: Position) -> Result {
        let to = Area::sized(to, from.height(), from.width()).ok_or(EditError::OutsideSheet)?;
        if (sheet, from) != (to_sheet, to) {
            self.move_cells(sheet, from, to_sheet, to, true)?;
            self.written(to_sheet, to)?;
            self.sync_headers(sheet, from)?;
        }
        Ok(to.into())
    }

    /// Leaves the headers of tables to the caller.
    pub(crate) fn move_cells(
        &mut self,
        id: SheetId,
        from: Area,
        to_id: SheetId,
        to: Area,
        stretches: bool,
    ) -> Result<()> {
        self.check_cut(id, from, to_id, to)?;
        let old = self.workbook.clone();
        let source = old.sheet(id).ok_or(EditError::NoSheet)?;
        let names = [source.name.clone(), self.sheet(to_id)?.name.clone()];
        let cut = Cut { sheets: [id, to_id], names, from, to, stretches };

        let default = (*old.objects.default_style).clone();
        let sheet = self.sheet_mut(id)?;
        paint(sheet, &default, from, &default);
        vacate(sheet, from);
        let tables = remove(&mut sheet.objects.tables, |table| from.covers(table.area));
        let filter = sheet.objects.filter.take_if(|filter| from.covers(filter.area));
        self.drop_tables_within(to_id, to)?;
        vacate(self.sheet_mut(to_id)?, to);
        follow(self.inputs_mut(), &cut);
        let sparklines = cut.take_sparklines(self.sheet_mut(id)?);
        self.lay_cell_styles(to_id, to, Clip::new(&old, id, from)?)?;

        let (sheet, mut rewriter) = (self.sheet_mut(to_id)?, Rewriter::default());
        for (at, input) in source.cells.inputs(from) {
            let place = cut.moved(at.into()).first;
            let rewritten =
                source.cells.formula(at).and_then(|own| rewriter.rewrite(own, at, place, |one| cut.carried(one)));
            put(sheet, place, rewritten.map_or(input, Input::Formula));
        }
        let (objects, theirs) = (&mut sheet.objects, &source.objects);
        for mut table in tables {
            table.area = cut.moved(table.area);
            table.filter.iter_mut().for_each(|filter| filter.area = cut.moved(filter.area));
            if objects.tables.iter().any(|other| other.area.overlaps(table.area)) {
                return refuse("That would put one table over another. Choose a free place.");
            }
            objects.tables.push(table);
        }
        if let Some(mut filter) = filter.filter(|_| objects.filter.is_none()) {
            filter.area = cut.moved(filter.area);
            *objects.filter = Some(filter);
        }
        for merge in guard::merges_in(source, from).map(|merge| cut.moved(merge)) {
            if !objects.tables.iter().any(|table| table.area.overlaps(merge)) {
                objects.merges.push(merge);
            }
        }
        for mut note in theirs.notes.iter().filter(|note| from.contains(note.at)).cloned() {
            note.at = cut.moved(note.at.into()).first;
            objects.notes.push(note);
        }
        for mut link in theirs.hyperlinks.iter().filter(|link| from.covers(link.area)).cloned() {
            link.area = cut.moved(link.area);
            objects.hyperlinks.push(link);
        }
        for rule in rules::within(&theirs.conditional_formats, from) {
            rules::add(&mut objects.conditional_formats, cut.carry_rule(rule));
        }
        for rule in rules::within(&theirs.validations, from) {
            rules::add(&mut objects.validations, cut.carry_rule(rule));
        }
        if !sparklines.is_empty() {
            objects.sparklines.extend(sparklines);
        }
        for axis in [Axis::Rows, Axis::Columns].into_iter().filter(|axis| from == Area::lines(*axis, from.on(*axis))) {
            for (span, line) in source.lines(axis).cover(from.on(axis)) {
                let (span, line) = (cut.moved(from.with(axis, span)).on(axis), line.cloned().unwrap_or_default());
                change_lines(sheet, axis, span, |own| *own = Line { style: own.style.take(), ..line.clone() });
            }
        }
        Ok(())
    }

    fn check_cut(&self, id: SheetId, from: Area, to_id: SheetId, to: Area) -> Result<()> {
        editable(&self.workbook, id, from)?;
        guard::whole_merges(guard::unprotected(&self.workbook, id)?, from)?;
        let target = guard::unprotected(&self.workbook, to_id)?;
        let is_cut_through = |area: &Area| !(to.covers(*area) || (id == to_id && from.covers(*area)));
        if let Some(array) = guard::fixed_arrays(target, to).find(is_cut_through) {
            return Err(EditError::PartOfArray(array));
        }
        if let Some(merge) = guard::merges_in(target, to).find(is_cut_through) {
            return Err(EditError::PartOfMerge(merge));
        }
        let pivots = [(self.sheet(id)?, from), (target, to)]
            .map(|(sheet, area)| sheet.objects.pivots.iter().find(|pivot| pivot.area.overlaps(area)));
        match pivots.into_iter().flatten().next() {
            Some(pivot) => refuse(format!(
                "The pivot table {} ({}) is in the way; only Excel can move it.",
                pivot.name, pivot.area
            )),
            None => Ok(()),
        }
    }
}

/// Removes all but the styles.
fn vacate(sheet: &mut Sheet, area: Area) {
    sheet.cells.clear(area);
    remove(&mut sheet.objects.merges, |merge| merge.overlaps(area));
    remove(&mut sheet.objects.notes, |note| area.contains(note.at));
    remove(&mut sheet.objects.hyperlinks, |link| area.covers(link.area));
    rules::subtract(&mut sheet.objects.conditional_formats, area);
    rules::subtract(&mut sheet.objects.validations, area);
}

#[cfg(test)]
mod tests {
    use sidecell_workbook::{Control, Workbook, objects::FormulaText};

    use super::*;

    #[test]
    fn a_sparkline_goes_to_another_sheet_with_its_cell_and_follows_its_data() {
        let mut workbook = Workbook::default();
        let [from, to] = ["One", "Two"].map(|name| workbook.add_sheet(name).unwrap());
        let line = |at: &str, data: &str| (at.parse().unwrap(), FormulaText(data.into()));
        let group =
            SparklineGroup { sparklines: vec![line("C1", "One!A1:B1"), line("C2", "One!A2:B2")], ..Default::default() };
        workbook.sheet_mut(from).unwrap().objects.sparklines.push(group);
        let mut edit = Transaction::new(workbook, Default::default(), Control::default());
        edit.cut_and_paste(from, "A2:C2".parse().unwrap(), to, "A5".parse().unwrap()).unwrap();
        let left = [from, to].map(|id| edit.inputs().sheet(id).unwrap().objects.sparklines[0].sparklines.clone());
        assert_eq!(left, [[line("C1", "One!A1:B1")], [line("C5", "Two!A5:B5")]]);
    }
}
