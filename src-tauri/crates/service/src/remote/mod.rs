//! Work that another process, `sidecell` or an MCP client, sends to a workbook that is open in a window.
//!
//! This is the window's side; [`Windows`] is the sender's.

mod ask;
mod client;
pub mod mcp;

use std::{
    path::PathBuf,
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

pub use ask::Task;
pub use client::Windows;
use serde::{Deserialize, Serialize};
use sidecell_agent::{
    settings::Settings,
    step::{Outcome, Step},
    tools::read_range,
};
use sidecell_context::{OverviewOptions, overview};
use sidecell_document::{Author, Document, StepId, Turn};
use sidecell_script::{Runner, Script, Store};
use sidecell_workbook::Control;
use ts_rs::TS;

use crate::{Failure, Session, history, protocol::Area};

/// A tool's answer has room for so many bytes.
const ANSWER_BYTES: usize = 24_000;

pub fn register(area: &mut Area) {
    area.read("workbooks", |client, ()| Ok(open(client).into_iter().map(|(workbook, _)| workbook).collect::<Vec<_>>()));
    area.read("read", |client, (id, reading): (String, Reading)| reading.of(&*window(client, &id)?.document()?));
    area.read("snapshot", snapshot);
    area.read("run", run);
    area.read("ask", ask::ask);
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
pub struct OpenWorkbook {
    /// Its path; for an untitled one its name, with a number if another has that name.
    pub id: String,
    pub path: Option<PathBuf>,
    pub unsaved: bool,
}

fn open(client: &Session) -> Vec<(OpenWorkbook, Arc<Session>)> {
    let mut found: Vec<(OpenWorkbook, Arc<Session>)> = Vec::new();
    for session in client.service().sessions().into_iter().filter(|session| session.window().is_ok()) {
        let Ok(status) = session.document().map(|document| document.status()) else { continue };
        let path = status.path.map(|path| path.to_string_lossy().into_owned());
        let mut names = [path.clone().unwrap_or(status.name.clone())]
            .into_iter()
            .chain((2..).map(|number| format!("{} ({number})", status.name)));
        let id = names.find(|name| found.iter().all(|(other, _)| other.id != *name)).unwrap_or_default();
        found.push((OpenWorkbook { id, path: path.map(PathBuf::from), unsaved: status.unsaved }, session));
    }
    found
}

fn window(client: &Session, id: &str) -> Result<Arc<Session>, Failure> {
    let found = open(client).into_iter().find(|(workbook, _)| workbook.id == id);
    found.map(|(_, session)| session).ok_or_else(|| Failure::new(format!("{id} is no longer open in a window.")))
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "RemoteReading")]
pub enum Reading {
    Overview,
    Range(String),
}

impl Reading {
    pub fn of(&self, document: &Document) -> Result<String, Failure> {
        match self {
            Self::Overview => Ok(overview(&document.workbook(), &OverviewOptions::default()).text),
            Self::Range(range) => Ok(read_range(&document.workbook(), range, None).map_err(Failure::new)?.1),
        }
    }
}

/// Writes the workbook as it is now to a file in the socket's private folder, which the client deletes.
fn snapshot(client: &Arc<Session>, id: String) -> Result<PathBuf, Failure> {
    let (document, home) = (window(client, &id)?.document()?, client.service().home());
    let path = tempfile::Builder::new().suffix(".xlsm").tempfile_in(home.join("run"))?.into_temp_path();
    document.export(&document.workbook(), &path, home, &Control::default())?;
    Ok(path.keep()?)
}

/// A script to run as one step, in a window or in a file.
#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(rename = "RemoteJob")]
pub struct Job {
    #[ts(type = "unknown")]
    pub script: Script,
    pub title: String,
    pub author: Author,
    pub turn: Option<Turn>,
    #[ts(type = "unknown")]
    pub store: Store,
    pub seconds: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[ts(rename = "RemoteDone")]
pub struct Done {
    pub output: String,
    /// Why nothing was changed, if the step failed or was rejected.
    pub failure: Option<String>,
    pub step: Option<StepId>,
    pub report: String,
    pub notices: Vec<String>,
    /// All of the above, as a model gets it.
    pub for_model: String,
    #[ts(type = "unknown")]
    pub store: Store,
}

impl Job {
    /// Makes the step through `supervised`, which chooses who watches it.
    pub fn run(
        mut self,
        home: &std::path::Path,
        supervised: impl FnOnce(&Runner, &Step, &mut Store) -> Result<Outcome, Failure>,
    ) -> Result<Done, Failure> {
        let mut settings = Settings::load(home)?.script_settings(home);
        settings.limits.time =
            self.seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).unwrap_or(settings.limits.time);
        let step = Step { turn: self.turn, ..Step::new(&self.script, &self.title, self.author) };
        let outcome = supervised(&Runner::new(settings), &step, &mut self.store)?;
        let (for_model, succeeded) = (outcome.for_model(ANSWER_BYTES), outcome.succeeded());
        let Outcome { card, report, notices, .. } = outcome;
        let failure = (!succeeded).then(|| card.reason.unwrap_or_else(|| "Stopped.".into()));
        Ok(Done { output: card.output, failure, step: card.step, report, notices, for_model, store: self.store })
    }
}

/// The step stops if its sender goes away.
fn run(client: &Arc<Session>, (id, job): (String, Job)) -> Result<Done, Failure> {
    let window = window(client, &id)?;
    while_connected(client, |control| {
        job.run(client.service().home(), |runner, step, store| {
            history::steps::run(&window, runner, step, store, control)
        })
    })
}

/// Gives `work` a control that stops when the client hangs up.
fn while_connected<T>(client: &Session, work: impl FnOnce(&Control) -> Result<T, Failure>) -> Result<T, Failure> {
    let control = &Control::default();
    thread::scope(|scope| {
        let (_running, ended) = mpsc::channel::<()>();
        thread::Builder::new().spawn_scoped(scope, move || {
            while ended.recv_timeout(Duration::from_millis(50)) == Err(mpsc::RecvTimeoutError::Timeout)
                && client.is_connected()
            {}
            control.stop();
        })?;
        work(control)
    })
}
