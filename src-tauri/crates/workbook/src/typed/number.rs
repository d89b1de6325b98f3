//! Numbers with signs, separators, currency symbols, percent signs or fractions.

use crate::Locale;

const CURRENCIES: [&str; 12] = ["R$", "$", "€", "£", "¥", "￥", "₹", "₩", "₽", "₺", "₪", "zł"];

/// A number and how it was spelt.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Amount<'a> {
    pub number: f64,
    pub decimals: usize,
    pub grouped: bool,
    pub percent: bool,
    pub scientific: bool,
    pub currency: Option<&'a str>,
    pub currency_follows: bool,
    /// The digits of a fraction's denominator.
    pub denominator_digits: usize,
}

impl Amount<'_> {
    /// The format that Excel gives to a cell where this is typed.
    pub fn format(&self) -> Option<String> {
        let marked = self.percent || self.scientific || self.grouped || self.currency.is_some();
        (marked || self.denominator_digits > 0)
            .then(|| self.format_with(if self.decimals > 0 || self.scientific { 2 } else { 0 }))
    }

    /// The format that shows a number as this one was spelt, but with the given decimals.
    pub fn format_with(&self, decimals: usize) -> String {
        let decimals = if decimals > 0 { format!(".{}", "0".repeat(decimals.min(30))) } else { String::new() };
        match self.currency {
            Some(symbol) if self.currency_follows => format!("#,##0{decimals} \"{symbol}\""),
            Some(symbol) => format!("\"{symbol}\"#,##0{decimals}"),
            None if self.denominator_digits == 1 => "# ?/?".into(),
            None if self.denominator_digits > 1 => "# ??/??".into(),
            None if self.percent => format!("0{decimals}%"),
            None if self.scientific => format!("0{decimals}E+00"),
            None if self.grouped => format!("#,##0{decimals}"),
            None => format!("0{decimals}"),
        }
    }
}

pub fn parse<'a>(text: &'a str, locale: &Locale) -> Option<Amount<'a>> {
    let mut amount = Amount::default();
    let mut negative = None;
    let mut rest = text;
    // Signs, brackets and symbols may wrap the figures in any order, each once.
    while !(rest.starts_with(|c: char| c.is_ascii_digit() || c == locale.decimal)
        && rest.ends_with(|c: char| c.is_ascii_digit() || c == locale.decimal))
    {
        let unmarked = amount.currency.is_none() && !amount.percent;
        let bracketed = rest.strip_prefix('(').and_then(|inner| inner.strip_suffix(')'));
        if let Some(inner) = rest.strip_prefix(['-', '+']).or(bracketed).filter(|_| negative.is_none()) {
            negative = Some(!rest.starts_with('+'));
            rest = inner;
        } else if let Some(inner) = rest.strip_suffix('%').or(rest.strip_prefix('%')).filter(|_| unmarked) {
            amount.percent = true;
            rest = inner;
        } else {
            let symbol = CURRENCIES
                .iter()
                .find(|symbol| unmarked && (rest.starts_with(**symbol) || rest.ends_with(**symbol)))?;
            amount.currency_follows = !rest.starts_with(symbol);
            amount.currency = Some(symbol);
            rest = rest.strip_prefix(symbol).or(rest.strip_suffix(symbol))?.trim_matches(['\u{a0}', '\u{202f}']);
        }
        rest = rest.trim_matches(' ');
    }
    let magnitude = fraction(rest, &mut amount).or_else(|| figures(rest, locale, &mut amount))?;
    amount.number = if negative == Some(true) { 0.0 - magnitude } else { magnitude };
    Some(amount).filter(|amount| amount.number.is_finite())
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn fraction(text: &str, amount: &mut Amount) -> Option<f64> {
    let (rest, denominator) = text.split_once('/')?;
    let (whole, numerator) = rest.split_once(' ')?;
    let value = |part: &str| part.parse::<u32>().ok().filter(|_| all_digits(part)).map(f64::from);
    let number = value(whole)? + value(numerator)? / value(denominator)?;
    amount.denominator_digits = denominator.len();
    Some(if amount.percent { number / 100.0 } else { number })
}

fn figures(text: &str, locale: &Locale, amount: &mut Amount) -> Option<f64> {
    let (mantissa, exponent) = match text.split_once(['e', 'E']) {
        Some((mantissa, exponent)) => (mantissa, Some(exponent.parse::<i16>().ok()?)),
        None => (text, None),
    };
    let (whole, decimals) = mantissa.split_once(locale.decimal).unwrap_or((mantissa, ""));
    let is_separator = |c: char| match locale.thousands {
        '\u{a0}' => matches!(c, ' ' | '\u{a0}' | '\u{202f}'),
        '\'' => matches!(c, '\'' | '’'),
        thousands => c == thousands,
    };
    amount.grouped = whole.contains(is_separator);
    amount.decimals = decimals.len();
    amount.scientific = exponent.is_some();
    // Where the separator is also that of dates, only exact groups of three make a number.
    let longest_group = if locale.thousands == ',' { usize::MAX } else { 3 };
    let groups_fit = whole.split(is_separator).enumerate().all(|(index, group)| {
        all_digits(group)
            && if index == 0 {
                !group.is_empty() || !amount.grouped
            } else {
                (3..=longest_group).contains(&group.len())
            }
    });
    if !groups_fit || !all_digits(decimals) || whole.len() + decimals.len() == 0 {
        return None;
    }
    if text.len() <= 15 && !amount.grouped && !amount.percent && (locale.decimal == '.' || whole.len() == text.len()) {
        return text.parse().ok();
    }
    // Excel keeps 15 significant digits and drops the rest without rounding.
    let mut significant = 0;
    let mut digits = String::with_capacity(text.len() + 8);
    for digit in whole.chars().filter(char::is_ascii_digit).chain(decimals.chars()) {
        significant += usize::from(significant > 0 || digit != '0');
        digits.push(if significant > 15 { '0' } else { digit });
    }
    let exponent = i32::from(exponent.unwrap_or(0)) - decimals.len() as i32 - if amount.percent { 2 } else { 0 };
    format!("{digits}e{exponent}").parse().ok()
}
