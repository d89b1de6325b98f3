//! `ask`: a turn of the agent, shown in the terminal.

use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};

use anstyle::{AnsiColor, Style};
use anyhow::{Result, anyhow, bail};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use sidecell_agent::settings::Settings;
use sidecell_agent::step::Mode;
use sidecell_agent::transcript::{Card, Entry, PlanStatus, State, Status, Turn, Update};
use sidecell_agent::{Agent, Audience, Choice, Conversation, Prompt};
use sidecell_document::{Calculate, home};
use sidecell_llm::Provider;
use sidecell_service::remote::Task;

use crate::target::{IN_WINDOW, Target, failed};
use crate::terminal;

/// The options that choose a model.
#[derive(Args)]
#[command(next_help_heading = "Model (as connected in the window unless given)")]
pub struct ModelOptions {
    /// The key comes from ANTHROPIC_API_KEY, OPENAI_API_KEY or SIDECELL_API_KEY, or else the keychain
    #[arg(long, value_parser = PossibleValuesParser::new(Provider::ALL.map(Provider::name)).try_map(|name| name.parse::<Provider>()))]
    provider: Option<Provider>,
    /// http://HOST for anthropic and ollama, http://HOST/v1 for the others
    #[arg(long, value_name = "URL")]
    base_url: Option<String>,
    /// Else the first that the server lists
    #[arg(long)]
    model: Option<String>,
    /// Pause after this many replies of the model
    #[arg(long, value_name = "NUMBER", value_parser = clap::value_parser!(u32).range(1..))]
    max_steps: Option<u32>,
    /// Pause at this cost
    #[arg(long, value_name = "DOLLARS", value_parser = dollars)]
    max_cost: Option<f64>,
}

pub fn dollars(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|dollars| *dollars > 0.0).ok_or("give a number above 0")
}

impl ModelOptions {
    pub fn choice(&self) -> Choice {
        Choice { provider: self.provider, base_url: self.base_url.clone(), model: self.model.clone(), key: None }
    }

    pub fn settings(&self) -> Result<Settings> {
        let mut settings = Settings::load(&home())?;
        let limits = &mut settings.preferences;
        limits.max_steps = self.max_steps.unwrap_or(limits.max_steps);
        limits.max_cost = self.max_cost.unwrap_or(limits.max_cost);
        Ok(settings)
    }
}

#[derive(Args)]
pub struct Ask {
    #[command(flatten)]
    target: Target,
    /// What to do or find out, in plain words
    #[arg(value_parser = task, help_heading = None)]
    task: String,
    /// Only answer: every change is dropped
    #[arg(long, help_heading = None)]
    read_only: bool,
    #[command(flatten)]
    model: ModelOptions,
}

fn task(text: &str) -> Result<String, &'static str> {
    if text.trim().is_empty() { Err("say what to do") } else { Ok(text.into()) }
}

const HOW_TO_CONNECT: &str = "The model is chosen with --provider, --base-url and --model, or in the window. \
    Its key comes from ANTHROPIC_API_KEY (anthropic), OPENAI_API_KEY (openai) or SIDECELL_API_KEY (any).";

impl Ask {
    pub fn run(self) -> Result<()> {
        let (settings, choice, control) = (self.model.settings()?, self.model.choice(), terminal::control());
        let screen = Screen { mode: if self.read_only { Mode::Ask } else { Mode::Edit }, said: Mutex::default() };
        if let Some((windows, workbook)) = self.target.window() {
            let task = Task::new(&self.task, self.read_only, choice.spelt_out(&home(), &settings)?, &settings);
            let turn =
                windows.ask(&workbook, &task, &control, move |update| screen.update(update)).map_err(|failure| {
                    if control.is_stopped() {
                        anyhow!("Stopped. The steps that were finished are in the window.")
                    } else {
                        failed(failure)
                    }
                })?;
            let printed = show_end(&turn);
            if turn.cards().any(|card| card.step.is_some()) {
                terminal::note(IN_WINDOW);
            }
            return why_unfinished(turn.state).map_or(printed, |cause| Err(anyhow!(cause)));
        }
        let only_reads = self.read_only && self.target.elsewhere().is_none();
        let document = if only_reads { self.target.source.read()? } else { self.target.open(Calculate::Missing)? };
        let agent = Agent {
            document: &document,
            home: &home(),
            settings: &settings,
            choice: &choice,
            audience: &screen,
            control: &control,
        };
        // A turn that only reads leaves no history.
        let mut conversation = Conversation::default();
        conversation.kept = false;
        let mut state = agent.run(&mut conversation, Some(&Prompt { text: self.task.clone(), ..Prompt::default() }));
        while matches!(&state, State::Paused { message } if wants_to_go_on(message)) {
            state = agent.run(&mut conversation, None);
        }

        let Some(turn) = conversation.turns.last().cloned() else { return Ok(()) };
        let printed = show_end(&turn);
        let changed = turn.cards().any(|card| card.step.is_some());
        if changed || state == State::Done {
            self.target.finish(&document)?;
        }
        conversation.kept = changed && self.target.elsewhere().is_none();
        if let Err(error) = conversation.save(&document) {
            terminal::warning(&format!("The conversation was not stored: {error}"));
        }
        let Some(cause) = why_unfinished(state) else { return printed };
        match (changed, self.target.elsewhere()) {
            (false, _) => bail!("{cause}\nNothing was changed."),
            (true, Some(output)) => bail!("{cause}\nThe steps that were finished are in {}.", output.display()),
            (true, None) => bail!("{cause}\nThe steps that were finished are saved; `sidecell revert` takes one back."),
        }
    }
}

fn why_unfinished(state: State) -> Option<String> {
    Some(match state {
        State::Done => return None,
        State::Failed { message, about_settings: true } => format!("{message}\n{HOW_TO_CONNECT}"),
        State::Paused { message } if message.contains("budget") => {
            format!("{message} --max-steps and --max-cost set it.")
        }
        State::Failed { message, .. } | State::Paused { message } => message,
        State::Stopped | State::Working => "Stopped.".into(),
    })
}

fn show_end(turn: &Turn) -> Result<()> {
    let printed = if turn.state == State::Done { terminal::result(&turn.answer()) } else { Ok(()) };
    show_spending(turn);
    printed
}

fn wants_to_go_on(why: &str) -> bool {
    if !io::stdin().is_terminal() || !io::stderr().is_terminal() {
        return false;
    }
    write!(io::stderr(), "{} Go on? [y/N] ", terminal::harmless(why)).ok();
    // Reading a line doesn't heed Ctrl+C, so it happens aside.
    let (control, typed) = (terminal::control(), std::thread::spawn(|| io::stdin().lines().next()));
    while !typed.is_finished() && !control.is_stopped() {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    !control.is_stopped() && matches!(typed.join(), Ok(Some(Ok(line))) if line.trim().to_lowercase().starts_with('y'))
}

const DIM: Style = Style::new().dimmed();

fn show_spending(Turn { model, usage, cost, .. }: &Turn) {
    if usage.all_input() > 0 {
        let cost = cost.map_or("cost unknown".into(), |cost| format!("${cost:.4}"));
        let (input, cached, output) = (usage.all_input(), usage.cache_share() * 100.0, usage.output);
        terminal::labelled(
            DIM,
            "used: ",
            &format!("{input} tokens in ({cached:.0}% cached), {output} out, {cost} ({model})"),
        );
    }
}

struct Screen {
    mode: Mode,
    /// The model's words so far. They are progress if it goes on to act, and else its answer.
    said: Mutex<Option<String>>,
}

impl Audience for Screen {
    fn mode(&self) -> Mode {
        self.mode
    }

    fn update(&self, update: Update) {
        let mut said = self.said.lock().unwrap_or_else(PoisonError::into_inner);
        match update {
            Update::Entry { entry: Entry::Text { text }, .. } => *said = Some(text),
            Update::Append { text } => said.iter_mut().for_each(|said| said.push_str(&text)),
            Update::Truncate { .. } => *said = None,
            Update::Retry { text } => terminal::warning(&text),
            Update::Entry { entry, .. } => {
                let before = said.take().filter(|_| !matches!(entry, Entry::Note { .. }));
                before.iter().for_each(|said| terminal::note(said));
                show(&entry);
            }
            Update::Turn { .. } | Update::Spent { .. } | Update::Status { .. } => {}
        }
    }
}

fn show(entry: &Entry) {
    match entry {
        Entry::Step(card) => show_step(card),
        Entry::Read(place) => terminal::labelled(DIM, "read: ", &place.label),
        Entry::Note { text } => terminal::labelled(DIM, "note: ", text),
        Entry::Plan { items } => items.iter().for_each(|item| {
            let mark = match item.status {
                PlanStatus::Pending => "[ ] ",
                PlanStatus::Active => "[>] ",
                PlanStatus::Done => "[x] ",
            };
            terminal::labelled(DIM, mark, &item.text);
        }),
        Entry::Question { text, answer: None, .. } => terminal::labelled(DIM, "answer in the window: ", text),
        Entry::Text { .. } | Entry::Thinking { .. } | Entry::Question { .. } => {}
    }
}

fn show_step(card: &Card) {
    match card.status {
        Status::Running => terminal::labelled(AnsiColor::Magenta.on_default().bold(), "step: ", &card.title),
        Status::Applied => {
            let places: Vec<&str> = card.changes.iter().map(|place| place.text.as_str()).collect();
            terminal::labelled(AnsiColor::Green.on_default(), "  changed: ", &places.join(", "));
            card.warnings
                .iter()
                .for_each(|warning| terminal::labelled(AnsiColor::Yellow.on_default(), "  warning: ", warning));
        }
        Status::Failed | Status::Rejected | Status::Stopped => {
            terminal::labelled(
                AnsiColor::Yellow.on_default(),
                "  not applied: ",
                card.reason.as_deref().unwrap_or("stopped"),
            );
        }
        Status::Waiting => terminal::labelled(DIM, "  waiting: ", "accept or reject it in the window"),
        Status::Unchanged => {}
    }
}
