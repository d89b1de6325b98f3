//! A series' name, categories and values: a formula with a copy of its cells, or constants.

use sidecell_formula::{Formula, FormulaKind, Position, TokenKind, tokens};
use sidecell_workbook::{Value, Workbook, number_to_text, objects::FormulaText, xml::Xml};

use crate::xlsx::schema::valued;

/// The copy only serves programs that draw without calculating.
const MAX_COPIED: usize = 32_000;

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

pub fn read(holder: &Xml) -> Option<FormulaText> {
    let own = holder.elements().next()?;
    let points = || own.children("pt").map(|point| point.child("v").map(Xml::text).unwrap_or_default());
    Some(FormulaText(match own.local() {
        "v" => quoted(own.text()),
        "numLit" => format!("{{{}}}", points().collect::<Vec<_>>().join(",")),
        "strLit" => format!("{{{}}}", points().map(quoted).collect::<Vec<_>>().join(",")),
        _ => own.find("f")?.text().into(),
    }))
}

/// Fills `holder`, which is `tx`, `cat`, `val`, `xVal` or `yVal`.
pub fn write(formula: &FormulaText, holder: &mut Xml, workbook: &Workbook) {
    let text = formula.0.trim_start_matches('=');
    let is_constant = text.starts_with(['"', '{']);
    if let Some(levels) = holder.child_mut("multiLvlStrRef").filter(|_| !is_constant) {
        levels.nodes.clear();
        return levels.push(Xml::new("c:f").with_text(text));
    }
    let (values, code) = if is_constant { (constants(text), None) } else { cells(text, workbook) };
    let is_text = holder.is("tx")
        || !matches!(holder.local(), "val" | "yVal") && values.iter().any(|value| value.as_text().is_some());
    let spell = |value: &Value| match value {
        Value::Number(number) if is_text => Some(number_to_text(*number)),
        Value::Number(number) => Some(number.to_string()),
        Value::Text(text) if is_text => Some(text.to_string()),
        _ => None,
    };
    let point =
        |(index, value)| Some(Xml::new("c:pt").with("idx", index).holding([Xml::new("c:v").with_text(spell(value)?)]));
    let code = (!is_text).then(|| Xml::new("c:formatCode").with_text(code.as_deref().unwrap_or("General")));
    let list = |name: &str| {
        let list = Xml::new(format!("c:{}{name}", if is_text { "str" } else { "num" })).holding(code.clone());
        list.holding([valued("c:ptCount", values.len())]).holding(values.iter().enumerate().filter_map(point))
    };
    let content = match is_constant {
        true if holder.is("tx") => Xml::new("c:v").with_text(values.first().and_then(spell).unwrap_or_default()),
        true => list("Lit"),
        false => {
            let reference =
                Xml::new(if is_text { "c:strRef" } else { "c:numRef" }).holding([Xml::new("c:f").with_text(text)]);
            reference.holding((!values.is_empty()).then(|| list("Cache")))
        }
    };
    holder.nodes.clear();
    holder.push(content);
}

fn constants(text: &str) -> Vec<Value> {
    let value = |token: sidecell_formula::Token| match token.kind {
        TokenKind::Text(text) => Some(Value::from(&*text)),
        TokenKind::Number(number) if text[..token.range.start].ends_with('-') => Some(Value::from(-number)),
        TokenKind::Number(number) => Some(Value::from(number)),
        _ => None,
    };
    tokens(text).filter_map(value).collect()
}

/// The values that the formula refers to, and the number format of the first.
fn cells(text: &str, workbook: &Workbook) -> (Vec<Value>, Option<String>) {
    let formula = Formula::from_file(text, Position::A1, FormulaKind::Legacy);
    let references = formula.references(Position::A1).filter(|reference| !reference.scope.is_external());
    let areas = references.filter_map(|reference| Some((workbook.sheet_named(reference.sheet()?)?, reference.area()?)));
    let places: Vec<_> =
        areas.flat_map(|(sheet, area)| area.positions().map(move |at| (sheet, at))).take(MAX_COPIED + 1).collect();
    let code = places.first().map(|(sheet, at)| workbook.style(sheet.id, *at).number_format.to_string());
    let values = places.iter().filter(|_| places.len() <= MAX_COPIED).map(|(sheet, at)| sheet.cells.value(*at).clone());
    (values.collect(), code)
}
