//! One query on tables that the host has typed.

mod columns;
mod dialect;

use std::panic::{AssertUnwindSafe, catch_unwind};

use polars::{prelude::*, sql::SQLContext};
use serde::Deserialize;
use serde_json::value::RawValue;

use columns::WireColumn;

/// Words of Polars' errors, and what to do about them.
const HINTS: &[(&str, &str)] = &[
    ("dtype `str`", "The column is text; use TRY_CAST(column AS DOUBLE)."),
    ("compare string with", "One side is text; use TRY_CAST, or a literal of the column's type."),
    ("not allowed on date", "Add days as in day + INTERVAL '30 days'."),
    ("unable to find column", "Text goes in single quotes, and names in double quotes."),
    ("array element", "Put a name with spaces in double quotes."),
    ("cannot cast List", "In HAVING, repeat the aggregate in place of its alias."),
];

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reply {
    Ok { tables: Vec<Table>, about: Box<RawValue> },
    Error(String),
}

#[derive(Deserialize)]
struct Table {
    name: String,
    columns: Vec<WireColumn>,
}

pub struct Answer {
    /// What the host said of the tables, passed on unread.
    pub about: String,
    pub names: Vec<String>,
    pub height: usize,
    /// As JSON, in the form in which the host sends columns.
    pub columns: String,
}

/// The names that a query reads from, less those that it defines itself.
pub fn tables_of(query: &str) -> Result<Vec<String>, String> {
    Ok(dialect::tables_of(&dialect::parse(query)?))
}

pub fn run(query: &str, reply: &str) -> Result<Answer, String> {
    let (tables, about) = match serde_json::from_str(reply).map_err(|error| error.to_string())? {
        Reply::Ok { tables, about } => (tables, about),
        Reply::Error(message) => return Err(message),
    };
    let listing: Vec<String> = tables.iter().map(describe).collect();
    let frame = catch_unwind(AssertUnwindSafe(|| execute(query, tables)))
        .unwrap_or_else(|_| Err("The SQL engine failed on this query. Write it another way.".into()))
        .map_err(|message| format!("{message}\nTables: {}", listing.join("; ")))?;
    let columns: PolarsResult<Vec<_>> = frame
        .columns()
        .iter()
        .filter(|column| !column.name().starts_with(dialect::SORT_COLUMN))
        .map(WireColumn::from_polars)
        .collect();
    let columns = columns.map_err(explain)?;
    Ok(Answer {
        about: about.get().to_owned(),
        names: columns.iter().map(|column| column.name.clone()).collect(),
        height: frame.height(),
        columns: serde_json::to_string(&columns).map_err(|error| error.to_string())?,
    })
}

fn execute(query: &str, tables: Vec<Table>) -> Result<DataFrame, String> {
    let mut names = dialect::Names::default();
    let mut frames = Vec::new();
    for table in tables {
        names.columns.extend(table.columns.iter().map(|column| column.name.clone()));
        names.tables.push(table.name.clone());
        let columns: PolarsResult<Vec<_>> = table.columns.into_iter().map(WireColumn::into_polars).collect();
        frames.push((table.name, columns.and_then(DataFrame::new_infer_height).map_err(explain)?));
    }
    let attempt = |query: &str, whole_numbers: DataType| {
        let mut context = SQLContext::new();
        for (name, frame) in &frames {
            let numbers = frame.columns().iter().filter(|column| column.dtype().is_integer());
            let numbers: Vec<_> =
                numbers.map(|column| col(column.name().clone()).cast(whole_numbers.clone())).collect();
            context.register(name, frame.clone().lazy().with_columns(numbers));
        }
        context.execute(query).and_then(LazyFrame::collect)
    };
    // A sheet has one kind of number, but Polars will not join or stack whole ones with others.
    let collect = |query: &str| match attempt(query, DataType::Int64) {
        Err(error) if error.to_string().contains("64") => attempt(query, DataType::Float64).map_err(explain),
        result => result.map_err(explain),
    };
    collect(&dialect::translate(dialect::parse(query)?, names, &collect)?)
}

fn describe(table: &Table) -> String {
    let columns: Vec<_> = table.columns.iter().map(|column| format!("{:?} {}", column.name, column.kind())).collect();
    format!("{}({})", table.name, columns.join(", "))
}

/// Polars appends its plan and hints for its Python users, which would mislead here.
fn explain(error: PolarsError) -> String {
    let text = error.to_string();
    let problem: String = text.split("\n\n").next().unwrap_or_default().chars().take(500).collect();
    let hint = HINTS.iter().find(|(sign, _)| problem.contains(sign));
    hint.map_or(problem.clone(), |(_, hint)| format!("{problem}. {hint}"))
}
