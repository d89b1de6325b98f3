//! Queries that group.

use std::ops::ControlFlow;

use sqlparser::ast::{
    Expr, GroupByExpr, Ident, OrderBy, OrderByKind, Query, Select, SelectItem, SetExpr, Value, VisitMut, VisitorMut,
    visit_expressions,
};

use super::{expressions::is_aggregate, parse};

/// Starts the names of columns that are there only to sort by.
pub const SORT_COLUMN: &str = "__sort_";

fn is_grouped(select: &Select) -> bool {
    !matches!(&select.group_by, GroupByExpr::Expressions(groups, _) if groups.is_empty())
}

/// After grouping, Polars can sort only by what is selected.
pub fn select_sort_keys(query: &mut Query) {
    let (SetExpr::Select(select), Some(OrderBy { kind: OrderByKind::Expressions(keys), .. })) =
        (&mut *query.body, &mut query.order_by)
    else {
        return;
    };
    if !is_grouped(select) {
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

/// Polars would compute a window within each group, so that `SUM(a) / SUM(SUM(a)) OVER ()` came out as 1.
/// The grouping becomes a subquery, and the windows range over its rows.
pub fn group_before_windows(select: &mut Select) -> Result<(), String> {
    let is_window = |expr: &Expr| matches!(expr, Expr::Function(function) if function.over.is_some());
    let found = |expr: &Expr| if is_window(expr) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    if !is_grouped(select) || visit_expressions(&select.projection, found).is_continue() {
        return Ok(());
    }
    let GroupByExpr::Expressions(groups, _) = &select.group_by else {
        return Err("With a window, name the columns in GROUP BY.".into());
    };
    // A group may be given by the position or the alias of what is selected.
    let meaning = |group: &Expr| {
        let selected = select.projection.iter().zip(1..).find_map(|(item, position)| match item {
            SelectItem::ExprWithAlias { expr, alias } if matches!(group, Expr::Identifier(name) if name.value == alias.value) => Some(expr),
            SelectItem::ExprWithAlias { expr, .. } | SelectItem::UnnamedExpr(expr) => {
                (group.to_string() == position.to_string()).then_some(expr)
            }
            _ => None,
        });
        selected.unwrap_or(group).clone()
    };
    let mut lifting = Lifting { lifted: groups.iter().map(meaning).collect() };
    let group_count = lifting.lifted.len();
    let mut projection = select.projection.clone();
    for item in &mut projection {
        if let SelectItem::UnnamedExpr(expr) = item {
            let name = expr.to_string().rsplit('.').next().unwrap_or_default().replace('"', "");
            *item = SelectItem::ExprWithAlias { expr: expr.clone(), alias: Ident::with_quote('"', name) };
        }
    }
    let _ = projection.visit(&mut lifting);

    let mut inner = select.clone();
    let named = |(index, expr)| SelectItem::ExprWithAlias { expr, alias: lifted_name(index) };
    inner.projection = lifting.lifted.into_iter().enumerate().map(named).collect();
    inner.group_by =
        GroupByExpr::Expressions((0..group_count).map(lifted_name).map(Expr::Identifier).collect(), Vec::new());
    inner.distinct = None;
    if let SetExpr::Select(outer) = *parse(&format!("SELECT 1 FROM ({inner}) AS grouped"))?.body {
        *select = Select { projection, distinct: select.distinct.take(), ..*outer };
    }
    Ok(())
}

fn lifted_name(index: usize) -> Ident {
    Ident::new(format!("__grouped_{index}"))
}

/// Replaces groups and aggregates by the subquery's columns.
struct Lifting {
    lifted: Vec<Expr>,
}

impl VisitorMut for Lifting {
    type Break = ();

    fn pre_visit_expr(&mut self, expr: &mut Expr) -> ControlFlow<()> {
        let mut index = self.lifted.iter().position(|lifted| lifted == expr);
        if index.is_none()
            && matches!(expr, Expr::Function(function) if function.over.is_none() && is_aggregate(function))
        {
            index = Some(self.lifted.len());
            self.lifted.push(expr.clone());
        }
        if let Some(index) = index {
            *expr = Expr::Identifier(lifted_name(index));
        }
        ControlFlow::Continue(())
    }
}
