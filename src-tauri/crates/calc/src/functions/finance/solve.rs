//! Finding the rate at which a value is zero.
//!
//! Excel stops well before the last digit, and of several rates finds the one that its method leads to. Taking
//! the same steps gives the same results.

/// The secant method, from a start and a point beside it, as IRR and RATE use it. It stays above `floor`.
pub fn secant(start: f64, offset: f64, floor: f64, steps: usize, value: impl Fn(f64) -> f64) -> Option<f64> {
    let mut earlier = (start, value(start));
    let mut point = start + if earlier.1 > 0.0 { offset } else { -offset };
    for step in 0..steps {
        let here = value(point);
        let is_near = (point - earlier.0).abs() < 1e-7;
        // With large sums, rounding alone may keep the value from zero.
        if is_near && (here.abs() < 1e-7 || here == earlier.1 || step + 1 == steps) {
            return Some(point);
        }
        let next = point - here * (point - earlier.0) / (here - earlier.1);
        (earlier, point) = ((point, here), Some(next).filter(|next| next.is_finite() && *next > floor)?);
    }
    None
}

/// Walks from 0 through the guess, first up and then down towards -1, until the sign changes, and halves that
/// stretch until `is_enough` accepts its middle and half width. So does XIRR.
pub fn bisect(guess: f64, value: impl Fn(f64) -> f64, is_enough: impl Fn(f64, f64) -> bool) -> Option<f64> {
    let (step, at_zero) = (if guess == 0.0 { 1e-5 } else { guess.abs() }, value(0.0));
    if at_zero == 0.0 {
        return Some(0.0);
    }
    let walk = |first: f64, next: fn(f64) -> f64| {
        let stretches = std::iter::successors(Some((0.0, first)), |&(_, far)| Some((far, next(far))));
        stretches.take(100).find(|&(_, far)| value(far) * at_zero.signum() <= 0.0)
    };
    let (up, down) = (|| walk(step, |rate| rate * 2.0), || walk(-step.min(0.999), |rate| (rate - 1.0) / 2.0));
    let (mut near, mut far) = if guess < 0.0 { down().or_else(up) } else { up().or_else(down) }?;
    loop {
        let middle = (near + far) / 2.0;
        if middle == near || middle == far || is_enough(middle, (far - middle).abs()) {
            return Some(middle);
        }
        if value(middle) * at_zero.signum() > 0.0 { near = middle } else { far = middle }
    }
}
