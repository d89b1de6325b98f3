//! The confined process in which scripts run. Sidecell starts it; it is of no use by itself.

fn main() -> std::process::ExitCode {
    sidecell_worker::serve()
}
