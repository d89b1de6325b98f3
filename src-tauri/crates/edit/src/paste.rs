//! Copying cells with their formats, from this workbook or another.

use sidecell_formula::{Area, Axis, Formula, FormulaKind, Position, Span};
use sidecell_workbook::{
    Input, Shared, Sheet, SheetId, StyleRef, Workbook,
    objects::{Hyperlink, Note},
};

use crate::{
    EditError, Pasting, Transaction, editable,
    filter::filtered_rows,
    foreign::Foreign,
    guard,
    layout::column_width,
    paint::{self, change_lines, paint, restyle, styled_lines, worn},
    references::read,
    rules::{self, Ruled},
    transaction::{Result, without, worksheet},
    values::{clear_under_merges, put, remove},
};

/// Cells as they were when they were copied.
#[derive(Clone, Copy)]
pub struct Clip<'a> {
    workbook: &'a Workbook,
    sheet: &'a Sheet,
    area: Area,
}

impl<'a> Clip<'a> {
    pub fn new(workbook: &'a Workbook, sheet: SheetId, area: Area) -> Result<Self> {
        Ok(Self { workbook, sheet: worksheet(workbook, sheet)?, area })
    }
}

#[derive(Clone, Copy)]
pub struct PasteOptions {
    pub what: Pasting,
    pub transposed: bool,
    pub skip_blanks: bool,
}

impl From<Pasting> for PasteOptions {
    fn from(what: Pasting) -> Self {
        Self { what, transposed: false, skip_blanks: false }
    }
}

/// Lays copies of an area over a target, side by side, from the target's first cell.
#[derive(Clone, Copy)]
struct Tiling {
    from: Area,
    to: Area,
    transposed: bool,
}

impl Tiling {
    /// Where a part of the source lands, in each tile. With `join`, tiles that touch are one area.
    fn places(self, part: Area, join: bool) -> impl Iterator<Item = Area> {
        let along = move |axis: Axis| {
            let source = if self.transposed { axis.other() } else { axis };
            let (from, part, to) = (self.from.on(source), part.on(source), self.to.on(axis));
            let (count, step) =
                if join && part == from { (to.count(), to.count()) } else { (part.count(), from.count()) };
            let starts = (to.first + part.first - from.first..=to.last).step_by(step as usize);
            starts.map(move |start| Span::new(start, (start + count - 1).min(to.last)))
        };
        along(Axis::Columns).flat_map(move |columns| along(Axis::Rows).map(move |rows| Area::of(rows, columns)))
    }

    fn count(self) -> u64 {
        self.to.cell_count().div_ceil(self.from.cell_count())
    }

    /// Where an object that must stay whole lands.
    fn whole_places(self, part: Area) -> impl Iterator<Item = Area> {
        let places = self.from.covers(part).then(|| self.places(part, false)).into_iter().flatten();
        places.filter(move |place| place.cell_count() == part.cell_count())
    }

    /// Transposed, a relative reference into the copy turns with it.
    fn formula(self, formula: &Formula, from: Position, to: Position) -> Formula {
        if !self.transposed {
            return formula.copied(from, to);
        }
        let turn = |at: Position| {
            to.offset(i64::from(at.column.0) - i64::from(from.column.0), i64::from(at.row.0) - i64::from(from.row.0))
        };
        let turned = formula.rewrite(from, to, |reference| {
            let Some(address) = reference.address else { return };
            if address.rows.iter().chain(&address.columns).all(|bound| !bound.fixed) {
                let area = address.area();
                reference.set_area(turn(area.first).zip(turn(area.last)).map(|(a, b)| Area::new(a, b)));
            }
        });
        let turned = turned.unwrap_or_else(|| formula.clone());
        match *formula.kind() {
            FormulaKind::FixedArray { rows, columns } => {
                turned.with_kind(FormulaKind::FixedArray { rows: columns, columns: rows })
            }
            _ => turned,
        }
    }
}

impl Transaction {
    pub(crate) fn paste(&mut self, id: SheetId, area: Area, clip: Clip, options: PasteOptions) -> Result {
        let skipped = if self.skips_filtered_rows { filtered_rows(clip.sheet) } else { Vec::new() };
        let strips = without(clip.area.rows(), &skipped);
        let along = if options.transposed { Axis::Columns } else { Axis::Rows };
        let sizes = [(along, strips.iter().map(|rows| rows.count()).sum::<u32>()), (along.other(), clip.area.width())];
        let mut target = area;
        for (axis, size) in
            sizes.into_iter().filter(|(axis, size)| strips.len() > 1 || !area.on(*axis).count().is_multiple_of(*size))
        {
            let first = area.first.on(axis);
            target = target.with(axis, guard::span(axis, Span::new(first, first + size.max(1) - 1))?);
        }
        let sheet = worksheet(&self.workbook, id)?;
        // One cell goes into merged cells and leaves them merged.
        if clip.area.is_cell() && sheet.merge_at(area.first).is_some_and(|merge| merge.covers(area)) {
            let merge = sheet.merge_at(area.first).unwrap_or(area);
            self.unmerged(id, merge, |edit| edit.lay(id, merge.first.into(), clip, options))?;
            return Ok(merge.into());
        }
        if let [rows] = strips[..] {
            let clip = Clip { area: clip.area.with(Axis::Rows, rows), ..clip };
            // One row goes into each row that a filter shows; a block goes where it is put.
            let repeats = rows.count() == 1 && !options.transposed;
            for part in if repeats { self.reached(id, &[target])? } else { vec![target] } {
                self.lay(id, part, clip, options)?;
            }
        } else {
            let mut next = target.first.on(along);
            for rows in strips {
                let part = target.with(along, Span::new(next, next + rows.count() - 1));
                self.lay(id, part, Clip { area: clip.area.with(Axis::Rows, rows), ..clip }, options)?;
                next += rows.count();
            }
        }
        Ok(target.into())
    }

    fn unmerged(&mut self, id: SheetId, merge: Area, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let merges = self.sheet(id)?.objects.merges.clone();
        remove(&mut self.sheet_mut(id)?.objects.merges, |other| *other == merge);
        work(self)?;
        self.sheet_mut(id)?.objects.merges = merges;
        Ok(())
    }

    /// Covers `area` with copies of the clip; the last ones may be cut short.
    pub(crate) fn lay(&mut self, id: SheetId, area: Area, clip: Clip, options: PasteOptions) -> Result<()> {
        self.control.check()?;
        let (what, tiling) = (options.what, Tiling { from: clip.area, to: area, transposed: options.transposed });
        let foreign = Foreign::between(clip.workbook, &self.workbook);
        if what == Pasting::ColumnWidths {
            for (column, from) in area.columns().indexes().zip(clip.area.columns().indexes().cycle()) {
                self.resize(id, Axis::Columns, vec![Span::one(column)], Some(column_width(clip.sheet, from)))?;
            }
            return Ok(());
        }
        if what == Pasting::Formats {
            guard::unprotected(&self.workbook, id)?;
        } else {
            editable(&self.workbook, id, area)?;
        }
        // On a protected sheet the unlocked cells take the contents and stay as they are.
        let protected = self.sheet(id)?.objects.protection.is_some();
        let formats = matches!(what, Pasting::All | Pasting::Formats) && !protected;
        if formats {
            guard::whole_merges(self.sheet(id)?, area)?;
            self.lay_merges(id, clip, tiling)?;
        }
        if what != Pasting::Formats {
            self.lay_inputs(id, clip, tiling, options, foreign.as_ref())?;
        }
        if formats || (what == Pasting::ValuesAndNumberFormats && !protected) {
            self.lay_styles(id, clip, tiling, options, foreign.as_ref())?;
        }
        let (from, sheet) = (&clip.sheet.objects, self.sheet_mut(id)?);
        if formats {
            lay_rules(&mut sheet.objects.conditional_formats, &from.conditional_formats, tiling, foreign.as_ref());
        }
        if formats && what == Pasting::All {
            lay_rules(&mut sheet.objects.validations, &from.validations, tiling, foreign.as_ref());
            remove(&mut sheet.objects.notes, |note| area.contains(note.at));
            remove(&mut sheet.objects.hyperlinks, |link| area.covers(link.area));
            let notes = from.notes.iter().filter(|note| clip.area.contains(note.at));
            guard::affordable((notes.clone().count() as u64).saturating_mul(tiling.count() * 200))?;
            for note in notes {
                let copy = |place: Area| Note { at: place.first, extra: Default::default(), ..note.clone() };
                sheet.objects.notes.extend(tiling.whole_places(note.at.into()).map(copy));
            }
            for (link, part) in
                from.hyperlinks.iter().filter_map(|link| Some((link, link.area.intersection(clip.area)?)))
            {
                let copy = |area| Hyperlink { area, extra: Default::default(), ..link.clone() };
                sheet.objects.hyperlinks.extend(tiling.places(part, true).map(copy));
            }
        }
        if formats && what == Pasting::All && !options.transposed && tiling.count() == 1 {
            for table in from.tables.iter() {
                tiling.whole_places(table.area).try_for_each(|place| self.copy_table(id, table, place, area))?;
            }
        }
        self.written(id, area)
    }

    pub(crate) fn lay_cell_styles(&mut self, id: SheetId, area: Area, clip: Clip) -> Result<()> {
        self.lay_styles(
            id,
            clip,
            Tiling { from: clip.area, to: area, transposed: false },
            Pasting::Formats.into(),
            None,
        )
    }

    fn lay_merges(&mut self, id: SheetId, clip: Clip, tiling: Tiling) -> Result<()> {
        let sheet = self.sheet_mut(id)?;
        remove(&mut sheet.objects.merges, |merge| merge.overlaps(tiling.to));
        let merges: Vec<Area> = guard::merges_in(clip.sheet, clip.area).collect();
        guard::affordable((merges.len() as u64).saturating_mul(tiling.count() * 200))?;
        for place in merges.into_iter().flat_map(|merge| tiling.whole_places(merge)) {
            if let Some(array) = guard::fixed_arrays(sheet, place).find(|array| !tiling.to.covers(*array)) {
                return Err(EditError::PartOfArray(array));
            }
            if !sheet.objects.tables.iter().any(|table| table.area.overlaps(place)) {
                sheet.objects.merges.push(place);
            }
        }
        Ok(())
    }

    fn lay_inputs(
        &mut self,
        id: SheetId,
        clip: Clip,
        tiling: Tiling,
        options: PasteOptions,
        foreign: Option<&Foreign>,
    ) -> Result<()> {
        let cells = &clip.sheet.cells;
        let keeps_formulas = matches!(options.what, Pasting::All | Pasting::Formulas);
        let is_kept = |at: Position, formula: &Formula| {
            let array = formula.kind().fixed_size().and_then(|(rows, columns)| Area::sized(at, rows, columns));
            keeps_formulas
                && array.is_none_or(|array| clip.area.covers(array))
                && foreign.is_none_or(|foreign| foreign.understands(formula))
        };
        let formulas = cells.formulas().iter(clip.area).filter_map(|(at, formula)| Some((at, formula.as_ref()?)));
        let mut inputs: Vec<(Position, Input)> = formulas
            .filter(|(at, formula)| is_kept(*at, formula))
            .map(|(at, kept)| (at, Input::Formula(kept.clone())))
            .collect();
        for (at, value) in cells.values(clip.area) {
            // What an array fills comes with its formula, or else as values.
            let source = if cells.has_input(at) { at } else { cells.array_at(at).map_or(at, |array| array.first) };
            if clip.area.contains(source) && cells.formula(source).is_some_and(|formula| is_kept(source, formula)) {
                continue;
            }
            let input = match cells.rich(at) {
                Some(rich) if options.what == Pasting::All => Input::Rich(rich.clone()),
                _ => value.clone().into(),
            };
            inputs.push((at, foreign.map_or(input.clone(), |foreign| foreign.constant(clip.sheet.id, at, input))));
        }
        guard::affordable((inputs.len() as u64).saturating_mul(tiling.count()))?;

        let sheet = self.sheet_mut(id)?;
        if !options.skip_blanks {
            sheet.cells.clear(tiling.to);
        }
        for (from, input) in &inputs {
            for to in tiling.places((*from).into(), false).map(|place| place.first) {
                let input = match input {
                    Input::Formula(formula) => Input::Formula(tiling.formula(formula, *from, to)),
                    constant => constant.clone(),
                };
                put(sheet, to, input);
            }
        }
        for merge in guard::merges_in(sheet, tiling.to) {
            let under = merge.without(merge.first.into()).into_iter().filter_map(|part| part.intersection(tiling.to));
            let lost = under.flat_map(|part| sheet.cells.inputs(part)).next().map(|(at, _)| at);
            if let Some(at) = lost.filter(|_| options.what != Pasting::All && !clip.area.is_cell()) {
                return guard::hidden_by_merge(at, merge);
            }
        }
        clear_under_merges(sheet, tiling.to);
        Ok(())
    }

    fn lay_styles(
        &mut self,
        id: SheetId,
        clip: Clip,
        tiling: Tiling,
        options: PasteOptions,
        foreign: Option<&Foreign>,
    ) -> Result<()> {
        let (source, theirs) = (clip.sheet, &*clip.workbook.objects.default_style);
        let whole =
            [Axis::Columns, Axis::Rows].into_iter().find(|axis| clip.area == Area::lines(*axis, clip.area.on(*axis)));
        let mut layers: Vec<(Area, &StyleRef)> = Vec::new();
        if options.skip_blanks {
            layers
                .extend(source.cells.values(clip.area).map(|(at, _)| (at.into(), source.style(at).unwrap_or(theirs))));
        } else if whole.is_some() {
            layers.push((clip.area, theirs));
            for axis in [Axis::Columns, Axis::Rows] {
                let lines = styled_lines(source, axis, clip.area.on(axis)).into_iter();
                layers.extend(lines.map(|(span, style)| (clip.area.with(axis, span), style)));
            }
            layers.extend(source.styles.within(clip.area));
        } else {
            layers.extend(worn(source, theirs, clip.area));
        }
        let places = layers.iter().flat_map(|(part, _)| tiling.places(*part, true));
        places.map(paint::cost).try_fold(0, |sum, cost| guard::affordable(sum + cost).map(|()| sum + cost.max(1)))?;

        let (default, control) = ((*self.workbook.objects.default_style).clone(), self.control.clone());
        let sheet = self.sheet_mut(id)?;
        let only_numbers = options.what == Pasting::ValuesAndNumberFormats;
        if !options.skip_blanks && !only_numbers {
            sheet.styles.set(tiling.to, None);
        }
        // In order, each column's runs are appended rather than spliced in.
        let mut placed: Vec<(Area, StyleRef)> = Vec::new();
        for (part, style) in layers {
            let style = foreign.map_or_else(|| style.clone(), |foreign| foreign.style(style));
            placed.extend(tiling.places(part, true).map(|place| (place, style.clone())));
        }
        if whole.is_none() {
            placed.sort_by_key(|(place, _)| place.first.row);
        }
        for (place, style) in placed {
            control.check()?;
            match only_numbers {
                true => restyle(sheet, &default, place, |own| own.number_format = style.number_format.clone()),
                false => paint(sheet, &default, place, &style),
            }
        }
        for axis in [Axis::Columns, Axis::Rows].into_iter().filter(|_| !tiling.transposed && !only_numbers) {
            let lines = (clip.area.on(axis.other()) == axis.other().whole())
                .then(|| source.lines(axis).cover(clip.area.on(axis)));
            for (span, line) in lines.into_iter().flatten() {
                let size = line.map_or((None, false), |line| (line.size, line.custom_size));
                for place in tiling.places(clip.area.with(axis, span), true) {
                    change_lines(sheet, axis, place.on(axis), |line| (line.size, line.custom_size) = size);
                }
            }
        }
        Ok(())
    }
}

fn lay_rules<T: Ruled>(rules: &mut Shared<Vec<T>>, copied: &[T], tiling: Tiling, foreign: Option<&Foreign>) {
    rules::subtract(rules, tiling.to);
    for mut rule in rules::within(copied, tiling.from) {
        let areas: Vec<Area> = rule.areas().iter().flat_map(|area| tiling.places(*area, true)).collect();
        let Some(to) = areas.first().map(|area| area.first) else { continue };
        rules::place(&mut rule, areas, |formula, from| tiling.formula(&formula, from, to));
        if foreign.is_none_or(|foreign| rule.parts().1.iter().all(|text| foreign.understands(&read(text, to)))) {
            rules::add(rules, rule);
        }
    }
}
