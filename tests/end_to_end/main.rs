//! The programs, run as a user runs them.

mod ask;
mod command_line;
mod layers;
mod scratch;
#[path = "../scripted_model/launch.rs"]
mod scripted_model;
