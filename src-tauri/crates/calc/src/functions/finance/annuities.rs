//! Loans and savings with equal payments. Money paid out is negative.

use super::solve::secant;
use crate::functions::{domain::*, power, prelude::*};

function! {
    /// The future value of equal payments.
    FV(rate: f64, periods: f64, payment: f64, present: f64 = 0.0, at_start: Timing) => {
        future_value(rate, periods, payment, present, at_start)
    };
    /// The present value of equal payments.
    PV(rate: f64, periods: f64, payment: f64, future: f64 = 0.0, at_start: Timing) => {
        let (growth, annuity) = factors(rate, periods, at_start)?;
        divide(-future - payment * annuity, growth)
    };
    /// The payment for each period of a loan.
    PMT(rate: f64, periods: f64, present: f64, future: f64 = 0.0, at_start: Timing) => {
        Loan::new(rate, periods, present, future, at_start)?.payment
    };
    /// The interest in one payment of a loan.
    IPMT(rate: f64, period: f64, periods: f64, present: f64, future: f64 = 0.0, at_start: Timing) => {
        Loan::new(rate, periods, present, future, at_start)?.interest(period)
    };
    /// The principal in one payment of a loan.
    PPMT(rate: f64, period: f64, periods: f64, present: f64, future: f64 = 0.0, at_start: Timing) => {
        require(period >= 1.0 && period < periods + 1.0)?;
        Loan::new(rate, periods, present, future, at_start)?.principal(period, period)
    };
    /// The interest paid on a loan from one period to another.
    CUMIPMT(rate: Strict, periods: Strict, present: Strict, first: Strict, last: Strict, at_start: Strict) => {
        cumulative(*rate, *periods, *present, *first, *last, *at_start).map(|(paid, principal)| paid - principal)
    };
    /// The principal paid on a loan from one period to another.
    CUMPRINC(rate: Strict, periods: Strict, present: Strict, first: Strict, last: Strict, at_start: Strict) => {
        cumulative(*rate, *periods, *present, *first, *last, *at_start)?.1
    };
    /// The number of periods that equal payments need.
    NPER(rate: f64, payment: f64, present: f64, future: f64 = 0.0, at_start: Timing) => match rate {
        0.0 => divide(-present - future, payment),
        _ => {
            let payment = payment * (1.0 + rate * at_start.0);
            provided(rate > -1.0, || ((payment - future * rate) / (payment + present * rate)).ln() / rate.ln_1p())
        }
    };
    /// The interest rate for each period of equal payments.
    RATE(periods: f64, payment: f64, present: f64, future: f64 = 0.0, at_start: Timing, guess: Option<f64>) => {
        let guess = Some(guess.unwrap_or(0.1)).filter(|&guess| guess > -1.0).ok_or(ErrorValue::Value)?;
        require(periods > 0.0)?;
        let value = |rate| future - future_value(rate, periods, payment, present, at_start).unwrap_or(f64::NAN);
        secant(guess, -0.001, -1.0, 200, value).ok_or(ErrorValue::Num)
    };
    /// The interest in one period of a loan that is repaid in equal parts.
    ISPMT(rate: f64, period: f64, periods: f64, present: f64) => present * rate * (divide(period, periods)? - 1.0);
    /// The effective yearly rate of a nominal one.
    EFFECT(nominal: Strict, periods_per_year: Strict) => {
        let periods = periods_per_year.trunc();
        provided(*nominal > 0.0 && periods >= 1.0, || ((*nominal / periods).ln_1p() * periods).exp_m1())
    };
    /// The nominal yearly rate of an effective one.
    NOMINAL(effective: Strict, periods_per_year: Strict) => {
        let periods = periods_per_year.trunc();
        provided(*effective > 0.0 && periods >= 1.0, || (effective.ln_1p() / periods).exp_m1() * periods)
    };
    /// The number of periods in which an investment reaches a value.
    PDURATION(rate: f64, present: f64, future: f64) => {
        provided(rate > 0.0 && present > 0.0 && future > 0.0, || (future / present).ln() / rate.ln_1p())
    };
    /// The rate at which an investment reaches a value.
    RRI(periods: f64, present: f64, future: f64) => {
        provided(periods > 0.0, || if future == present { 0.0 } else { (future / present).powf(1.0 / periods) - 1.0 })
    };
    /// The value of a sum after a series of interest rates.
    FVSCHEDULE(principal: Strict, rates: Data) => {
        Strict::list(&[rates])?.iter().fold(*principal, |value, rate| value * (1.0 + rate))
    };
    /// A price written with a fraction, such as 1.02 for 1 2/16, as a decimal number.
    DOLLARDE(price: Strict, denominator: Strict) => price.trunc() + price.fract() / fraction_scale(*denominator)?;
    /// A decimal price written with a fraction, such as 1.02 for 1 2/16.
    DOLLARFR(price: Strict, denominator: Strict) => price.trunc() + price.fract() * fraction_scale(*denominator)?;
}

/// 1 if payments fall at the start of each period, and 0 if at the end.
#[derive(Clone, Copy)]
struct Timing(f64);

impl<'a> Argument<'a> for Timing {
    const TAKES: Takes = Takes::Value;
    const IS_OPTIONAL: bool = true;

    fn take(arguments: &mut Arguments<'a>) -> Outcome<Self> {
        Ok(Self(f64::from(<Option<f64> as Argument>::take(arguments)?.is_some_and(|kind| kind != 0.0))))
    }
}

/// What one unit grows to, and what payments of one unit grow to.
fn factors(rate: f64, periods: f64, at_start: Timing) -> Outcome<(f64, f64)> {
    if rate == 0.0 {
        return Ok((1.0, periods));
    }
    let growth = power(1.0 + rate, periods)?;
    let gain = if rate.abs() < 0.5 { (rate.ln_1p() * periods).exp_m1() } else { growth - 1.0 };
    Ok((growth, gain / rate * (1.0 + rate * at_start.0)))
}

fn future_value(rate: f64, periods: f64, payment: f64, present: f64, at_start: Timing) -> Outcome<f64> {
    factors(rate, periods, at_start).map(|(growth, annuity)| -present * growth - payment * annuity)
}

struct Loan {
    rate: f64,
    periods: f64,
    present: f64,
    future: f64,
    payment: f64,
    at_start: Timing,
}

impl Loan {
    fn new(rate: f64, periods: f64, present: f64, future: f64, at_start: Timing) -> Outcome<Self> {
        require(rate > -1.0 && periods != 0.0)?;
        let (_, annuity) = factors(rate, periods, at_start)?;
        let payment = -(present + future) / annuity - present * rate / (1.0 + rate * at_start.0);
        Ok(Self { rate, periods, present, future, payment, at_start })
    }

    /// The share of the whole change in the balance that some periods bring.
    fn repaid(&self, periods: f64) -> Outcome<f64> {
        Ok(factors(self.rate, periods, Timing(0.0))?.1 / factors(self.rate, self.periods, Timing(0.0))?.1)
    }

    /// Just after a payment.
    fn balance(&self, payments: f64) -> Outcome<f64> {
        let at_period_end = self.present - (self.present + self.future) * self.repaid(payments)?;
        Ok(if payments == 0.0 { self.present } else { at_period_end / (1.0 + self.rate * self.at_start.0) })
    }

    /// In the payments from `first` to `last`. Early in a long loan it is too small to find by subtraction.
    fn principal(&self, first: f64, last: f64) -> Outcome<f64> {
        if first == 1.0 && self.at_start.0 == 1.0 {
            return Ok(self.payment + self.principal(2.0, last)?);
        }
        let share = power(1.0 + self.rate, first - 1.0)? * self.repaid(last - first + 1.0)?;
        Ok(-(self.present + self.future) * share / (1.0 + self.rate * self.at_start.0))
    }

    fn interest(&self, period: f64) -> Outcome<f64> {
        require(period >= 1.0 && period < self.periods + 1.0)?;
        Ok(if period == 1.0 && self.at_start.0 == 1.0 { 0.0 } else { -self.balance(period - 1.0)? * self.rate })
    }
}

/// All that is paid, and the principal in it.
fn cumulative(rate: f64, periods: f64, present: f64, first: f64, last: f64, at_start: f64) -> Outcome<(f64, f64)> {
    require(
        rate > 0.0
            && present > 0.0
            && first >= 1.0
            && first <= last
            && last <= periods
            && [0.0, 1.0].contains(&at_start),
    )?;
    let (loan, first, last) = (Loan::new(rate, periods, present, 0.0, Timing(at_start))?, first.ceil(), last.trunc());
    Ok((loan.payment * (last - first + 1.0), loan.principal(first, last)?))
}

/// What a fraction's value is multiplied by to give its digits.
fn fraction_scale(denominator: f64) -> Outcome<f64> {
    require(denominator >= 0.0)?;
    divide(1.0, denominator.trunc())?;
    Ok(denominator.trunc() / 10_f64.powf(denominator.trunc().log10().ceil()))
}
