//! The special functions that distributions are made of. Outside their domains they give NaN, and so `#NUM!`.

use std::f64::consts::{SQRT_2, TAU};

use statrs::function::{erf, gamma};

/// Beyond this the series take too long to converge.
const LARGEST_SHAPE: f64 = 1e11;

pub fn normal_density(z: f64) -> f64 {
    (-z * z / 2.0).exp() / TAU.sqrt()
}

pub fn normal_below(z: f64) -> f64 {
    libm::erfc(-z / SQRT_2) / 2.0
}

pub fn normal_inverse(probability: f64) -> f64 {
    if probability > 0.5 {
        return -normal_inverse(1.0 - probability);
    }
    let z = -SQRT_2 * erf::erfc_inv(2.0 * probability);
    // One step of Newton's method makes the last digits right.
    z - (normal_below(z) - probability) / normal_density(z)
}

pub fn ln_beta(a: f64, b: f64) -> f64 {
    let (small, large) = (a.min(b), a.max(b));
    if large < 1e4 {
        return libm::lgamma(a) + libm::lgamma(b) - libm::lgamma(a + b);
    }
    // Stirling's series, so that two huge logarithms are never subtracted.
    let correction = (1.0 / large - 1.0 / (a + b)) / 12.0;
    libm::lgamma(small) - (large - 0.5) * (small / large).ln_1p() - small * (a + b).ln() + small + correction
}

/// The regularised incomplete beta function. The library's gives up after 140 terms and is then wrong in the
/// third digit, for a million trials.
pub fn beta_below(x: f64, a: f64, b: f64) -> f64 {
    if !((0.0..=1.0).contains(&x) && a.min(b) > 0.0 && a.max(b) <= LARGEST_SHAPE) {
        return f64::NAN;
    }
    let density = (a * x.ln() + b * (-x).ln_1p() - ln_beta(a, b)).exp();
    if x < (a + 1.0) / (a + b + 2.0) {
        density / a / beta_fraction(x, a, b)
    } else {
        1.0 - density / b / beta_fraction(1.0 - x, b, a)
    }
}

/// The continued fraction 1 + d₁/(1 + d₂/(1 + …)), by Lentz's method.
fn beta_fraction(x: f64, a: f64, b: f64) -> f64 {
    let nonzero = |number: f64| if number == 0.0 { 1e-300 } else { number };
    let (mut fraction, mut numerators, mut denominators) = (1.0, 1.0, 0.0);
    for m in (0..1_000_000).map(f64::from) {
        let (before, n) = (fraction, a + 2.0 * m);
        for term in [-(a + m) * (a + b + m) / (n * (n + 1.0)), (m + 1.0) * (b - m - 1.0) / ((n + 1.0) * (n + 2.0))] {
            denominators = 1.0 / nonzero(1.0 + x * term * denominators);
            numerators = nonzero(1.0 + x * term / numerators);
            fraction *= numerators * denominators;
        }
        if (fraction / before - 1.0_f64).abs() < 1e-15 {
            break;
        }
    }
    fraction
}

/// The regularised lower incomplete gamma function.
pub fn gamma_below(x: f64, shape: f64) -> f64 {
    match x {
        _ if shape > LARGEST_SHAPE => f64::NAN,
        // The first term of the series is all there is, and the library would round it to 0.
        ..1e-14 => (shape * x.ln() - libm::lgamma(shape + 1.0)).exp(),
        f64::INFINITY => 1.0,
        _ => gamma::checked_gamma_lr(shape, x).unwrap_or(f64::NAN),
    }
}

pub fn gamma_above(x: f64, shape: f64) -> f64 {
    if x <= shape || x.is_infinite() {
        1.0 - gamma_below(x, shape)
    } else {
        gamma::checked_gamma_ur(shape, x).unwrap_or(f64::NAN)
    }
}

/// `exponent × ln(base)`, where any base to the power 0 is 1.
pub fn ln_power(base: f64, exponent: f64) -> f64 {
    if exponent == 0.0 { 0.0 } else { exponent * base.ln() }
}

/// The chance that Student's t lies further from 0 than `t`, on either side.
pub fn student_tails(t: f64, freedom: f64) -> f64 {
    let square = t * t;
    if square < 1.0 {
        return 1.0 - beta_below(square / (freedom + square), 0.5, freedom / 2.0);
    }
    beta_below(freedom / (freedom + square), freedom / 2.0, 0.5)
}

pub fn fisher_below(x: f64, first: f64, second: f64) -> f64 {
    beta_below(1.0 / (1.0 + second / (first * x)), first / 2.0, second / 2.0)
}

pub fn fisher_above(x: f64, first: f64, second: f64) -> f64 {
    beta_below(second / (second + first * x), second / 2.0, first / 2.0)
}

/// The least number from 0 to `limit` at which a rising function reaches the target. Halving the range of bit
/// patterns, and not of values, finds the tiniest and the largest alike in 63 steps.
pub fn invert(target: f64, limit: f64, rising: impl Fn(f64) -> f64) -> f64 {
    if rising(0.0) >= target {
        return 0.0;
    }
    let (mut low, mut high) = (0, limit.to_bits());
    while high - low > 1 {
        let middle = low + (high - low) / 2;
        match rising(f64::from_bits(middle)) {
            value if value.is_nan() => return value,
            value if value >= target => high = middle,
            _ => low = middle,
        }
    }
    f64::from_bits(high)
}
