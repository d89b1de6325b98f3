//! Text.

pub mod characters;
pub mod conversion;
pub mod joining;
pub mod patterns;
pub mod slicing;
pub mod splitting;
#[cfg(test)]
mod tests;
