//! Common functions that Polars lacks, and arithmetic in which no small type can wrap around or lose digits.

use sqlparser::ast::{
    BinaryOperator, CastKind, DataType, DateTimeField, ExactNumberInfo, Expr, Function, FunctionArguments,
};

const AGGREGATES: &str = "sum total avg count min max median first last stddev stdev stddev_samp stdev_samp var variance \
    var_samp corr covar covar_pop covar_samp quantile_cont quantile_disc string_agg listagg group_concat array_agg";

pub fn is_aggregate(function: &Function) -> bool {
    let name = function.name.to_string();
    AGGREGATES.split_whitespace().any(|aggregate| aggregate.eq_ignore_ascii_case(&name))
}

pub fn arguments(function: &Function) -> Vec<String> {
    let FunctionArguments::List(list) = &function.args else { return Vec::new() };
    list.args.iter().map(ToString::to_string).collect()
}

/// What Polars needs in place of an expression, if anything.
pub fn spell_out(expr: &Expr) -> Option<String> {
    match expr {
        Expr::BinaryOp { left, op: BinaryOperator::Multiply, right } => {
            Some(format!("CAST({left} AS DOUBLE) * {right}"))
        }
        Expr::Extract { field: DateTimeField::Epoch | DateTimeField::Second, .. } => None,
        Expr::Extract { .. } => Some(format!("CAST({expr} AS BIGINT)")),
        Expr::Cast { kind, expr, data_type, .. } => {
            let cast = if matches!(kind, CastKind::TryCast | CastKind::SafeCast) { "TRY_CAST" } else { "CAST" };
            match data_type {
                DataType::Decimal(ExactNumberInfo::PrecisionAndScale(_, places))
                | DataType::Numeric(ExactNumberInfo::PrecisionAndScale(_, places)) => {
                    Some(round(&format!("{cast}({expr} AS DOUBLE)"), &places.to_string()))
                }
                DataType::Decimal(_) | DataType::Numeric(_) | DataType::Real | DataType::Float(_) => {
                    Some(format!("{cast}({expr} AS DOUBLE)"))
                }
                DataType::Int(_) | DataType::Integer(_) => Some(format!("{cast}({expr} AS BIGINT)")),
                _ => None,
            }
        }
        Expr::Function(function) => call(function),
        _ => None,
    }
}

/// Polars rounds halves to even, and a spreadsheet away from zero. The nudge is below the 15th digit.
fn round(number: &str, places: &str) -> String {
    let nudged = format!("CAST({number} AS DOUBLE) * 1.0000000000000004");
    match places.strip_prefix('-') {
        Some(tens) => format!("(ROUND({nudged} / 1.0e{tens}, 0) * 1.0e{tens})"),
        None => format!("ROUND({nudged}, {places})"),
    }
}

fn call(function: &Function) -> Option<String> {
    let arguments = arguments(function);
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let name = function.name.to_string().to_lowercase();
    let date = |day: &str, format: &str| format!("DATE(STRFTIME({day}, '{format}'))");
    let unit = arguments.first().map(|unit| unit.trim_matches('\'').to_lowercase()).unwrap_or_default();
    let days =
        |from: &str, to: &str| format!("(CAST(CAST({to} AS DATE) AS BIGINT) - CAST(CAST({from} AS DATE) AS BIGINT))");
    Some(match (name.as_str(), arguments.as_slice()) {
        // Polars would sum the constant once, not once for each row.
        ("sum", [number]) if number.parse::<f64>().is_ok() && function.filter.is_none() => {
            format!("({number} * CAST(COUNT(*) AS BIGINT))")
        }
        ("count" | "length" | "char_length" | "strpos", _) => format!("CAST({function} AS BIGINT)"),
        ("date_part", _) if unit != "epoch" && unit != "second" => format!("CAST({function} AS BIGINT)"),
        ("round", [number, places @ ..]) => round(number, places.first().unwrap_or(&"0")),
        ("len", [text]) => format!("CAST(LENGTH({text}) AS BIGINT)"),
        ("instr", [text, part]) => format!("CAST(STRPOS({text}, {part}) AS BIGINT)"),
        ("year" | "quarter" | "month" | "week" | "day" | "hour" | "minute" | "second", [day]) => {
            format!("CAST(DATE_PART('{name}', {day}) AS BIGINT)")
        }
        ("datediff" | "date_diff", [_, from, to]) if unit == "day" => days(from, to),
        ("datediff", [to, from]) => days(from, to),
        ("strftime", [format, day]) if format.starts_with("'%") => format!("STRFTIME({day}, {format})"),
        ("date_trunc", [_, day]) => match unit.as_str() {
            "year" => date(day, "%Y-01-01"),
            "month" => date(day, "%Y-%m-01"),
            "day" => date(day, "%Y-%m-%d"),
            "week" => format!("DATE(STRFTIME({day}, '%G-%V-1'), '%G-%V-%u')"),
            "quarter" => {
                let month = format!("LPAD(CAST(DATE_PART('quarter', {day}) * 3 - 2 AS VARCHAR), 2, '0')");
                format!("DATE(CONCAT(STRFTIME({day}, '%Y-'), {month}, '-01'))")
            }
            _ => return None,
        },
        _ => return None,
    })
}
