//! Dynamic arrays.

pub mod grouping;
pub mod selection;
pub mod shaping;
