//! Engineering.

pub mod bases;
pub mod bessel;
pub mod complex;
#[cfg(test)]
mod tests;
pub mod units;
