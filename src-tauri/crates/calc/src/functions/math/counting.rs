//! Factorials, selections and divisors.

use crate::functions::{domain::*, prelude::*};

/// Whole numbers are exact below this.
const EXACT: f64 = 9_007_199_254_740_992.0;

function! {
    /// The factorial.
    FACT(number: f64) => provided(number >= 0.0, || falling(number.trunc(), number.trunc(), 1.0));
    /// The product of every second number down from this one.
    FACTDOUBLE(number: Strict) => {
        provided(*number >= -1.0, || falling(number.trunc(), (number.trunc() / 2.0).ceil(), 2.0))
    };
    /// The ways to choose items, in any order.
    COMBIN(number: f64, chosen: f64) => {
        provided(chosen >= 0.0 && number >= 0.0 && number.trunc() >= chosen.trunc(), || {
            combinations(number.trunc(), chosen.trunc())
        })
    };
    /// The ways to choose items, in any order and with repeats.
    COMBINA(number: f64, chosen: f64) => {
        require(chosen >= 0.0 && number >= 0.0 && (number >= 1.0 || chosen < 1.0))?;
        combinations(number.trunc() + chosen.trunc() - 1.0, chosen.trunc())
    };
    /// The ways to choose items in order.
    PERMUT(number: f64, chosen: f64) => {
        provided(chosen >= 0.0 && number >= 0.0 && number.trunc() >= chosen.trunc(), || {
            falling(number.trunc(), chosen.trunc(), 1.0)
        })
    };
    /// The ways to choose items in order, with repeats.
    PERMUTATIONA(number: f64, chosen: f64) => {
        provided(number >= 0.0 && chosen >= 0.0, || number.trunc().powf(chosen.trunc()))
    };
    /// The factorial of a sum, divided by the factorials of its terms.
    MULTINOMIAL(numbers: Vec<Data>) => {
        let step = |(sum, ways): (f64, f64), count: f64| (sum + count, ways * combinations(sum + count, count));
        wholes(&numbers)?.into_iter().fold((0.0, 1.0), step).1
    };
    /// The greatest common divisor.
    GCD(numbers: Vec<Data>) => factors(&numbers)?.into_iter().fold(0.0, gcd);
    /// The least common multiple.
    LCM(numbers: Vec<Data>) => factors(&numbers)?.into_iter().try_fold(1.0, |multiple: f64, number| {
        let next = if number == 0.0 { 0.0 } else { multiple / gcd(multiple, number) * number };
        provided(next < EXACT, || next)
    });
}

/// The product of `count` numbers, each `step` below the last.
fn falling(from: f64, count: f64, step: f64) -> f64 {
    // More factors than these overflow.
    (0..count.min(200.0) as u32).rev().map(|index| from - f64::from(index) * step).product()
}

pub fn combinations(number: f64, chosen: f64) -> f64 {
    if chosen == 0.0 {
        return 1.0;
    }
    let fewer = chosen.min(number - chosen);
    let factors = (1..=fewer.min(1100.0) as u32).map(f64::from);
    factors
        .fold(1.0, |ways: f64, index| {
            let factor = number - fewer + index;
            if ways < EXACT { ways * factor / index } else { ways * (factor / index) }
        })
        .round()
}

fn wholes(data: &[Data]) -> Outcome<Vec<f64>> {
    Strict::list(data)?.into_iter().map(|number| provided((0.0..=EXACT).contains(&number), || number.trunc())).collect()
}

/// An empty cell counts as 0 within a range, and is passed over on its own.
fn factors(data: &[Data]) -> Outcome<Vec<f64>> {
    let mut numbers = wholes(data)?;
    for data in data.iter().filter(|data| matches!(data.operand.ranges(), [range] if !range.area.is_cell())) {
        numbers.extend(data.array()?.stored().contains(&Value::Empty).then_some(0.0));
    }
    if numbers.is_empty() { Err(ErrorValue::Value) } else { Ok(numbers) }
}

fn gcd(mut a: f64, mut b: f64) -> f64 {
    while b != 0.0 {
        (a, b) = (b, a % b);
    }
    a
}
