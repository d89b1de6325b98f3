//! The agent at work on a task. It is handed the input in memory, and its scripts can reach no file, so no answer.

use std::{
    fmt, fs,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::Instant,
};

use anyhow::{Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use sidecell_agent::{
    Agent, Audience, Choice, Conversation, Prompt,
    settings::Settings,
    step::{self, Mode, Step},
    transcript::{State, Status, Turn, Update},
};
use sidecell_document::{Author, Document, OpenOptions, home};
use sidecell_files::save_atomically;
use sidecell_script::{Script, Store};
use sidecell_workbook::Control;

use super::{output_path, report::TaskResult, tasks::Task};
use crate::{ask::ModelOptions, terminal};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Spent {
    pub steps: usize,
    pub tokens_in: u64,
    pub tokens_cached: u64,
    pub tokens_out: u64,
    /// In dollars; `null` where the model has no known price.
    pub cost: Option<f64>,
    pub seconds: f64,
}

impl Spent {
    fn of(turn: &Turn) -> Self {
        let [tokens_in, tokens_cached, tokens_out] =
            [turn.usage.all_input(), turn.usage.cache_read, turn.usage.output].map(u64::from);
        Self { steps: turn.cards().count(), tokens_in, tokens_cached, tokens_out, cost: turn.cost, seconds: 0.0 }
    }

    pub fn and(self, other: &Self) -> Self {
        Self {
            steps: self.steps + other.steps,
            tokens_in: self.tokens_in + other.tokens_in,
            tokens_cached: self.tokens_cached + other.tokens_cached,
            tokens_out: self.tokens_out + other.tokens_out,
            cost: self.cost.into_iter().chain(other.cost).reduce(|a, b| a + b),
            seconds: self.seconds + other.seconds,
        }
    }
}

impl fmt::Display for Spent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { steps, tokens_in, tokens_cached, tokens_out, cost, seconds } = self;
        let cost = cost.map_or("cost unknown".into(), |cost| format!("${cost:.2}"));
        write!(
            f,
            "{steps} steps, {tokens_in} tokens in ({tokens_cached} cached), {tokens_out} out, {cost}, {seconds:.0} s of work"
        )
    }
}

struct Nobody;

impl Audience for Nobody {
    fn update(&self, _: Update) {}

    fn mode(&self) -> Mode {
        Mode::Edit
    }
}

pub struct Attempts {
    folder: PathBuf,
    settings: Settings,
    choice: Choice,
    replay: bool,
    budget: Option<f64>,
    cost: Mutex<f64>,
}

impl Attempts {
    pub fn new(folder: &Path, model: &ModelOptions, replay: bool, budget: Option<f64>) -> Result<Self> {
        let (mut settings, choice) = (model.settings()?, model.choice());
        // A score is the product's, not that of one user's instructions.
        settings.preferences.instructions.clear();
        let model = choice.model.clone().or_else(|| Some(settings.connection.clone()?.model?.id));
        let (about, path) =
            (serde_json::json!({ "model": model, "replay": replay }).to_string(), folder.join("run.json"));
        let same_run = fs::read_to_string(&path).map_or(true, |earlier| earlier == about);
        ensure!(same_run, "{} holds a run with another model or protocol. Give another --out.", folder.display());
        fs::create_dir_all(folder).map_err(|error| anyhow!("{} cannot be made: {error}.", folder.display()))?;
        save_atomically(&path, about.as_bytes())?;
        let earlier = fs::read_dir(folder)?.flatten().filter_map(|entry| Self::stored(&entry.path())?.spent.cost);
        Ok(Self { folder: folder.into(), settings, choice, replay, budget, cost: Mutex::new(earlier.sum()) })
    }

    fn stored(path: &Path) -> Option<TaskResult> {
        serde_json::from_slice(
            &fs::read(Some(path).filter(|path| path.to_string_lossy().ends_with("_result.json"))?).ok()?,
        )
        .ok()
    }

    /// `None` leaves the task for a later run: the budget is spent, or the provider failed.
    pub fn result(&self, task: &Task) -> Result<Option<TaskResult>> {
        let path = self.folder.join(format!("{}_result.json", task.id));
        if let Some(result) = Self::stored(&path) {
            return Ok(Some(result));
        } else if self.budget.is_some_and(|budget| *self.cost.lock().unwrap_or_else(PoisonError::into_inner) >= budget)
        {
            return Ok(None);
        }
        let (started, control) = (Instant::now(), terminal::control());
        let (mut spent, mut first) = (Spent::default(), None);
        for case in &task.cases {
            let output = output_path(&self.folder, task, case);
            // With an input that does not open there is no output, and the case fails for that.
            let Ok(document) = Document::open(&case.input, &OpenOptions::default(), &control) else { continue };
            if let Some(turn) = first.as_ref().filter(|_| self.replay) {
                self.replay(&document, turn, &control);
            } else {
                let transcript = self.folder.join(format!("{}_{}_transcript.json", case.number, task.id));
                let Some(turn) = self.ask(&document, task, &transcript, &control)? else { return Ok(None) };
                spent = spent.and(&Spent::of(&turn));
                first.get_or_insert(turn);
            }
            if let Err(error) = document.export(&document.workbook(), &output, &home(), &control) {
                terminal::warning(&format!("{}: {error}", task.id));
            }
        }
        control.check()?;
        let spent = Spent { seconds: started.elapsed().as_secs_f64(), ..spent };
        let result = TaskResult::of(task, |case| output_path(&self.folder, task, case), spent);
        save_atomically(&path, &serde_json::to_vec_pretty(&result)?)?;
        Ok(Some(result))
    }

    fn ask(&self, document: &Arc<Document>, task: &Task, transcript: &Path, control: &Control) -> Result<Option<Turn>> {
        let agent = Agent {
            document,
            home: &home(),
            settings: &self.settings,
            choice: &self.choice,
            audience: &Nobody,
            control,
        };
        let mut conversation = Conversation::default();
        let state = agent.run(&mut conversation, Some(&Prompt { text: task.request(), ..Prompt::default() }));
        save_atomically(transcript, &serde_json::to_vec_pretty(&conversation)?)?;
        let Some(turn) = conversation.turns.pop() else { return Ok(None) };
        *self.cost.lock().unwrap_or_else(PoisonError::into_inner) += turn.cost.unwrap_or(0.0);
        match state {
            State::Failed { message, about_settings: true } => bail!("{message}"),
            _ if self.budget.is_some() && turn.cost.is_none() && turn.usage.all_input() > 0 => {
                bail!(
                    "The price of {} is not known, so --budget cannot be kept. Add it under \"prices\" in agent.json.",
                    turn.model
                )
            }
            // Where the model never answered, the fault is not the agent's.
            State::Failed { message, .. } if turn.entries.is_empty() => {
                terminal::warning(&format!("{}: {message}", task.id));
                Ok(None)
            }
            State::Stopped | State::Working => Ok(None),
            State::Done | State::Paused { .. } | State::Failed { .. } => Ok(Some(turn)),
        }
    }

    /// Steps that only read are made again too, since they may have stored values for later ones.
    fn replay(&self, document: &Document, turn: &Turn, control: &Control) {
        let (runner, mut store) = (self.settings.runner(&home()), Store::default());
        for card in turn.cards().filter(|card| matches!(card.status, Status::Applied | Status::Unchanged)) {
            let script = Script { language: card.language, code: card.code.clone() };
            step::run(document, &runner, &Step::new(&script, &card.title, Author::Agent), &mut store, control, &mut ());
        }
    }
}
