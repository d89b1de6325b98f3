//! Mathematics and trigonometry.

pub mod arithmetic;
pub mod counting;
pub mod matrix;
pub mod numerals;
pub mod rounding;
#[cfg(test)]
mod tests;
pub mod trigonometry;
