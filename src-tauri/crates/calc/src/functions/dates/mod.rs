//! Dates and times.

pub mod calendar;
pub mod day_count;
#[cfg(test)]
mod tests;
pub mod workdays;
