//! Opening, saving and recovering.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::Deserialize;
use sidecell_document::{Access, Document, OpenOptions, Overwrite, real_path};
use sidecell_files::{ReadOptions, csv};
use sidecell_workbook::{Control, Locale, SheetId};
use ts_rs::TS;

use crate::{Failure, Service, Session, document::DocumentState, protocol::Area, window::Start};

const SAMPLE: &[u8] = include_bytes!("../../../../samples/sample.xlsx");

pub fn register(area: &mut Area) {
    area.edit("open", open);
    area.edit("attach", attach);
    area.edit("save", save);
    area.edit("save_as", save_as);
    area.edit("export", export);
    area.edit("reload", reload);
    area.edit("recover", |session, ()| {
        session.job("Recovering", |control| Ok(session.document()?.recover(control)?))
    });
    area.edit("discard_unsaved", |session, ()| Ok(session.document()?.discard_unsaved()?));
    area.read("recoverable", |session, ()| Ok(Document::recoverable(session.service().home())));
    area.read("discard_recoverable", |session, id: String| {
        Ok(Document::reopen(&id, &options(session), &Control::default())?.discard_unsaved()?)
    });
    area.read("changed_on_disk", |session, ()| Ok(session.document().is_ok_and(|document| document.changed_on_disk())));
    area.read("exists", |_, path: PathBuf| Ok(path.exists()));
}

fn options(session: &Session) -> OpenOptions {
    // Formulas then read a text such as "3/2/2024" as this user's Excel would.
    let date_order = sys_locale::get_locale().map(|tag| Locale::from_tag(&tag).date_order);
    let settings = sidecell_calc::Settings { date_order, ..Default::default() };
    OpenOptions { access: Access::Home(session.service().home().to_owned()), settings, ..OpenOptions::default() }
}

impl Service {
    /// The window that has this file open.
    pub(crate) fn window_of(&self, path: &Path) -> Option<Arc<Session>> {
        let path = Some(real_path(path));
        let has_it = |session: &Arc<Session>| session.document().is_ok_and(|document| document.status().path == path);
        self.sessions().into_iter().filter(|session| session.window().is_ok()).find(has_it)
    }
}

/// Answers `None` where the file is open in a window already, which then comes forward.
fn open(session: &Arc<Session>, start: Start) -> Result<Option<DocumentState>, Failure> {
    let (service, options) = (session.service(), options(session));
    *session.opening.lock() = Some(start.clone());
    let opened = session.job("Opening", |control| {
        Ok::<_, Failure>(Some(match &start {
            Start::Welcome => return Ok(None),
            Start::Blank => Document::untitled("Untitled", sidecell_files::blank(), &options, control)?,
            Start::Sample => {
                let sample = sidecell_files::read(SAMPLE.to_vec(), "Sample", &ReadOptions::default(), control)?;
                Document::untitled("Sample", sample.workbook, &options, control)?
            }
            Start::Unsaved { id } => {
                let document = Document::reopen(id, &options, control)?;
                document.recover(control)?;
                document
            }
            Start::File { path } => match service.window_of(path) {
                Some(other) => return other.window()?.bring_forward().map(|()| None),
                None => Document::open(path, &options, control)?,
            },
        }))
    });
    if let Ok(Some(document)) = &opened {
        session.attach(document.clone());
        note_recent(session, document);
        tracing::info!(format = document.status().format.extension(), "opened");
    }
    *session.opening.lock() = None;
    Ok(opened?.map(|document| DocumentState::of(&document)))
}

/// Shares the document of the window that has this file open. Answers `None` if no window has.
fn attach(session: &Arc<Session>, path: PathBuf) -> Result<Option<DocumentState>, Failure> {
    let Some(window) = session.service().window_of(&path) else { return Ok(None) };
    let document = window.document()?;
    session.attach(document.clone());
    Ok(Some(DocumentState::of(&document)))
}

fn note_recent(session: &Session, document: &Document) {
    if let Some(path) = document.status().path {
        session.service().change_preferences(|preferences| preferences.opened(&path));
    }
}

#[derive(Deserialize, TS)]
struct SaveFile {
    /// The user has agreed to write over what another program saved.
    overwrite: bool,
}

/// Each way of saving answers with warnings of what the format could not hold.
fn save(session: &Arc<Session>, SaveFile { overwrite }: SaveFile) -> Result<Vec<String>, Failure> {
    let overwrite = if overwrite { Overwrite::TheUserSaidSo } else { Overwrite::Never };
    session.job("Saving", |control| Ok(session.document()?.save(overwrite, control)?))
}

fn save_as(session: &Arc<Session>, path: PathBuf) -> Result<Vec<String>, Failure> {
    let document = session.document()?;
    let warnings = session.job("Saving", |control| document.save_as(&path, control))?;
    note_recent(session, &document);
    Ok(warnings)
}

#[derive(Deserialize, TS)]
struct ExportSheet {
    path: PathBuf,
    sheet: SheetId,
}

fn export(session: &Arc<Session>, ExportSheet { path, sheet }: ExportSheet) -> Result<Vec<String>, Failure> {
    let document = session.document()?;
    let mut workbook = document.workbook();
    workbook.active.0 = sheet;
    session.job("Exporting", |control| Ok(document.export(&workbook, &path, session.service().home(), control)?))
}

/// Reads the file again; with options, as another spelling of CSV.
fn reload(session: &Arc<Session>, csv: Option<csv::Options>) -> Result<(), Failure> {
    session.job("Opening", |control| Ok(session.document()?.reload(csv.map(|csv| ReadOptions { csv }), control)?))
}
