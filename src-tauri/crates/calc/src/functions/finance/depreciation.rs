//! Writing off assets.

use sidecell_workbook::{Date, Rounding};

use crate::functions::{
    dates::day_count::{Basis, Day},
    domain::*,
    math::rounding::round,
    prelude::*,
};

/// Periods are gone through one by one, so there is a limit to them.
const MOST_PERIODS: f64 = 1e6;

function! {
    /// The straight-line depreciation for one period.
    SLN(cost: f64, salvage: f64, life: f64) => divide(cost - salvage, life);
    /// The sum-of-years'-digits depreciation for a period.
    SYD(cost: f64, salvage: f64, life: f64, period: f64) => {
        provided(salvage >= 0.0 && period > 0.0 && period <= life, || {
            (cost - salvage) * (life - period + 1.0) * 2.0 / (life * (life + 1.0))
        })
    };
    /// The fixed-declining-balance depreciation for a period.
    DB(cost: f64, salvage: f64, life: f64, period: f64, months_in_first_year: Option<i64>) => {
        let first_share = months_in_first_year.unwrap_or(12) as f64 / 12.0;
        let last = life + f64::from(first_share < 1.0);
        require(
            cost >= 0.0
                && salvage >= 0.0
                && life > 0.0
                && period > 0.0
                && period <= last
                && first_share > 0.0
                && first_share <= 1.0,
        )?;
        let rate = if cost == 0.0 { 0.0 } else { round(1.0 - (salvage / cost).powf(1.0 / life), 3, Rounding::Nearest) };
        let whole_year = cost * (1.0 - rate * first_share) * (1.0 - rate).powf(period.trunc() - 2.0) * rate;
        match period.trunc() {
            ..2.0 => cost * rate * first_share,
            period if period > life => whole_year * (1.0 - first_share),
            _ => whole_year,
        }
    };
    /// The double-declining-balance depreciation for a period, or by another factor.
    DDB(cost: f64, salvage: f64, life: f64, period: f64, factor: Option<f64>) => {
        let factor = factor.unwrap_or(2.0);
        require(cost >= 0.0 && salvage >= 0.0 && factor > 0.0 && period > 0.0 && period <= life)?;
        let rate = (factor / life).min(1.0);
        let before = cost * (1.0 - rate).powf((period - 1.0).max(0.0));
        (before * rate).min(before - salvage).max(0.0)
    };
    /// The declining-balance depreciation between two times, turning to straight-line when that is more.
    VDB(cost: f64, salvage: f64, life: f64, start: f64, end: f64, factor: Option<f64>, no_switch: bool = false) => {
        let factor = factor.unwrap_or(2.0);
        require(cost >= 0.0 && factor >= 0.0 && start >= 0.0 && start <= end && end <= life && end < MOST_PERIODS)?;
        let (rate, mut value, mut total) = (divide(factor, life)?, cost, 0.0);
        for period in (0..end.ceil() as u32).map(f64::from) {
            let declining = (value * rate).min(value - salvage);
            let amount = if no_switch { declining } else { declining.max((value - salvage) / (life - period)) };
            total += amount * (end.min(period + 1.0) - start.max(period)).max(0.0);
            value -= amount;
        }
        total
    };
    /// The straight-line depreciation for an accounting period, by French rules.
    AMORLINC(
        cost: Strict, purchased: Day, first_period_end: Day, salvage: Strict, period: Strict, rate: Strict,
        basis: Basis,
    ) => {
        require(*period >= 0.0 && *rate > 0.0)?;
        let (first, yearly) =
            (first_amount(*cost, purchased, first_period_end, *salvage, *rate, basis)?, *cost * *rate);
        if *period == 0.0 {
            first
        } else {
            (*cost - *salvage - first - yearly * (period.trunc() - 1.0).max(0.0)).clamp(0.0, yearly)
        }
    };
    /// The declining depreciation for an accounting period, by French rules.
    AMORDEGRC(
        cost: Strict, purchased: Day, first_period_end: Day, salvage: Strict, period: Strict, rate: Strict,
        basis: Basis,
    ) => {
        let life = (1.0 / *rate).ceil();
        require(*period >= 0.0 && *rate > 0.0 && (3.0..MOST_PERIODS).contains(&life))?;
        let rate = *rate
            * if life <= 4.0 {
                1.5
            } else if life <= 6.0 {
                2.0
            } else {
                2.5
            };
        let mut amount =
            round(first_amount(*cost, purchased, first_period_end, *salvage, rate, basis)?, 0, Rounding::Nearest);
        let mut value = *cost - amount;
        let last = if purchased == first_period_end { life - 1.0 } else { life };
        for period in (1..=period.min(life + 1.0) as u32).map(f64::from) {
            // The last two periods take half of what is left, and then the rest.
            let share = if period < last - 2.0 {
                rate
            } else if period == last - 2.0 {
                0.5
            } else {
                1.0
            };
            amount = if value < *salvage { 0.0 } else { value * share };
            value -= amount;
        }
        round(amount, 0, Rounding::Nearest)
    };
}

/// For the part of a year from the purchase to the end of the first period.
fn first_amount(cost: f64, purchased: Day, end: Day, salvage: f64, rate: f64, basis: Basis) -> Outcome<f64> {
    require(salvage >= 0.0 && salvage <= cost && purchased <= end && basis != Basis::Actual360)?;
    let counts_actual_days = matches!(basis, Basis::Actual | Basis::Actual365);
    let without_leap_day = |day: Day| match day.date {
        Date { month: 2, day: 29, year } if counts_actual_days => day.with(Date::new(year, 2, 28)),
        _ => day,
    };
    let years = basis.days(without_leap_day(purchased), without_leap_day(end)) / basis.year_days(purchased, purchased);
    Ok((cost * rate * if years == 0.0 { 1.0 } else { years }).min(cost - salvage))
}
