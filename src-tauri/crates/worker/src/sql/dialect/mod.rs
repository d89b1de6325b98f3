//! From the SQL that people write to the SQL that Polars runs.
//!
//! Names match in any case, and subqueries that give one value are run first. Where Polars would fail, or worse,
//! would give another number than SQL does, the query is spelt differently.

mod expressions;
mod grouping;
mod windows;

use std::ops::ControlFlow;

pub use grouping::SORT_COLUMN;
use polars::prelude::{AnyValue, DataFrame, DataType};
use sqlparser::{
    ast::{
        Expr, Ident, ObjectName, ObjectNamePart, Query, Select, SelectItem, Statement, TableFactor, Visit, VisitMut,
        Visitor, VisitorMut, With,
    },
    dialect::GenericDialect,
    parser::{Parser, ParserOptions},
};

type Collect<'a> = &'a dyn Fn(&str) -> Result<DataFrame, String>;

#[derive(Default)]
pub struct Names {
    pub tables: Vec<String>,
    pub columns: Vec<String>,
}

fn parser(text: &str) -> Result<Parser<'static>, String> {
    let options = ParserOptions::new().with_trailing_commas(true);
    Parser::new(&GenericDialect).with_options(options).try_with_sql(text).map_err(|error| error.to_string())
}

pub fn parse(text: &str) -> Result<Query, String> {
    let mut statements = parser(text)?.parse_statements().map_err(|error| {
        let problem = error.to_string().replace("sql parser error: ", "");
        format!("{problem}. Put a name with spaces in double quotes, and text in single quotes.")
    })?;
    match statements.pop() {
        Some(Statement::Query(query)) if statements.is_empty() => Ok(*query),
        _ => Err("Give one SELECT query. SQL only reads; write its result with range.setFrame in JavaScript.".into()),
    }
}

/// The names that a query reads from, and those that it defines.
#[derive(Default)]
struct Mentions {
    read: Vec<String>,
    defined: Names,
}

impl Visitor for Mentions {
    type Break = ();

    fn pre_visit_query(&mut self, query: &Query) -> ControlFlow<()> {
        let steps = query.with.iter().flat_map(|with| &with.cte_tables);
        self.defined.tables.extend(steps.map(|step| step.alias.name.value.clone()));
        ControlFlow::Continue(())
    }

    fn pre_visit_select(&mut self, select: &Select) -> ControlFlow<()> {
        for item in &select.projection {
            if let SelectItem::ExprWithAlias { alias, .. } = item {
                self.defined.columns.push(alias.value.clone());
            }
        }
        ControlFlow::Continue(())
    }

    fn pre_visit_table_factor(&mut self, table: &TableFactor) -> ControlFlow<()> {
        if let TableFactor::Table { name, args: None, .. } = table {
            self.read.extend(name.0.first().and_then(ObjectNamePart::as_ident).map(|name| name.value.clone()));
        }
        ControlFlow::Continue(())
    }
}

fn mentions(query: &Query) -> Mentions {
    let mut mentions = Mentions::default();
    let _ = Visit::visit(query, &mut mentions);
    mentions
}

pub fn tables_of(query: &Query) -> Vec<String> {
    let Mentions { mut read, defined } = mentions(query);
    read.retain(|name| !defined.tables.contains(name));
    read.sort();
    read.dedup();
    read
}

pub fn translate(mut query: Query, mut names: Names, collect: Collect) -> Result<String, String> {
    let defined = mentions(&query).defined;
    names.tables.extend(defined.tables);
    names.columns.extend(defined.columns);
    if let ControlFlow::Break(message) = VisitMut::visit(&mut query, &mut Reshaping) {
        return Err(message);
    }
    match VisitMut::visit(&mut query, &mut Translation { names, collect, steps: Vec::new(), taken_out: Vec::new() }) {
        ControlFlow::Break(message) => Err(message),
        ControlFlow::Continue(()) => Ok(query.to_string()),
    }
}

struct Translation<'a> {
    names: Names,
    collect: Collect<'a>,
    /// The WITH steps seen so far, as translated, which a subquery may read.
    steps: Vec<String>,
    taken_out: Vec<Option<With>>,
}

/// Goes first, while expressions still read as they were written.
struct Reshaping;

impl VisitorMut for Reshaping {
    type Break = String;

    fn pre_visit_query(&mut self, query: &mut Query) -> ControlFlow<String> {
        grouping::select_sort_keys(query);
        ControlFlow::Continue(())
    }

    fn post_visit_select(&mut self, select: &mut Select) -> ControlFlow<String> {
        name_columns(select);
        grouping::group_before_windows(select).map_or_else(ControlFlow::Break, ControlFlow::Continue)
    }
}

/// Polars would call both `SUM(a)` and `AVG(a)` "a", and refuses two columns of one name.
fn name_columns(select: &mut Select) {
    let mut taken = Vec::new();
    for item in &mut select.projection {
        let SelectItem::UnnamedExpr(expr) = item else { continue };
        let own = match expr {
            Expr::Identifier(name) => Some(name.value.clone()),
            Expr::CompoundIdentifier(parts) => parts.last().map(|name| name.value.clone()),
            _ => None,
        };
        let stem = own.clone().unwrap_or_else(|| expr.to_string().replace('"', ""));
        let repeats = taken.iter().filter(|other| **other == stem).count();
        if own.is_none() || repeats > 0 {
            let name = if repeats > 0 { format!("{stem}_{}", repeats + 1) } else { stem.clone() };
            *item = SelectItem::ExprWithAlias { expr: expr.clone(), alias: Ident::with_quote('"', name) };
        }
        taken.push(stem);
    }
}

impl VisitorMut for Translation<'_> {
    type Break = String;

    /// WITH steps are taken out and translated one by one, so that each is known to what follows it.
    fn pre_visit_query(&mut self, query: &mut Query) -> ControlFlow<String> {
        let mut with = query.with.take();
        for step in with.iter_mut().flat_map(|with| &mut with.cte_tables) {
            VisitMut::visit(step, self)?;
            self.steps.push(step.to_string());
        }
        self.taken_out.push(with);
        ControlFlow::Continue(())
    }

    fn post_visit_query(&mut self, query: &mut Query) -> ControlFlow<String> {
        query.with = self.taken_out.pop().flatten();
        let own = query.with.as_ref().map_or(0, |with| with.cte_tables.len());
        self.steps.truncate(self.steps.len().saturating_sub(own));
        ControlFlow::Continue(())
    }

    fn pre_visit_relation(&mut self, name: &mut ObjectName) -> ControlFlow<String> {
        if let Some(ObjectNamePart::Identifier(name)) = name.0.first_mut() {
            respell(name, &self.names.tables);
        }
        ControlFlow::Continue(())
    }

    fn post_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<String> {
        let replacement = match expr {
            Expr::Identifier(name) => {
                respell(name, &self.names.columns);
                None
            }
            Expr::CompoundIdentifier(parts) => {
                parts.last_mut().into_iter().for_each(|name| respell(name, &self.names.columns));
                None
            }
            Expr::Subquery(query) => Some(self.single_value(query)),
            Expr::Function(function) if function.over.is_some() => windows::spell_out(function),
            _ => expressions::spell_out(expr).map(Ok),
        };
        let parsed = |text: String| parser(&text)?.parse_expr().map_err(|error| error.to_string());
        match replacement.map(|text| text.and_then(parsed)) {
            Some(Err(message)) => return ControlFlow::Break(message),
            Some(Ok(new)) => *expr = new,
            None => {}
        }
        ControlFlow::Continue(())
    }
}

impl Translation<'_> {
    /// A subquery's result as a literal.
    fn single_value(&self, query: &Query) -> Result<String, String> {
        let with = if self.steps.is_empty() { String::new() } else { format!("WITH {} ", self.steps.join(", ")) };
        let frame = (self.collect)(&format!("{with}SELECT * FROM ({query}) AS single")).map_err(|message| {
            format!("{message} (A subquery that gives one value cannot use the outer row; use a JOIN or OVER.)")
        })?;
        let ([column], 0..=1) = (frame.columns(), frame.height()) else {
            return Err(format!("A subquery used as a value gave {} rows of {}.", frame.height(), frame.width()));
        };
        Ok(match column.get(0).unwrap_or(AnyValue::Null) {
            AnyValue::Null => "NULL".into(),
            AnyValue::Boolean(truth) => truth.to_string(),
            value if value.dtype().is_integer() => format!("({value})"),
            value if value.dtype().is_numeric() => {
                value.extract::<f64>().map_or("NULL".into(), |number| format!("CAST('{number:e}' AS DOUBLE)"))
            }
            value => {
                let text = column.cast(&DataType::String).ok();
                let text = text.as_ref().and_then(|text| text.str().ok()?.get(0)).unwrap_or_default();
                match value {
                    AnyValue::Date(_) => format!("DATE('{text}')"),
                    AnyValue::Datetime(..) => format!("TIMESTAMP('{text}')"),
                    _ => format!("'{}'", text.replace('\'', "''")),
                }
            }
        })
    }
}

fn respell(name: &mut Ident, known: &[String]) {
    let wanted = name.value.to_lowercase();
    if !known.contains(&name.value)
        && let Some(found) = known.iter().find(|known| known.to_lowercase() == wanted)
    {
        *name = Ident::with_quote('"', found);
    }
}
