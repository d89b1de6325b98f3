//! Recipes: a turn's surviving steps as one ordinary script, to run on another file with no model.

mod shelf;

use std::fmt::Write;

pub use shelf::{Listed, Recipe, Shelf};
use sidecell_document::{Document, DocumentError, Source, StepId};
use sidecell_edit::Transaction;
use sidecell_formula::{Axis, Span};
use sidecell_script::{Language, Runner, Script, Store};
use sidecell_workbook::{Control, Workbook};

/// More headers than this are not checked, so that the script stays readable.
const CHECKED_HEADERS: usize = 40;

#[derive(Debug, thiserror::Error)]
pub enum RecipeError {
    #[error("None of these steps was made by a script and still stands, so there is nothing to repeat.")]
    NoSteps,
    #[error(
        "These steps do not run by themselves: {0} They may rest on an edit or a stored value that is not among them."
    )]
    Trial(String),
    #[error("\"{0}\" cannot be a file's name. Use letters, digits and spaces.")]
    Name(String),
    #[error("There is a recipe named \"{0}\" already. Choose another name, or delete that one.")]
    Taken(String),
    #[error("There is no recipe named \"{0}\".")]
    Missing(String),
    #[error("{0} is not a .js, .sql or .py file, so its language is unknown.")]
    Language(String),
    #[error("{0} cannot be used: {1}.")]
    File(String, std::io::Error),
    #[error(transparent)]
    Document(#[from] DocumentError),
}

pub struct Written {
    pub script: Script,
    pub warning: Option<String>,
}

/// Writes the recipe, and tries it on the workbook as it was before the steps.
pub fn write(
    document: &Document,
    steps: &[StepId],
    name: &str,
    runner: &Runner,
    control: &Control,
) -> Result<Written, RecipeError> {
    let first = steps.iter().min().ok_or(RecipeError::NoSteps)?;
    let (mut sources, mut made) = (Vec::new(), Vec::new());
    let later = document.steps_after(first.before(), usize::MAX)?;
    for step in later.iter().filter(|step| steps.contains(&step.id) && !step.taken_back) {
        if let Some(source) = document.source(step.id)? {
            sources.push((step.label.as_str(), source));
            made.push(step);
        }
    }
    let (first, last) = made.first().zip(made.last()).ok_or(RecipeError::NoSteps)?;
    let before = document.version(first.id.before(), control)?.workbook;
    let request = first.turn.as_ref().map_or("", |turn| &turn.request);
    let script = compose(name, request, &before, &sources);

    let mut trial = Transaction::new(before, document.calculated().1, control.clone());
    if let Some(error) = runner.run(&mut trial, &script, &mut Store::default(), &mut ()).error {
        return Err(RecipeError::Trial(error.to_string()));
    }
    let alone = later.iter().filter(|step| (first.id..=last.id).contains(&step.id)).count() == made.len();
    let after = document.version(last.id, control)?.workbook;
    let same_cells = |name: &str| {
        trial.inputs().sheet_named(name).map(|sheet| &sheet.cells) == after.sheet_named(name).map(|sheet| &sheet.cells)
    };
    let differs = alone && !after.sheets.iter().all(|sheet| same_cells(&sheet.name));
    let warning = differs.then(|| {
        "Tried on this workbook as it was, it gave other cells than the steps did. Read it before you rely on it."
            .into()
    });
    Ok(Written { script, warning })
}

/// In Python if a step was, since Python can run JavaScript and not the other way round.
fn compose(name: &str, request: &str, before: &Workbook, steps: &[(&str, Source)]) -> Script {
    let python = steps.iter().any(|(_, source)| source.language == Language::Python.as_str());
    let (language, mark) = if python { (Language::Python, "#") } else { (Language::Js, "//") };
    let comment = |text: &str| {
        let lines = text.split(['\n', '\r', '\u{2028}', '\u{2029}']).filter(|line| !line.trim().is_empty());
        lines.map(|line| format!("{mark} {}\n", line.trim())).collect::<String>()
    };
    let javascript =
        |code: &str| if python { format!("eval_js({})\n", python_text(code)) } else { format!("{code}\n") };
    let mut code = comment(&format!("Recipe: {name}\n{request}"));
    code += "\n";
    code += &javascript(&requirement(before, steps));
    for (number, (label, source)) in (1..).zip(steps) {
        write!(code, "\n{}", comment(&format!("Step {number}: {label}"))).ok();
        if !source.active.is_empty() && source.sheets.contains(&source.active) {
            code += &javascript(&format!("workbook.getSheetByName({}).activate();", quoted(&source.active)));
        }
        // The code is not indented, which would change its texts of several lines.
        code += &match source.code.trim_end() {
            own if source.language == Language::Python.as_str() => format!("{own}\n"),
            own if python => javascript(own),
            own => format!("await (async () => {{\n{own}\n}})();\n"),
        };
    }
    Script { language, code }
}

/// The sheets that the steps found there, each with the headers of its first table.
fn requirement(before: &Workbook, steps: &[(&str, Source)]) -> String {
    let mut lines = String::new();
    for sheet in
        before.sheets.iter().filter(|sheet| steps.iter().any(|(_, source)| source.sheets.contains(&sheet.name)))
    {
        let tables = sidecell_context::tables(before, sheet.id);
        let row = tables
            .first()
            .filter(|table| table.header_rows > 0)
            .map(|table| table.area.with(Axis::Rows, Span::one(table.area.first.row.0 + table.header_rows - 1)));
        let headers = row
            .into_iter()
            .flat_map(|row| sheet.cells.constants().iter(row))
            .filter_map(|(at, value)| Some((at, value.as_text()?)));
        let headers: Vec<_> =
            headers.take(CHECKED_HEADERS).map(|(at, text)| format!("{}: {}", at.column, quoted(text))).collect();
        writeln!(lines, "  {}: {{ {} }},", quoted(&sheet.name), headers.join(", ")).ok();
    }
    format!("workbook.require({{\n{lines}}});")
}

/// As a string of JavaScript or of Python.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn python_text(code: &str) -> String {
    if code.contains("'''") || !code.contains('\n') { quoted(code) } else { format!("r'''\n{code}\n'''") }
}
