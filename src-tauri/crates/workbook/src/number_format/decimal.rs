//! Numbers as the 15 decimal digits that Excel shows and rounds by.

use std::io::Write;

const DIGITS: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rounding {
    /// Halves go away from zero.
    Nearest,
    TowardZero,
    AwayFromZero,
}

/// The magnitude `0.d₁d₂… × 10^point`. Zero has no digits, and no other number ends in a zero.
#[derive(Clone, Copy, Debug)]
pub struct Decimal {
    digits: [u8; DIGITS],
    length: usize,
    pub point: i32,
}

impl Decimal {
    pub fn new(number: f64) -> Self {
        let mut decimal = Self { digits: [b'0'; DIGITS], length: 0, point: 0 };
        if number == 0.0 || !number.is_finite() {
            return decimal;
        }
        let mut buffer = [0; 24];
        let mut unused = &mut buffer[..];
        // The buffer holds the longest result, `d.ddddddddddddddde-324`.
        let _ = write!(unused, "{:.14e}", number.abs());
        let end = 24 - unused.len();
        decimal.digits[0] = buffer[0];
        decimal.digits[1..].copy_from_slice(&buffer[2..=DIGITS]);
        let exponent = str::from_utf8(&buffer[DIGITS + 2..end]).ok().and_then(|text| text.parse::<i32>().ok());
        decimal.point = exponent.unwrap_or(0) + 1;
        decimal.length = DIGITS;
        decimal.trim()
    }

    fn trim(mut self) -> Self {
        self.length = self.digits().trim_end_matches('0').len();
        if self.length == 0 {
            self.point = 0;
        }
        self
    }

    pub fn is_zero(&self) -> bool {
        self.length == 0
    }

    pub fn digits(&self) -> &str {
        str::from_utf8(&self.digits[..self.length]).unwrap_or_default()
    }

    /// Multiplied by a power of ten.
    pub fn shifted(self, power: i32) -> Self {
        if self.is_zero() { self } else { Self { point: self.point + power, ..self } }
    }

    pub fn rounded(mut self, decimals: i32, rounding: Rounding) -> Self {
        let keep = self.point + decimals;
        if self.is_zero() || keep >= self.length as i32 {
            return self;
        }
        let up = match rounding {
            Rounding::Nearest => keep >= 0 && self.digits[keep as usize] >= b'5',
            Rounding::TowardZero => false,
            Rounding::AwayFromZero => true,
        };
        self.length = keep.max(0) as usize;
        if up {
            self.length = self.digits().trim_end_matches('9').len();
            if self.length == 0 {
                (self.digits[0], self.length) = (b'1', 1);
                self.point = self.point.max(-decimals) + 1;
            } else {
                self.digits[self.length - 1] += 1;
            }
        }
        self.trim()
    }

    /// The digits before the point: none for a number below one.
    pub fn whole(&self) -> String {
        self.digits().chars().chain(std::iter::repeat('0')).take(self.point.max(0) as usize).collect()
    }

    /// The digits after the point, up to the last that is not zero.
    pub fn decimals(&self) -> String {
        let zeros = std::iter::repeat_n('0', (-self.point).max(0) as usize);
        zeros.chain(self.digits().chars().skip(self.point.max(0) as usize)).collect()
    }

    pub fn to_number(self) -> f64 {
        format!("0.{}0e{}", self.digits(), self.point).parse().unwrap_or(0.0)
    }
}

/// The nearest number with 15 significant digits.
pub fn round_to_15_digits(number: f64) -> f64 {
    if !number.is_finite() || (number.abs() < 1e15 && number == number.trunc()) {
        return number;
    }
    Some(Decimal::new(number).to_number().copysign(number)).filter(|rounded| rounded.is_finite()).unwrap_or(number)
}

/// Rounds the number as it reads in 15 digits, so that 1.005 becomes 1.01 though its binary value is a little less.
pub fn round_decimal(number: f64, decimals: i32, rounding: Rounding) -> f64 {
    if !number.is_finite() || (decimals >= 0 && number == number.trunc()) {
        return number;
    }
    // Far from where the result jumps, binary arithmetic gives the same answer and is much quicker.
    if (0..=9).contains(&decimals) {
        let scale = f64::from(10_u32.pow(decimals as u32));
        let scaled = number.abs() * scale;
        let (whole, rest) = (scaled.trunc(), scaled.fract());
        let (distance, up) = match rounding {
            Rounding::Nearest => ((rest - 0.5).abs(), rest > 0.5),
            _ => (rest.min(1.0 - rest), rounding == Rounding::AwayFromZero),
        };
        if distance > scaled * 1e-13 {
            return ((whole + f64::from(up)) / scale).copysign(number) + 0.0;
        }
    }
    Decimal::new(number).rounded(decimals.clamp(-400, 400), rounding).to_number().copysign(number) + 0.0
}
