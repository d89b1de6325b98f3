//! Running and moving aggregates. Polars has only running sums, counts and extremes, and takes any other for the
//! aggregate of the whole partition.

use sqlparser::ast::{Function, WindowFrameBound, WindowFrameUnits, WindowSpec, WindowType};

use super::expressions::{arguments, is_aggregate};

/// A moving window is spelt out row by row.
const MAX_MOVING_ROWS: u32 = 100;

pub fn spell_out(function: &Function) -> Option<Result<String, String>> {
    let name = function.name.to_string().to_lowercase();
    let Some(WindowType::WindowSpec(window @ WindowSpec { window_name: None, .. })) = &function.over else {
        return Some(Err("Write the window out in each OVER (…); named windows are not supported.".into()));
    };
    // These are unsigned, and a difference of two would wrap around.
    let signed = || matches!(name.as_str(), "count" | "row_number" | "rank" | "dense_rank");
    if window.order_by.is_empty() || !is_aggregate(function) || matches!(name.as_str(), "min" | "max") {
        return signed().then(|| Ok(format!("CAST({function} AS BIGINT)")));
    }
    let over = WindowSpec { window_frame: None, ..window.clone() };
    let refusal = format!(
        "With ORDER BY, a window takes SUM, AVG or COUNT, from its start or over ROWS n PRECEDING \
        (n up to {MAX_MOVING_ROWS}), to the current row."
    );
    let (Some(reach), [value]) = (reach(window), &arguments(function)[..]) else { return Some(Err(refusal)) };
    let total = |term: String| match reach {
        None => format!("SUM({term}) OVER ({over})"),
        Some(rows) => {
            let earlier = (1..=rows).map(|back| format!(" + COALESCE(LAG({term}, {back}) OVER ({over}), 0)"));
            format!("({term}{})", earlier.collect::<String>())
        }
    };
    let counted = if value == "*" { "1" } else { value };
    // Through the sort key, so that even a constant has a value for each row.
    let key = &window.order_by.first()?.expr;
    let count = total(format!("CAST(({key} IS NULL OR {key} IS NOT NULL) AND {counted} IS NOT NULL AS BIGINT)"));
    let sum = total(format!("COALESCE({value}, 0)"));
    Some(match name.as_str() {
        _ if function.filter.is_some() || function.to_string().to_lowercase().contains("(distinct ") => Err(refusal),
        "count" => Ok(count),
        "sum" if value.parse::<f64>().is_ok() => Ok(format!("({value} * {count})")),
        "sum" => Ok(sum),
        "avg" => Ok(format!("({sum} / {count})")),
        _ => Err(refusal),
    })
}

/// How many earlier rows the frame holds; `Some(None)` is all of them.
fn reach(window: &WindowSpec) -> Option<Option<u32>> {
    let Some(frame) = &window.window_frame else { return Some(None) };
    match (&frame.units, &frame.start_bound, &frame.end_bound) {
        (WindowFrameUnits::Rows, WindowFrameBound::Preceding(rows), None | Some(WindowFrameBound::CurrentRow)) => {
            let Some(rows) = rows else { return Some(None) };
            rows.to_string().parse().ok().filter(|rows| *rows <= MAX_MOVING_ROWS).map(Some)
        }
        _ => None,
    }
}
