//! The programs, run as a user runs them.

mod command_line;
mod layers;
mod scratch;
