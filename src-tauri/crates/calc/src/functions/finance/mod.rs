//! Finance.

pub mod annuities;
pub mod bonds;
pub mod cash_flows;
pub mod coupons;
pub mod depreciation;
pub mod euro;
pub mod odd_periods;
pub mod securities;
mod solve;
#[cfg(test)]
mod tests;
