//! GETPIVOTDATA. A pivot table's cells are plain values here, so it finds a figure by the labels around it.

use sidecell_formula::{Area, Axis, Position, Span};

use super::prelude::*;

function! {
    /// The figure that a pivot table shows for some items of its fields.
    #[volatile]
    GETPIVOTDATA[context](data_field: Text, pivot_table: Range, field_and_item: Option<Vec<(Text, Value)>>) => {
        let pivots = &context.sheet(pivot_table.sheet).objects.pivots;
        let pivot = pivots.iter().rfind(|pivot| pivot.area.overlaps(pivot_table.area)).ok_or(ErrorValue::Ref)?;
        let items = field_and_item.iter().flatten().map(|(_, item)| label(item)).collect::<Option<Vec<_>>>();
        figure(context, pivot_table.with(pivot.area), &data_field.trim().to_lowercase(), items.ok_or(ErrorValue::Ref)?)
    };
}

fn label(value: &Value) -> Option<String> {
    to_text(value).ok().map(|text| text.trim().to_lowercase()).filter(|text| !text.is_empty())
}

/// Whether a label, such as "sum of sales", names the data field.
fn names_field(label: &str, field: &str) -> bool {
    label
        .strip_suffix(field)
        .is_some_and(|rest| rest.is_empty() || rest.ends_with(" of ") || rest.ends_with([':', '：']))
}

/// `#REF!` unless exactly one figure has just these items for labels.
fn figure(context: &Context, pivot: Range, field: &str, mut items: Vec<String>) -> Outcome<Value> {
    let (cells, Area { first, last }) = (context.cells(pivot)?, pivot.area);
    let texts = || cells.values(pivot.area).filter_map(|(at, value)| Some((at, value.as_text()?)));
    if !texts().any(|(_, text)| names_field(&text.trim().to_lowercase(), field)) {
        return Err(ErrorValue::Ref);
    }
    // The figures start below the last text of the last column, and right of the texts beside them.
    let top =
        texts().filter(|(at, _)| at.column == last.column).map(|(at, _)| at.row.0 + 1).max().unwrap_or(first.row.0);
    let left = texts().filter(|(at, _)| at.row.0 >= top).map(|(at, _)| at.column.0 + 1).max().unwrap_or(first.column.0);
    // Of several rows of headings, the first holds captions.
    let headings = first.row.0 + u32::from(top > first.row.0 + 1)..top;
    let rows =
        paths(context, pivot, Axis::Rows, Span::new(top.min(last.row.0), last.row.0), first.column.0..left, field);
    let columns =
        paths(context, pivot, Axis::Columns, Span::new(left.min(last.column.0), last.column.0), headings, field);
    items.sort();
    let possible = |(_, path): &&(u32, Vec<String>)| path.iter().all(|label| items.contains(label));
    let pairs =
        rows.iter().filter(possible).flat_map(|row| columns.iter().filter(possible).map(move |column| (row, column)));
    let mut figures = pairs.filter_map(|((row, down), (column, across))| {
        let mut labels = [&down[..], &across[..]].concat();
        labels.sort();
        Some(cells.value(Position::new(*row, *column))).filter(|value| labels == items && !value.is_empty())
    });
    figures.next().filter(|_| figures.next().is_none()).cloned().ok_or(ErrorValue::Ref)
}

/// For each row or column of figures, its items from the outermost in. An outer item is written only once.
fn paths(
    context: &Context,
    pivot: Range,
    axis: Axis,
    lines: Span,
    labels: std::ops::Range<u32>,
    field: &str,
) -> Vec<(u32, Vec<String>)> {
    let mut open: Vec<((u32, u8), String)> = Vec::new();
    let path = |line: u32| {
        for across in labels.clone() {
            let at = Position::A1.with(axis, line).with(axis.other(), across);
            let Some(text) = label(context.value(pivot.sheet, at)) else { continue };
            let level = (across, context.workbook.style(pivot.sheet, at).alignment.indent);
            open.retain(|(outer, _)| *outer < level);
            let is_total = ["grand total", "total", "总计"].contains(&text.as_str());
            if !is_total && !names_field(text.trim_start_matches("total "), field) {
                open.push((level, text.trim_end_matches(" total").trim_end_matches(" 汇总").into()));
            }
        }
        (line, open.iter().map(|(_, item)| item.clone()).collect())
    };
    lines.indexes().map(path).collect()
}

#[cfg(test)]
mod tests {
    use sidecell_workbook::objects::Pivot;

    use crate::testing::*;

    #[test]
    fn a_figure_is_found_by_its_labels() {
        let mut book = workbook(
            "A1:C1 = Sum of Sales, _, Year
             A2:E2 = Shop, Item, 2023, 2024, Grand Total
             A3:E3 = East, jam, 1, 2, 3
             A4:E4 = _, tea, 4, _, 4
             A5:E5 = East Total, _, 5, 2, 7
             A6:E6 = Grand Total, _, 5, 2, 7",
        );
        book.sheets[0].objects.pivots.push(Pivot { area: "A1:E6".parse().unwrap(), ..Pivot::default() });
        check_in(
            &book,
            &[
                (r#"=GETPIVOTDATA("Sales",A1)"#, "7"),
                (r#"=GETPIVOTDATA("Sales",A1,"Year",2023,"Shop","East","Item",{"jam","tea"})"#, "1, 4"),
                (r#"=GETPIVOTDATA("Sum of Sales",B2,"Shop","east","Year",2024)"#, "2"),
                (r#"=GETPIVOTDATA("Sales",A1,"Item","tea")"#, "#REF!"),
                (r#"=GETPIVOTDATA("Cost",A1)"#, "#REF!"),
                (r#"=GETPIVOTDATA("Sales",G9)"#, "#REF!"),
            ],
        );
    }
}
