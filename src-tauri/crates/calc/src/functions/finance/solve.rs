//! Finding the rate at which a value is zero.

use crate::functions::prelude::*;

/// Newton's method from the guess, as Excel does, so that of several rates the same one is found.
pub fn rate_near(guess: f64, value: impl Fn(f64) -> f64) -> Outcome<f64> {
    let mut rate = guess;
    for _ in 0..200 {
        let nudge = 1e-6 * (1.0 + rate);
        let step = value(rate) * 2.0 * nudge / (value(rate + nudge) - value(rate - nudge));
        if !step.is_finite() {
            break;
        }
        // No rate loses more than everything.
        rate = if rate - step > -1.0 { rate - step } else { (rate - 1.0) / 2.0 };
        if step.abs() < 1e-11 * (1.0 + rate) {
            return Ok(if rate.abs() < 1e-14 { 0.0 } else { rate });
        }
    }
    Err(ErrorValue::Num)
}

/// As [`rate_near`], and where that fails, the first change of sign outwards from the guess.
pub fn any_rate(guess: f64, value: impl Fn(f64) -> f64) -> Outcome<f64> {
    rate_near(guess, &value).or_else(|error| {
        let at = |step: i32| (1.0 + guess) * 1.25_f64.powi(step) - 1.0;
        let mut brackets = (0..80).flat_map(|step| [(at(step), at(step + 1)), (at(-step - 1), at(-step))]);
        let (mut low, mut high) = brackets.find(|&(low, high)| value(low) * value(high) < 0.0).ok_or(error)?;
        let rising = value(low) < 0.0;
        for _ in 0..64 {
            let middle = (low + high) / 2.0;
            if (value(middle) < 0.0) == rising { low = middle } else { high = middle }
        }
        Ok(low)
    })
}
