//! Changing the styles of an area. Whole rows and columns are styled as lines, so they cost what their cells cost.

use rustc_hash::FxHashMap;
use sidecell_formula::{Area, Axis, Column, Span};
use sidecell_workbook::{Line, Sheet, Style, StyleRef};

/// The style that each cell of the area wears, in runs down each column.
pub fn worn<'a>(sheet: &'a Sheet, default: &'a StyleRef, area: Area) -> impl Iterator<Item = (Area, &'a StyleRef)> {
    let rows = styled_lines(sheet, Axis::Rows, area.rows());
    area.columns().indexes().flat_map(move |column| {
        let of_column = sheet.columns.get(column).and_then(|line| line.style.as_ref()).unwrap_or(default);
        let own = sheet.styles.column(Column(column));
        let mut runs = Vec::new();
        for (span, style) in own.map_or_else(|| vec![(area.rows(), None)], |own| own.cover(area.rows())) {
            let mut next = span.first;
            let start = rows.partition_point(|(run, _)| run.last < span.first);
            let inside = rows[start..].iter().map_while(|(run, style)| Some((run.intersection(span)?, *style)));
            for (run, of_row) in inside.take_while(|_| style.is_none()) {
                runs.extend((next < run.first).then(|| (Span::new(next, run.first - 1), of_column)));
                runs.push((run, of_row));
                next = run.last + 1;
            }
            runs.extend((next <= span.last).then(|| (Span::new(next, span.last), style.unwrap_or(of_column))));
        }
        runs.into_iter().map(move |(rows, style)| (Area::of(rows, Span::one(column)), style))
    })
}

pub fn styled_lines(sheet: &Sheet, axis: Axis, span: Span) -> Vec<(Span, &StyleRef)> {
    sheet.lines(axis).within(span).filter_map(|(span, line)| Some((span, line.style.as_ref()?))).collect()
}

/// The axis whose lines carry the area's style: it runs to the sheet's edge, over most of the way.
fn carrying_axis(area: Area) -> Option<Axis> {
    [Axis::Columns, Axis::Rows].into_iter().find(|axis| {
        let (span, whole) = (area.on(axis.other()), axis.other().whole());
        span.last == whole.last && span.first < whole.last / 2
    })
}

/// How many cells get a style of their own, and so take room in the file.
pub fn cost(area: Area) -> u64 {
    match carrying_axis(area) {
        Some(_) if area.is_whole_rows() => 0,
        Some(axis) => u64::from(area.on(axis).count()) * u64::from(area.first.on(axis.other())),
        None => area.cell_count(),
    }
}

pub fn paint(sheet: &mut Sheet, default: &StyleRef, area: Area, style: &StyleRef) {
    repaint(sheet, default, area, &mut |_| style.clone());
}

pub fn restyle(sheet: &mut Sheet, default: &StyleRef, area: Area, change: impl Fn(&mut Style)) {
    // The old style is held too, so that its key stays its own.
    let mut known: FxHashMap<usize, (StyleRef, StyleRef)> = FxHashMap::default();
    repaint(sheet, default, area, &mut |old| {
        known.entry(old.key()).or_insert_with(|| (old.clone(), old.with(&change))).1.clone()
    });
}

fn repaint(sheet: &mut Sheet, default: &StyleRef, area: Area, change: &mut dyn FnMut(&StyleRef) -> StyleRef) {
    let Some(axis) = carrying_axis(area) else {
        let runs = worn(sheet, default, area).map(|(run, style)| (run, change(style))).collect();
        return wear(sheet, default, runs);
    };
    let lines = Area::lines(axis, area.on(axis));
    let mut runs: Vec<_> = sheet.styles.within(area).map(|(run, style)| (run, change(style))).collect();
    let old = sheet.clone();
    let mut restyle_lines = |sheet: &mut Sheet, axis, span| {
        change_lines(sheet, axis, span, |line| line.style = Some(change(line.style.as_ref().unwrap_or(default))));
    };
    restyle_lines(sheet, axis, area.on(axis));
    let mut crossings = Vec::new();
    for (span, _) in styled_lines(&old, axis.other(), area.on(axis.other())) {
        match area.is_whole_rows() && axis == Axis::Columns {
            true => restyle_lines(sheet, Axis::Rows, span),
            false => crossings.push(area.with(axis.other(), span)),
        }
    }
    for crossing in crossings {
        runs.extend(worn(&old, default, crossing).map(|(run, style)| (run, change(style))));
    }
    // The cells of these lines before the area go on looking as they did.
    for before in lines.without(area) {
        let columns = old.columns.cover(Axis::Columns.whole());
        let mut styles = columns.iter().map(|(_, line)| line.and_then(|line| line.style.as_ref()).unwrap_or(default));
        let shared = styles.next().filter(|first| before.is_whole_rows() && styles.all(|other| other == *first));
        if let Some(shared) = shared {
            change_lines(sheet, Axis::Rows, before.rows(), |line| _ = line.style.get_or_insert_with(|| shared.clone()));
        } else {
            runs.extend(worn(&old, default, before).map(|(run, style)| (run, style.clone())));
        }
    }
    if styled_lines(sheet, axis.other(), axis.other().whole()).is_empty() {
        change_lines(sheet, axis, area.on(axis), |line| _ = line.style.take_if(|style| style == default));
    }
    wear(sheet, default, runs);
}

/// Gives each run, which is one column wide, its style. A cell that would wear it anyway gets none of its own.
fn wear(sheet: &mut Sheet, default: &StyleRef, runs: Vec<(Area, StyleRef)>) {
    let adjoin = |a: &(Area, StyleRef), b: &(Area, StyleRef)| a.0.last.offset(1, 0) == Some(b.0.first);
    for stretch in runs.chunk_by(adjoin) {
        let area = stretch[0].0.bounding(stretch[stretch.len() - 1].0);
        let of_column = sheet.columns.get(area.first.column.0).and_then(|line| line.style.as_ref()).unwrap_or(default);
        let inherited = |(run, style): &&(Area, StyleRef)| {
            let rows = sheet.rows.cover(run.rows());
            rows.iter().all(|(_, line)| line.and_then(|line| line.style.as_ref()).unwrap_or(of_column) == style)
        };
        let own: Vec<_> =
            stretch.iter().filter(|run| !inherited(run)).map(|(run, style)| (run.rows(), style.clone())).collect();
        if !own.is_empty() || sheet.styles.within(area).next().is_some() {
            sheet.styles.column_mut(area.first.column).replace(area.rows(), own);
        }
    }
}

/// A line that ends up like the default is not stored.
pub fn change_lines(sheet: &mut Sheet, axis: Axis, span: Span, mut change: impl FnMut(&mut Line)) {
    sheet.lines_mut(axis).update(span, |old| {
        let mut line = old.cloned().unwrap_or_default();
        change(&mut line);
        (line != Line::default()).then_some(line)
    });
}
