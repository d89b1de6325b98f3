//! Files given to the chat come in as new sheets, in one step.

use std::path::PathBuf;
use std::sync::Arc;

use serde::Serialize;
use sidecell_document::{Document, OpenOptions};
use sidecell_edit::Command;
use sidecell_workbook::SheetId;
use ts_rs::TS;

use crate::{Failure, Session};

#[derive(Serialize, TS)]
pub struct AttachedFiles {
    sheets: Vec<AttachedSheet>,
    /// What reading them left out or guessed.
    notices: Vec<String>,
}

#[derive(Serialize, TS)]
struct AttachedSheet {
    id: SheetId,
    name: String,
}

pub fn attach(session: &Arc<Session>, paths: Vec<PathBuf>) -> Result<AttachedFiles, Failure> {
    let files = session.job("Opening", |control| {
        paths.iter().map(|path| Document::open(path, &OpenOptions::default(), control)).collect::<Result<Vec<_>, _>>()
    })?;
    let names: Vec<String> = files.iter().map(|file| file.status().name).collect();
    let sheets = session.commit(format!("Add the sheets of {}", names.join(", ")), |transaction| {
        let own = transaction.inputs().sheets.len();
        for file in &files {
            transaction.apply(Command::ImportSheets { workbook: Box::new(file.workbook()) })?;
        }
        let added = transaction.inputs().sheets.iter().skip(own).filter(|sheet| sheet.is_visible());
        Ok(added.map(|sheet| AttachedSheet { id: sheet.id, name: sheet.name.clone() }).collect())
    })?;
    Ok(AttachedFiles { sheets, notices: files.iter().flat_map(|file| file.status().notices).collect() })
}
