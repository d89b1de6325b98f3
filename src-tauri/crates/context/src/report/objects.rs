//! Changes to what is not a cell: rows and columns, rules, tables, charts, names.

use sidecell_edit::difference::SheetChanges;
use sidecell_formula::{Area, Axis, Position, Span};
use sidecell_workbook::{
    Line,
    objects::{BookObject, Name, SheetObject, Table},
};

use super::cells::Pair;
use crate::{features, words};

/// "added …; removed …", by what the items say of themselves.
fn compared<T: PartialEq>(old: &[T], new: &[T], describe: impl Fn(&T) -> String) -> String {
    let start = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let (old, new) = (&old[start..], &new[start..]);
    let missing = |from: &[T], other: &[T]| {
        // Long lists are only counted, since comparing each with each would take too long.
        let items = from.iter().filter(|item| other.len() > 2_000 || !other.contains(item));
        words::listed(items.map(&describe), 5, "; ")
    };
    match (missing(old, new), missing(new, old)) {
        (gone, come) if gone == come => format!("changed {come}"),
        (gone, come) if gone.is_empty() => format!("added {come}"),
        (gone, come) if come.is_empty() => format!("removed {gone}"),
        (gone, come) => format!("now {come} (was {gone})"),
    }
}

pub fn of_sheet(pair: &Pair, changes: &SheetChanges) -> Vec<String> {
    let (workbook, sheet) = (pair.new, pair.sheet);
    let mut lines = Vec::new();
    type Test = fn(&Line, &Line) -> bool;
    let tests: [(&str, Test); 4] = [
        ("hidden", |old, new| new.hidden && !old.hidden),
        ("unhidden", |old, new| old.hidden && !new.hidden),
        ("resized", |old, new| old.size != new.size),
        ("regrouped", |old, new| old.outline_level != new.outline_level),
    ];
    let plain = Line::default();
    for (axis, (verb, test)) in [Axis::Rows, Axis::Columns].into_iter().flat_map(|axis| tests.map(|test| (axis, test)))
    {
        let own = changes.lines.iter().filter(|line| {
            line.axis == axis && test(line.before.as_ref().unwrap_or(&plain), line.after.as_ref().unwrap_or(&plain))
        });
        let areas: Vec<Area> =
            Span::joined(own.map(|line| line.span)).into_iter().map(|span| Area::lines(axis, span)).collect();
        let count = words::count(
            areas.iter().map(|area| area.on(axis).count()).sum::<u32>(),
            if axis == Axis::Rows { "row" } else { "column" },
        );
        lines.extend((!areas.is_empty()).then(|| format!("{}: {count} {verb}", pair.place(&areas))));
    }
    let table = |table: &Table| {
        let columns = table.columns.iter().map(|column| words::plain(&column.name, 20));
        format!("{} {} ({})", words::plain(&table.name, 40), table.area, words::listed(columns, 8, ", "))
    };
    for change in &changes.objects {
        use SheetObject as O;
        let what = match change {
            (O::Merges(old), O::Merges(new)) => compared(old, new, Area::to_string),
            (O::ConditionalFormats(old), O::ConditionalFormats(new)) => {
                compared(old, new, |own| features::conditional_format(workbook, own))
            }
            (O::Validations(old), O::Validations(new)) => {
                compared(old, new, |own| features::validation(workbook, sheet, own))
            }
            (O::Filter(old), O::Filter(new)) => compared(old.as_slice(), new.as_slice(), features::filter),
            (O::Tables(old), O::Tables(new)) => compared(old, new, table),
            (O::Hyperlinks(old), O::Hyperlinks(new)) => compared(old, new, |link| link.area.to_string()),
            (O::Notes(old), O::Notes(new)) => {
                compared(old, new, |note| format!("{} {}", note.at, words::quoted(&note.text, 40)))
            }
            (O::Drawings(old), O::Drawings(new)) => compared(old, new, features::drawing),
            (O::View(old), O::View(new))
                if (old.frozen_rows, old.frozen_columns) != (new.frozen_rows, new.frozen_columns) =>
            {
                format!(
                    "{} and {} frozen",
                    words::count(new.frozen_rows, "row"),
                    words::count(new.frozen_columns, "column")
                )
            }
            (O::Visibility(_), _) => if sheet.is_visible() { "visible" } else { "hidden" }.into(),
            (_, O::Protection(new)) => if new.is_some() { "on" } else { "off" }.into(),
            _ => "changed".into(),
        };
        lines.push(format!("'{}', {}: {what}", sheet.name, change.1.words()));
    }
    lines
}

pub fn of_workbook(changes: &[(BookObject, BookObject)]) -> impl Iterator<Item = String> {
    let name = |name: &Name| {
        format!("{} {}", words::plain(&name.name, 40), words::plain(&name.formula.text(Position::A1), 100))
    };
    changes.iter().map(move |change| match change {
        (BookObject::Names(old), BookObject::Names(new)) => format!("Names: {}", compared(old, new, name)),
        (_, other) => format!("Changed {}", other.words()),
    })
}
