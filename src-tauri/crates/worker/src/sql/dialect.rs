//! From the SQL that people write to the SQL that Polars runs.
//!
//! Names match in any case, a few common functions are spelt out, subqueries that give one value are run first,
//! and no integer is left where it could wrap around.

use std::ops::ControlFlow;

use polars::prelude::{AnyValue, DataFrame, DataType};
use sqlparser::{
    ast::{
        BinaryOperator, Expr, Function, FunctionArguments, GroupByExpr, Ident, ObjectName, ObjectNamePart, OrderBy,
        OrderByKind, Query, Select, SelectItem, SetExpr, Statement, TableFactor, Value, Visit, VisitMut, Visitor,
        VisitorMut,
    },
    dialect::GenericDialect,
    parser::{Parser, ParserOptions},
};

type Collect<'a> = &'a dyn Fn(&str) -> Result<DataFrame, String>;

const NUDGE: &str = "1.0000000000000004";
/// Starts the names of columns that are there only to sort by.
pub const SORT_COLUMN: &str = "__sort_";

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
    match VisitMut::visit(&mut query, &mut Translation { names, collect, steps: Vec::new() }) {
        ControlFlow::Break(message) => Err(message),
        ControlFlow::Continue(()) => Ok(query.to_string()),
    }
}

struct Translation<'a> {
    names: Names,
    collect: Collect<'a>,
    /// The WITH steps seen so far, as translated, which a subquery may read.
    steps: Vec<String>,
}

impl VisitorMut for Translation<'_> {
    type Break = String;

    fn pre_visit_query(&mut self, query: &mut Query) -> ControlFlow<String> {
        select_sort_keys(query);
        // Taken out and translated one by one, so that each is known to the next.
        if let Some(mut with) = query.with.take() {
            for step in &mut with.cte_tables {
                VisitMut::visit(step, self)?;
                self.steps.push(step.to_string());
            }
            VisitMut::visit(query, self)?;
            self.steps.truncate(self.steps.len().saturating_sub(with.cte_tables.len()));
            query.with = Some(with);
        }
        ControlFlow::Continue(())
    }

    /// Polars would call both `SUM(a)` and `AVG(a)` "a".
    fn pre_visit_select(&mut self, select: &mut Select) -> ControlFlow<String> {
        for item in &mut select.projection {
            if let SelectItem::UnnamedExpr(expr) = item
                && !matches!(expr, Expr::Identifier(_) | Expr::CompoundIdentifier(_))
            {
                let alias = Ident::with_quote('"', expr.to_string().replace('"', ""));
                *item = SelectItem::ExprWithAlias { expr: expr.clone(), alias };
            }
        }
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
            Expr::BinaryOp { left, op: BinaryOperator::Multiply, right } if !is_double(left) => {
                Some(Ok(format!("CAST({left} AS DOUBLE) * {right}")))
            }
            Expr::Function(function) => spell_out(function).map(Ok),
            Expr::Subquery(query) => Some(self.single_value(query)),
            _ => None,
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

/// After grouping, Polars can sort only by what is selected.
fn select_sort_keys(query: &mut Query) {
    let (SetExpr::Select(select), Some(OrderBy { kind: OrderByKind::Expressions(keys), .. })) =
        (&mut *query.body, &mut query.order_by)
    else {
        return;
    };
    if matches!(&select.group_by, GroupByExpr::Expressions(groups, _) if groups.is_empty()) {
        return;
    }
    for (index, key) in keys.iter_mut().enumerate() {
        let selected = select.projection.iter().position(|item| {
            matches!(item, SelectItem::UnnamedExpr(expr) | SelectItem::ExprWithAlias { expr, .. } if *expr == key.expr)
        });
        if let Some(position) = selected {
            key.expr = Expr::value(Value::Number((position + 1).to_string(), false));
        } else if matches!(key.expr, Expr::Function(_)) {
            let alias = Ident::new(format!("{SORT_COLUMN}{index}"));
            let expr = std::mem::replace(&mut key.expr, Expr::Identifier(alias.clone()));
            select.projection.push(SelectItem::ExprWithAlias { expr, alias });
        }
    }
}

fn is_double(expr: &Expr) -> bool {
    matches!(expr, Expr::Cast { data_type: sqlparser::ast::DataType::Double(_), .. })
}

fn respell(name: &mut Ident, known: &[String]) {
    let wanted = name.value.to_lowercase();
    if !known.contains(&name.value)
        && let Some(found) = known.iter().find(|known| known.to_lowercase() == wanted)
    {
        *name = Ident::with_quote('"', found);
    }
}

/// What Polars needs in place of a call, if anything.
fn spell_out(function: &Function) -> Option<String> {
    let FunctionArguments::List(list) = &function.args else { return None };
    let arguments: Vec<String> = list.args.iter().map(ToString::to_string).collect();
    let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
    let name = function.name.to_string().to_lowercase();
    let date = |day: &str, format: &str| format!("DATE(STRFTIME({day}, '{format}'))");
    Some(match (name.as_str(), arguments.as_slice()) {
        // These are unsigned, and a difference of two would wrap around.
        ("count" | "row_number" | "rank" | "dense_rank" | "length" | "strpos", _) => {
            format!("CAST({function} AS BIGINT)")
        }
        // Polars rounds halves to even, and a spreadsheet away from zero. This nudge is below the 15th digit.
        ("round", [number, places @ ..]) if !number.ends_with(NUDGE) => {
            format!("ROUND(CAST({number} AS DOUBLE) * {NUDGE}, {})", places.first().unwrap_or(&"0"))
        }
        ("len", [text]) => format!("CAST(LENGTH({text}) AS BIGINT)"),
        ("instr", [text, part]) => format!("CAST(STRPOS({text}, {part}) AS BIGINT)"),
        ("year" | "quarter" | "month" | "week" | "day" | "hour" | "minute" | "second", [day]) => {
            format!("CAST(DATE_PART('{name}', {day}) AS BIGINT)")
        }
        ("strftime", [format, day]) if format.starts_with("'%") => format!("STRFTIME({day}, {format})"),
        ("date_trunc", [unit, day]) => match unit.to_lowercase().trim_matches('\'') {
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
