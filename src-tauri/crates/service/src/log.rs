//! The log: a file a day in `logs/`, kept for a week. It holds no keys and nothing from a cell.

use std::path::Path;

use tracing::Level;
use tracing_appender::rolling::{RollingFileAppender, Rotation};
use tracing_subscriber::{filter::Targets, prelude::*};

/// A log that can't be written never stops the program.
pub fn start(home: &Path) {
    let folder = home.join("logs");
    if std::fs::create_dir_all(&folder).is_err() {
        return;
    }
    let files = RollingFileAppender::builder().rotation(Rotation::DAILY).max_log_files(7);
    let Ok(file) = files.filename_prefix("sidecell").filename_suffix("log").build(folder) else { return };
    // Our own lines only: a library's might hold a header or a body.
    let ours = Targets::new().with_target("sidecell", Level::INFO);
    let lines = tracing_subscriber::fmt::layer().with_ansi(false).with_writer(file);
    drop(tracing_subscriber::registry().with(lines).with(ours).try_init());

    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // The place only, since a panic's message may quote a cell.
        tracing::error!(at = panic.location().map(ToString::to_string), "panic");
        report(panic);
    }));
}
