//! Splitting the text of one column over several.

use regex::Regex;
use sidecell_formula::{Area, Position};
use sidecell_workbook::{Input, SheetId, Typing, Value};

use crate::{
    EditError, Outcome, Transaction, guard,
    search::is_code,
    transaction::{Result, refuse, worksheet},
    typing::Entry,
};

pub struct SplitOptions {
    pub separators: Vec<String>,
    pub join: bool,
    pub overwrite: bool,
    /// `None` keeps all parts text.
    pub typing: Option<Typing>,
}

impl SplitOptions {
    fn separator(&self) -> Result<Regex> {
        let mut separators: Vec<&String> = self.separators.iter().filter(|separator| !separator.is_empty()).collect();
        separators.sort_by_key(|separator| std::cmp::Reverse(separator.len()));
        let choices: Vec<String> = separators.into_iter().map(|separator| regex::escape(separator)).collect();
        let pattern = format!("(?:{}){}", choices.join("|"), if self.join { "+" } else { "" });
        match Regex::new(&pattern) {
            Ok(separator) if !choices.is_empty() => Ok(separator),
            _ => refuse("Splitting needs a separator, such as a comma or a space."),
        }
    }
}

/// A part in double quotes may hold separators.
fn parts(mut text: &str, separator: &Regex) -> Vec<String> {
    let mut parts = Vec::new();
    loop {
        let closes = |(end, _): &(usize, &str)| {
            let after = &text[end + 1..];
            text[1..*end].matches('"').count().is_multiple_of(2)
                && (after.is_empty() || separator.find(after).is_some_and(|next| next.start() == 0))
        };
        let closing = text.starts_with('"').then(|| text.match_indices('"').skip(1).take(64).find(closes)).flatten();
        let next = separator.find_at(text, closing.map_or(0, |(end, _)| end + 1));
        parts.push(match closing {
            Some((end, _)) => text[1..end].replace("\"\"", "\""),
            None => text[..next.map_or(text.len(), |next| next.start())].into(),
        });
        let Some(next) = next else { return parts };
        text = &text[next.end()..];
    }
}

impl Transaction {
    pub(crate) fn split_text(
        &mut self,
        id: SheetId,
        area: Area,
        to: Option<Position>,
        options: &SplitOptions,
    ) -> Result {
        if area.width() > 1 {
            return refuse(format!("Text is split one column at a time, and {area} has {}.", area.width()));
        }
        let (separator, old) = (options.separator()?, self.calculated()?.clone());
        let cells = &worksheet(&old, id)?.cells;
        let Some(filled) = cells.extent(area) else { return Ok(Outcome::default()) };
        let skipped = i64::from(filled.first.row.0 - area.first.row.0);
        let to = to.unwrap_or(area.first).offset(skipped, 0).ok_or(EditError::OutsideSheet)?;
        let (mut rows, mut dressed) = (Vec::new(), Vec::new());
        for (from, row) in filled.positions().zip(to.row.0..) {
            self.control.check()?;
            let Value::Text(text) = cells.value(from) else {
                rows.push(vec![(to != filled.first).then(|| cells.value(from).clone().into())]);
                continue;
            };
            let mut inputs = Vec::new();
            for (part, at) in
                parts(text, &separator).iter().zip((to.column.0..).map(|column| Position::new(row, column)))
            {
                let typed = options.typing.filter(|_| !is_code(part)).map(|typing| typing.read(part));
                let mut entry = match typed.filter(|typed| typed.value.as_number().is_some()) {
                    Some(typed) => Entry::typed(typed, &old.number_format(id, at))?,
                    None => Entry::text(part)?,
                };
                inputs.push(Some(std::mem::take(&mut entry.input)));
                dressed.push((at, entry));
            }
            rows.push(inputs);
        }
        let Some(target) = guard::covered(to, &rows)? else { return Ok(Outcome::default()) };
        guard::affordable(target.cell_count())?;
        let in_the_way =
            target.without(filled).into_iter().filter_map(|part| cells.extent(part)).reduce(Area::bounding);
        if let Some(area) = in_the_way.filter(|_| !options.overwrite) {
            return Err(EditError::WouldOverwrite(area));
        }
        rows.iter_mut().for_each(|row| row.resize(target.width() as usize, Some(Input::Empty)));
        let outcome = self.set_inputs(id, to, rows)?;
        dressed.iter().try_for_each(|(at, entry)| self.dress(id, (*at).into(), entry))?;
        Ok(outcome)
    }
}
