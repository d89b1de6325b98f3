//! The log of steps in SQLite, and taking a step back.
