//! Numbers in other bases and in Roman numerals.

use crate::functions::{domain::*, prelude::*};

const LETTERS: [(char, i64); 7] = [('M', 1000), ('D', 500), ('C', 100), ('L', 50), ('X', 10), ('V', 5), ('I', 1)];

function! {
    /// A whole number as text in a base from 2 to 36.
    BASE(number: f64, base: i64, length: f64 = 0.0) => {
        require(
            (0.0..=2_f64.powi(53)).contains(&number) && (2..=36).contains(&base) && (0.0..256.0).contains(&length),
        )?;
        format!("{:0>1$}", in_base(number as u64, base as u32), length as usize)
    };
    /// The number that a text stands for in a base from 2 to 36.
    DECIMAL(text: Text, base: i64) => {
        require((2..=36).contains(&base) && text.len() <= 255)?;
        let text = text.trim_start();
        let digits = text.strip_prefix("0x").or(text.strip_prefix("0X")).filter(|_| base == 16).unwrap_or(text);
        let add = |sum: f64, digit: char| Some(sum * base as f64 + f64::from(digit.to_digit(base as u32)?));
        digits.chars().try_fold(0.0, add).ok_or(ErrorValue::Num)
    };
    /// A number in Roman numerals, more concise as the form goes from 0 to 4.
    ROMAN[context](number: f64, form: Value = Value::Empty) => {
        let form = if let Value::Bool(classic) = form { f64::from(!classic) * 4.0 } else { context.number(&form)? };
        let fits = (0.0..4000.0).contains(&number) && (0.0..5.0).contains(&form);
        fits.then(|| roman(number as i64, form as usize)).ok_or(ErrorValue::Value)
    };
    /// The number that Roman numerals stand for.
    ARABIC(text: Text) => arabic(text.trim()).ok_or(ErrorValue::Value);
}

pub fn in_base(number: u64, base: u32) -> String {
    let quotients = std::iter::successors(Some(number), |rest| Some(rest / u64::from(base)).filter(|&rest| rest > 0));
    let digits: Vec<_> = quotients.filter_map(|rest| char::from_digit((rest % u64::from(base)) as u32, base)).collect();
    digits.iter().rev().map(char::to_ascii_uppercase).collect()
}

fn roman(mut rest: i64, form: usize) -> String {
    let mut text = String::new();
    for (index, &(letter, value)) in LETTERS.iter().enumerate() {
        text.extend(std::iter::repeat_n(letter, (rest / value) as usize));
        rest %= value;
        // The classic form subtracts the next lower power of ten, and each further form may go one letter lower.
        let classic = index + 2 - index % 2;
        let lower = LETTERS.iter().skip(classic).take(form + 1).take_while(|(_, less)| value - less <= rest).last();
        if let Some(&(prefix, less)) = lower {
            text.extend([prefix, letter]);
            rest -= value - less;
        }
    }
    text
}

fn arabic(text: &str) -> Option<i64> {
    let (sign, letters) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let (mut sum, mut largest) = (0, 0);
    for letter in letters.chars().rev() {
        let (_, value) = *LETTERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter))?;
        sum += if value < largest { -value } else { value };
        largest = largest.max(value);
    }
    (text.len() <= 255).then_some(sign * sum)
}
