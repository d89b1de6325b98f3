//! Sections made of digit placeholders: fixed, scientific and fractions.

use super::decimal::{Decimal, Rounding};
use super::section::{Layout, Part, Section, Token};
use super::{Formatted, NumberFormat, general};
use crate::Locale;

/// The digits of each [`Part`], without the zeros that only placeholders would add.
#[derive(Default)]
struct Digits {
    parts: [String; 5],
    negative_exponent: bool,
    /// A whole number in a format with a fraction, whose place is left blank.
    blank_fraction: bool,
}

impl Digits {
    fn new(magnitude: f64, layout: &Layout, tokens: &[Token]) -> Self {
        if layout.fraction {
            return Self::fraction(magnitude * 10_f64.powi(layout.scale), layout);
        }
        let mut digits = Self::default();
        let decimals = layout.places[Part::Decimals as usize] as i32;
        let mut decimal = Decimal::new(magnitude).shifted(layout.scale);
        if layout.scientific && !decimal.is_zero() {
            let places = layout.places[Part::Whole as usize].max(1) as i32;
            let engineering = places > 1 && tokens.contains(&Token::Digit('#', Part::Whole));
            let exponent_of = |decimal: Decimal| {
                if engineering { (decimal.point - 1).div_euclid(places) * places } else { decimal.point - places }
            };
            let exponent = exponent_of(decimal.rounded(decimals - exponent_of(decimal), Rounding::Nearest));
            decimal = decimal.shifted(-exponent);
            digits.negative_exponent = exponent < 0;
            digits.parts[Part::Exponent as usize] = exponent.abs().to_string();
        }
        let decimal = decimal.rounded(decimals, Rounding::Nearest);
        digits.parts[Part::Whole as usize] = decimal.whole();
        digits.parts[Part::Decimals as usize] = decimal.decimals();
        digits
    }

    fn fraction(magnitude: f64, layout: &Layout) -> Self {
        let (mut numerator, denominator) = match layout.fixed_denominator.map(f64::from) {
            Some(denominator) => ((magnitude.fract() * denominator).round(), denominator),
            None => convergent(magnitude.fract(), 10_f64.powi(layout.places[Part::Denominator as usize].min(7) as i32)),
        };
        let mut whole = magnitude.trunc();
        let mixed = layout.places[Part::Whole as usize] > 0;
        if !mixed {
            (whole, numerator) = (0.0, numerator + whole * denominator);
        } else if numerator == denominator {
            (whole, numerator) = (whole + 1.0, 0.0);
        }
        let mut digits = Self { blank_fraction: mixed && numerator == 0.0, ..Self::default() };
        let figures = |number: f64| if number == 0.0 { "0".into() } else { Decimal::new(number).whole() };
        if whole > 0.0 || digits.blank_fraction {
            digits.parts[Part::Whole as usize] = figures(whole);
        }
        digits.parts[Part::Numerator as usize] = figures(numerator);
        digits.parts[Part::Denominator as usize] = figures(denominator);
        digits
    }

    fn is_zero(&self) -> bool {
        [Part::Whole, Part::Decimals, Part::Numerator]
            .iter()
            .all(|&part| matches!(&*self.parts[part as usize], "" | "0"))
    }
}

/// The last convergent of the continued fraction whose denominator is below `limit`.
fn convergent(number: f64, limit: f64) -> (f64, f64) {
    let (mut previous, mut current) = ((1.0, 0.0), (0.0, 1.0));
    let mut rest = number;
    while rest > 1e-10 {
        let term = (1.0 / rest + 1e-9).floor();
        let next = (term * current.0 + previous.0, term * current.1 + previous.1);
        if next.1 >= limit {
            break;
        }
        (previous, current, rest) = (current, next, 1.0 / rest - term);
    }
    current
}

pub fn write(out: &mut Formatted, section: &Section, layout: &Layout, magnitude: f64, minus: bool, locale: &Locale) {
    let digits = Digits::new(magnitude, layout, &section.tokens);
    if minus && !digits.is_zero() {
        out.text.push('-');
    }
    let blank = digits.blank_fraction && !section.tokens.contains(&Token::Digit('0', Part::Numerator));
    let push = |out: &mut Formatted, digit: u8| {
        out.text.push(section.numerals.map_or(digit as char, |numerals| numerals.digit(digit, section)));
    };
    let mut seen = [0; 5];
    for token in &section.tokens {
        match *token {
            Token::Digit(_, Part::Numerator | Part::Denominator) if blank => out.pad('0'),
            Token::Slash if blank => out.pad('/'),
            Token::Slash => out.text.push('/'),
            Token::Digit(placeholder, part) => {
                let figures = digits.parts[part as usize].as_bytes();
                let (index, places) = (seen[part as usize], layout.places[part as usize]);
                seen[part as usize] += 1;
                let write_place = |out: &mut Formatted, figure: Option<&u8>, separator_follows: bool| {
                    match (figure, placeholder) {
                        (None, '#') => return,
                        (None, '?') => out.pad('0'),
                        (figure, _) => push(out, *figure.unwrap_or(&b'0')),
                    }
                    match (separator_follows, figure, placeholder) {
                        (false, ..) => {}
                        (true, None, '?') => out.pad(locale.thousands),
                        _ => out.text.push(locale.thousands),
                    }
                };
                let padded_denominator = placeholder == '0' && layout.fixed_denominator.is_none();
                if part == Part::Decimals || (part == Part::Denominator && !padded_denominator) {
                    write_place(out, figures.get(index), false);
                    continue;
                }
                // Counted from the right, with the first placeholder taking all that the others can't.
                let last = places - 1 - index;
                let first = if index == 0 { last.max(figures.len().saturating_sub(1)) } else { last };
                for place in (last..=first).rev() {
                    let figure = figures.len().checked_sub(place + 1).and_then(|index| figures.get(index));
                    write_place(out, figure, part == Part::Whole && layout.grouped && place > 0 && place % 3 == 0);
                }
            }
            Token::Point => out.text.push(locale.decimal),
            Token::Exponent { letter, plus } => {
                out.text.push(letter);
                out.text.extend(if digits.negative_exponent { Some('-') } else { plus.then_some('+') });
            }
            _ => out.decorate(token),
        }
    }
}

/// The code with more or fewer decimals. General starts from the decimals that `sample` shows.
pub fn change_decimals(code: &str, change: i32, sample: f64) -> String {
    let format = NumberFormat::parse(code);
    if format.is_general() {
        let shown = general(sample.abs(), usize::MAX).unwrap_or_default();
        let (figures, exponent) = shown.split_once('E').map_or((&*shown, ""), |(figures, _)| (figures, "E+00"));
        let decimals = figures.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32);
        return change_decimals(&format!("0{exponent}"), decimals.saturating_add(change), sample);
    }
    if format.is_date() || format.is_time() {
        return code.into();
    }
    let mut changed = String::new();
    let mut start = 0;
    let bare = bare_characters(code);
    for section in bare.split_inclusive(|&(_, character)| character == ';') {
        let is_digit = |&&(_, character): &&(usize, char)| matches!(character, '0' | '#' | '?');
        let mantissa = section.split(|&(_, character)| matches!(character, 'E' | 'e')).next().unwrap_or_default();
        let Some(&(last, placeholder)) = mantissa.iter().rfind(is_digit) else { continue };
        if section.iter().any(|&(_, character)| character == '/') {
            continue;
        }
        let point = mantissa.iter().find(|&&(_, character)| character == '.').map(|&(at, _)| at);
        let end = (last + 1).max(point.map_or(0, |point| point + 1));
        let old = point.map_or("", |point| &code[point + 1..end]);
        if !old.bytes().all(|byte| matches!(byte, b'0' | b'#' | b'?')) {
            continue;
        }
        // The dash of an accounting format is followed by a `?` for each decimal, with no point.
        let dash = point.is_none() && placeholder == '?';
        let old = if dash { &code[code[..end].trim_end_matches('?').len()..end] } else { old };
        let count = (old.len() as i32).saturating_add(change).clamp(0, 30) as usize;
        changed.push_str(&code[start..point.unwrap_or(end - old.len()).max(start)]);
        changed.extend((count > 0 && !dash).then_some('.'));
        changed.extend(old.chars().chain(std::iter::repeat(if dash { '?' } else { '0' })).take(count));
        start = end;
    }
    changed + &code[start..]
}

/// The characters of a code that are not quoted, escaped or in brackets.
fn bare_characters(code: &str) -> Vec<(usize, char)> {
    let mut bare = Vec::new();
    let mut characters = code.char_indices();
    while let Some((at, character)) = characters.next() {
        match character {
            '"' => _ = characters.find(|&(_, c)| c == '"'),
            '[' => _ = characters.find(|&(_, c)| c == ']'),
            '\\' | '_' | '*' => _ = characters.next(),
            _ => bare.push((at, character)),
        }
    }
    bare
}
