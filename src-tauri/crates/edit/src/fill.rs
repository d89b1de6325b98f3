//! The fill handle, and series with a given step.

use sidecell_formula::{Area, Axis, Position, Span};
use sidecell_workbook::{SheetId, Value};

use crate::{
    Filling, Pasting, SeriesUnit, Transaction, guard,
    paste::Clip,
    series::{self, Seed},
    transaction::{Result, refuse},
    values::put,
};

impl Transaction {
    pub(crate) fn fill(&mut self, id: SheetId, source: Area, target: Area, mode: Filling) -> Result {
        let area = match target.bounding(source).without(source)[..] {
            [] => return Ok(source.into()),
            [area] => area,
            _ => return refuse(format!("{source} can be filled in one direction at a time, not over {target}.")),
        };
        let axis = if area.columns() == source.columns() { Axis::Rows } else { Axis::Columns };
        let what = match mode {
            Filling::Formats => Pasting::Formats,
            Filling::WithoutFormats => Pasting::Formulas,
            _ => Pasting::All,
        };
        let old = self.workbook.clone();
        let (pattern, parts) = (source.on(axis), self.reached(id, &[area])?);
        // How far a line is from the pattern's start; before it, negative.
        let distance = |line: u32| i64::from(line) - i64::from(pattern.first);
        for part in &parts {
            // A part that starts in the middle of the pattern begins with the pattern's end.
            let phase = distance(part.first.on(axis)).rem_euclid(pattern.count().into()) as u32;
            let (mut rest, tail) = (part.on(axis), Span::new(pattern.first + phase, pattern.last));
            if phase > 0 {
                let head = Span::new(rest.first, rest.last.min(rest.first + tail.count() - 1));
                self.lay(id, part.with(axis, head), Clip::new(&old, id, source.with(axis, tail))?, what.into())?;
                rest.first = head.last + 1;
            }
            if rest.first <= rest.last {
                self.lay(id, part.with(axis, rest), Clip::new(&old, id, source)?, what.into())?;
            }
        }
        // Among filtered rows Excel only copies.
        let filled = old.sheet(id).and_then(|sheet| sheet.cells.extent(source));
        let Some(filled) = filled.filter(|_| parts == [area] && !matches!(mode, Filling::Copy | Filling::Formats))
        else {
            return Ok(area.into());
        };
        let counts_up = mode == Filling::Series || (filled.on(axis).count() > 1);
        for across in filled.on(axis.other()).indexes() {
            self.control.check()?;
            let cell = |line| Position::A1.with(axis, line).with(axis.other(), across);
            let seeds: Vec<Seed> = pattern.indexes().map(|line| Seed::of(&old, id, cell(line))).collect();
            let series = series::find(&seeds, counts_up, old.date_system());
            let sheet = self.sheet_mut(id)?;
            for line in area.on(axis).indexes() {
                if let Some(value) = series.at(distance(line)).filter(|_| sheet.cells.has_input(cell(line))) {
                    put(sheet, cell(line), value.into());
                }
            }
        }
        self.sync_headers(id, area)?;
        self.widen_for_numbers(id, area)?;
        Ok(area.into())
    }

    pub(crate) fn fill_series(
        &mut self,
        id: SheetId,
        area: Area,
        axis: Axis,
        step: f64,
        unit: SeriesUnit,
        stop: Option<f64>,
    ) -> Result<()> {
        guard::affordable(area.cell_count())?;
        let (old, mut any) = (self.calculated()?.clone(), false);
        for first in area.with(axis, Span::one(area.first.on(axis))).positions() {
            let Some(start) = old.value(id, first).as_number() else { continue };
            any = true;
            let term = |index| series::term(start, step, unit, index, old.date_system());
            let rising = term(1).is_some_and(|second| second >= start);
            let is_within =
                |number: &f64| stop.is_none_or(|stop| if rising { *number <= stop } else { *number >= stop });
            let values: Vec<f64> =
                (1..area.on(axis).count()).map_while(|index| term(index).filter(is_within)).collect();
            let Some(second) = values.first().map(|_| first.with(axis, first.on(axis) + 1)) else { continue };
            let rest = Area::new(second, first.with(axis, first.on(axis) + values.len() as u32));
            self.lay(id, rest, Clip::new(&old, id, first.into())?, Pasting::All.into())?;
            let sheet = self.sheet_mut(id)?;
            rest.positions().zip(values).for_each(|(at, number)| put(sheet, at, Value::from(number).into()));
        }
        if !any {
            return refuse(format!("A series continues a number or a date. Put its first value in {}.", area.first));
        }
        self.written(id, area)
    }
}
