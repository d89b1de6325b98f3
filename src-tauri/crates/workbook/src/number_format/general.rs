//! The General format, and numbers as formulas turn them into text.

use super::Formatted;
use super::decimal::{Decimal, Rounding};
use super::section::{Section, Token};
use crate::Locale;

/// General never takes more characters than this, apart from the sign, however wide the cell.
pub const WIDEST: usize = 11;
/// Nor does a number that a formula turns into text, before it becomes scientific.
const WIDEST_TEXT: usize = 20;

fn plain(decimal: Decimal) -> String {
    let mut text = if decimal.point > 0 { decimal.whole() } else { "0".into() };
    let decimals = decimal.decimals();
    if !decimals.is_empty() {
        text.push('.');
        text.push_str(&decimals);
    }
    text
}

fn scientific(decimal: Decimal) -> String {
    let exponent = decimal.point - 1;
    format!("{}E{exponent:+03}", plain(decimal.shifted(-exponent)))
}

fn signed(number: f64, text: String) -> String {
    if number < 0.0 && text != "0" { format!("-{text}") } else { text }
}

/// As `=number&""` gives it: up to 15 significant digits.
pub fn number_to_text(number: f64) -> String {
    if number.abs() < 1e15 && number == number.trunc() {
        return (number as i64).to_string();
    }
    let decimal = Decimal::new(number);
    signed(number, Some(plain(decimal)).filter(|text| text.len() <= WIDEST_TEXT).unwrap_or_else(|| scientific(decimal)))
}

/// The General format in at most `width` characters, or `None` where Excel would show `#`s.
pub fn general(number: f64, width: usize) -> Option<String> {
    let width = width.checked_sub(usize::from(number < 0.0))?.min(WIDEST) as i32;
    let decimal = Decimal::new(number);
    let fits = |text: &String| text.len() as i32 <= width;
    let decimals = (width - decimal.point.max(1) - 1).max(0);
    let fixed = Some(plain(decimal.rounded(decimals, Rounding::Nearest))).filter(fits);
    let loses_digits = decimal.digits().len() as i32 - decimal.point > decimals;
    if fixed.is_some()
        && (decimal.point >= -3 || !loses_digits)
        && (decimals + decimal.point > 0 || width < 5 || !loses_digits)
    {
        return fixed.map(|text| signed(number, text));
    }
    let exponent_width = if (decimal.point - 1).abs() >= 100 { 5 } else { 4 };
    let significant = (width - exponent_width - 1).max(1);
    let brief = Some(scientific(decimal.rounded(significant - decimal.point, Rounding::Nearest))).filter(fits);
    brief.or(fixed).map(|text| signed(number, text))
}

pub fn write(out: &mut Formatted, section: &Section, magnitude: f64, minus: bool, locale: &Locale) {
    if minus && !section.tokens.is_empty() {
        out.text.push('-');
    }
    for token in &section.tokens {
        match (token, section.numerals) {
            (Token::General | Token::Text, Some(numerals)) => {
                out.text.push_str(&numerals.spell(&number_to_text(magnitude), section));
            }
            (Token::General | Token::Text, None) => {
                let text = general(magnitude, WIDEST).unwrap_or_default();
                out.text.extend(text.chars().map(|c| if c == '.' { locale.decimal } else { c }));
            }
            _ => out.decorate(token),
        }
    }
}
