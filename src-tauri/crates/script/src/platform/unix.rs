//! Process groups.

#![allow(unsafe_code)]

use std::{
    io,
    os::unix::process::CommandExt,
    process::{Child, Command},
};

/// Where a Python environment keeps its interpreter.
pub const ENVIRONMENT_PYTHON: &str = "bin/python3";
pub const PYTHON_NAMES: &[&str] = &["python3"];

/// A child and all that it starts. It must not be killed once the child has been waited for.
pub struct Group(libc::pid_t);

impl Group {
    pub fn kill(&self) {
        // SAFETY: takes no pointer. The id is still our child's, since nobody has waited for it.
        unsafe { libc::killpg(self.0, libc::SIGKILL) };
    }
}

pub fn spawn(command: &mut Command, _memory_bytes: u64) -> io::Result<(Child, Group)> {
    let child = command.process_group(0).spawn()?;
    let group = Group(child.id() as libc::pid_t);
    Ok((child, group))
}

pub fn clear_environment(command: &mut Command) {
    command.env_clear().current_dir("/");
}

/// A program that shows no window of its own.
pub fn background(program: &std::path::Path) -> Command {
    Command::new(program)
}
