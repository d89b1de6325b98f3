//! `run` and `recipe`: a script file as one step, and steps as a script file.

use std::{path::PathBuf, time::Duration};

use anyhow::{Result, bail};
use clap::Args;
use sidecell_agent::{
    recipe::{self, Recipe},
    settings::Settings,
    step::{self, Step},
};
use sidecell_document::{Author, Calculate, StepId, home};
use sidecell_script::{Language, Runner, Store};

use crate::{
    history::turn_of,
    target::{Source, Target},
    terminal,
};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    target: Target,
    /// A .js, .sql or .py file
    script: PathBuf,
    /// End the script after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let year = Duration::from_secs(365 * 24 * 3600);
    duration
        .filter(|duration| !duration.is_zero())
        .map(|duration| duration.min(year))
        .ok_or("give a number of seconds above 0")
}

impl Run {
    pub fn run(self) -> Result<()> {
        let (script, title) =
            (Recipe::read(&self.script)?.script, self.script.file_name().unwrap_or_default().to_string_lossy());
        let mut settings = Settings::load(&home())?.script_settings(&home());
        settings.limits.time = self.timeout.unwrap_or(settings.limits.time);
        let document = self.target.open(Calculate::Missing)?;
        let step = Step::new(&script, &title, Author::Script);
        let outcome =
            step::run(&document, &Runner::new(settings), &step, &mut Store::default(), &terminal::control(), &mut ());
        let printed = terminal::result(&outcome.card.output);
        if !outcome.succeeded() {
            bail!("{title}: {}\nNothing was changed.", outcome.card.reason.as_deref().unwrap_or("Stopped."));
        }
        self.target.finish(&document)?;
        if !outcome.report.is_empty() {
            terminal::note(&outcome.report);
        }
        outcome.notices.iter().for_each(|notice| terminal::warning(notice));
        printed
    }
}

#[derive(Args)]
pub struct SaveRecipe {
    #[command(flatten)]
    source: Source,
    /// Any step of the request, by its number in `sidecell history`
    step: u32,
}

impl SaveRecipe {
    pub fn run(self) -> Result<()> {
        let (document, runner) = (self.source.with_history()?, Settings::load(&home())?.runner(&home()));
        let step = document.step(StepId(self.step))?;
        let written =
            recipe::write(&document, &turn_of(&document, &step)?, &step.label, &runner, &terminal::control())?;
        written.warning.iter().for_each(|warning| terminal::warning(warning));
        if written.script.language == Language::Python {
            terminal::note("This recipe is in Python: name its file .py.");
        }
        terminal::result(&written.script.code)
    }
}
