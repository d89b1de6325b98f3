//! How often a correct edit gets a warning: applies each answer of a SpreadsheetBench folder to its input.
//!
//! `cargo run --release -p sidecell-context --example false_alarms FOLDER`

use std::{collections::BTreeMap, error::Error, fs, path::Path};

use sidecell_calc::Engine;
use sidecell_context::{Report, report};
use sidecell_edit::difference::Difference;
use sidecell_formula::Area;
use sidecell_workbook::{Control, Workbook};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let folder = std::env::args().nth(1).ok_or("name a SpreadsheetBench folder")?;
    let mut tasks: Vec<_> =
        fs::read_dir(Path::new(&folder).join("spreadsheet"))?.flatten().map(|task| task.path()).collect();
    tasks.sort();
    let (mut steps, mut warned, mut kinds) = (0, 0, BTreeMap::new());
    for task in tasks {
        let Ok(mut report) = answer(&task) else { continue };
        report.warnings.dedup_by_key(|warning| warning.kind);
        steps += 1;
        warned += usize::from(!report.warnings.is_empty());
        for warning in report.warnings {
            println!("{:?} {} {warning}", warning.kind, task.file_name().unwrap_or_default().display());
            *kinds.entry(warning.kind).or_insert(0) += 1;
        }
    }
    println!("{warned} of {steps} answers get a warning: {kinds:?}");
    Ok(())
}

/// The task's first case whose file name ends in one of `endings`.
fn read(task: &Path, endings: [&str; 2]) -> Result<Workbook> {
    let is_it = |name: &String| name.starts_with("1_") && endings.iter().any(|ending| name.ends_with(ending));
    let mut names = fs::read_dir(task)?.flatten().map(|file| file.file_name().to_string_lossy().into_owned());
    let name = names.find(is_it).ok_or("no such case")?;
    Ok(sidecell_files::read(fs::read(task.join(&name))?, &name, &Default::default(), &Control::default())?.workbook)
}

fn answer(task: &Path) -> Result<Report> {
    let (mut before, answer) = (read(task, ["input.xlsx", "init.xlsx"])?, read(task, ["answer.xlsx", "golden.xlsx"])?);
    let (mut engine, control) = (Engine::default(), Control::default());
    engine.recalculate_all(&mut before, &control)?;
    let mut after = before.clone();
    for theirs in &answer.sheets {
        let id =
            after.sheet_named(&theirs.name).map(|sheet| sheet.id).map_or_else(|| after.add_sheet(&theirs.name), Ok)?;
        let sheet = after.sheet_mut(id).ok_or("no such sheet")?;
        for at in theirs.cells.changed_inputs(&sheet.cells) {
            sheet.cells.set(at, theirs.cells.input(at));
            sheet.styles.set(Area::from(at), Some(answer.style(theirs.id, at)));
        }
        sheet.objects.tables = theirs.objects.tables.clone();
    }
    engine.recalculate(&mut after, &control)?;
    let difference = Difference::between(&before, &after, &[]);
    if difference.is_empty() {
        Err("the answer changes no cell".into())
    } else {
        Ok(report(&before, &after, &difference, &engine))
    }
}
