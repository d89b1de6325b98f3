//! Dates and times as people type them.

use super::Typing;
use crate::locale::DateNames;
use crate::number_format::SHORT_DATE;
use crate::{Date, DateOrder};

/// A date, a time, or both, and how they were spelt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    /// The serial of the day.
    pub day: Option<i64>,
    /// In days, and more than one for a duration such as `36:00`.
    pub time: Option<f64>,
    date_format: &'static str,
    time_format: &'static str,
}

impl Moment {
    pub fn serial(&self) -> f64 {
        self.day.unwrap_or(0) as f64 + self.time.unwrap_or(0.0)
    }

    pub fn format(&self) -> String {
        match (self.day, self.time) {
            (Some(_), Some(_)) if self.time_format.contains("ss") => format!("{SHORT_DATE} h:mm:ss"),
            (Some(_), Some(_)) => format!("{SHORT_DATE} h:mm"),
            _ => [self.date_format, self.time_format].concat(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Piece<'a> {
    Digits(&'a str),
    Word(&'a str),
    Mark(char),
}

use Piece::{Digits, Mark, Word};

fn pieces(text: &str) -> Option<Vec<Piece<'_>>> {
    let mut pieces = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let run = |belongs: fn(char) -> bool| rest.split_at(rest.find(|c| !belongs(c)).unwrap_or(rest.len()));
        let (piece, after) = match first {
            '0'..='9' => Some(run(|c| c.is_ascii_digit())).map(|(digits, after)| (Digits(digits), after))?,
            ' ' => (Mark(' '), rest.trim_start_matches(' ')),
            '/' | '-' | '.' | ',' | ':' => (Mark(first), &rest[1..]),
            _ if first.is_alphabetic() => Some(run(char::is_alphabetic)).map(|(word, after)| (Word(word), after))?,
            _ => return None,
        };
        pieces.push(piece);
        rest = after;
    }
    Some(pieces)
}

pub fn parse(text: &str, typing: &Typing) -> Option<Moment> {
    let pieces = pieces(text)?;
    let mut moment = Moment { day: None, time: None, date_format: "", time_format: "" };
    let starts_time = |rest: &[Piece]| matches!(rest, [Digits(_), Mark(':'), ..]) || meridiem(&rest[1..]).is_some();
    let mut date_pieces = &pieces[..];
    if let Some(start) = (0..pieces.len()).find(|&index| starts_time(&pieces[index..])) {
        let after = time(&pieces[start..], typing.locale.decimal, &mut moment)?;
        date_pieces = match (&pieces[..start], after) {
            ([], []) => return Some(moment),
            ([before @ .., Mark(' ')], []) => before,
            ([], [Mark(' '), after @ ..]) => after,
            _ => return None,
        };
    }
    let (date, format) = date(date_pieces, typing)?;
    Some(Moment { day: Some(typing.dates.serial(date)?), date_format: format, ..moment })
}

/// Whether the pieces begin with PM or AM, and what follows.
fn meridiem<'a, 'b>(pieces: &'a [Piece<'b>]) -> Option<(bool, &'a [Piece<'b>])> {
    let [Mark(' '), Word(word), rest @ ..] = pieces else { return None };
    let afternoon = ["a", "am", "p", "pm"].iter().position(|known| known.eq_ignore_ascii_case(word))? >= 2;
    Some((afternoon, rest))
}

/// Reads a time into `moment` and gives what follows it.
fn time<'a, 'b>(pieces: &'a [Piece<'b>], decimal: char, moment: &mut Moment) -> Option<&'a [Piece<'b>]> {
    let [Digits(first), rest @ ..] = pieces else { return None };
    let mut rest = rest;
    let mut fields = vec![first.parse::<f64>().ok()?];
    while let [Mark(':'), after @ ..] = rest {
        rest = after;
        if let [Digits(field), after @ ..] = rest {
            fields.push(field.parse().ok()?);
            rest = after;
        } else if !rest.is_empty() {
            return None;
        }
    }
    let mut fraction = None;
    if let [Mark(mark), Digits(digits), after @ ..] = rest
        && (*mark == decimal || *mark == '.')
    {
        fraction = Some(format!("0.{digits}").parse::<f64>().ok()?);
        rest = after;
    }
    let (mut hours, minutes, seconds) = match (&fields[..], fraction) {
        (&[hours], None) => (hours, 0.0, 0.0),
        (&[hours, minutes], None) => (hours, minutes, 0.0),
        (&[minutes, seconds], Some(_)) => (0.0, minutes, seconds),
        (&[hours, minutes, seconds], _) => (hours, minutes, seconds),
        _ => return None,
    };
    // One field may run over, as in 25:00 or 0:90.
    let overflows = [hours >= 24.0, minutes >= 60.0, seconds >= 60.0].iter().filter(|&&over| over).count();
    if overflows > 1 || fields.iter().any(|&field| field > 9999.0) {
        return None;
    }
    let has_seconds = fields.len() == 3;
    moment.time_format = match fraction {
        Some(_) if has_seconds => "h:mm:ss.000",
        Some(_) => "mm:ss.0",
        None if hours >= 24.0 => "[h]:mm:ss",
        None if has_seconds => "h:mm:ss",
        None => "h:mm",
    };
    if let Some((afternoon, after)) = meridiem(rest) {
        if hours > 12.0 || overflows > 0 {
            return None;
        }
        hours = hours % 12.0 + if afternoon { 12.0 } else { 0.0 };
        moment.time_format = if has_seconds { "h:mm:ss AM/PM" } else { "h:mm AM/PM" };
        rest = after;
    }
    moment.time = Some((hours * 3600.0 + minutes * 60.0 + seconds + fraction.unwrap_or(0.0)) / 86_400.0);
    Some(rest)
}

fn year(digits: &str) -> Option<i32> {
    let year = digits.parse().ok()?;
    match digits.len() {
        1 | 2 => Some(year + if year < 30 { 2000 } else { 1900 }),
        4 => Some(year),
        _ => None,
    }
}

fn small(digits: &str) -> Option<u32> {
    digits.parse().ok().filter(|_| digits.len() <= 2)
}

fn date(pieces: &[Piece], typing: &Typing) -> Option<(Date, &'static str)> {
    let locale = &typing.locale;
    let existing = |year: Option<i32>, month: Option<u32>, day: Option<u32>, format| {
        let date = Date::new(year?, month?, day?);
        typing.dates.serial(date).map(|_| (date, format))
    };
    let full = |y, month, day| existing(year(y), month, small(day), SHORT_DATE);
    let named = |y, month, day| existing(year(y), month, small(day), "d-mmm-yy");
    let this_year = |month, day| existing(Some(typing.this_year), month, small(day), "d-mmm");
    let first_of = |y, month| existing(year(y), month, Some(1), "mmm-yy");
    let month = |word| DateNames::of(locale.language).find_month(word).or_else(|| DateNames::of("en").find_month(word));
    let separates = |mark: char| matches!(mark, '/' | '-') || mark == locale.date_separator;
    let has_word = pieces.iter().any(|piece| matches!(piece, Word(_)));
    if !has_word {
        let pieces: Vec<_> = pieces.iter().copied().filter(|piece| *piece != Mark(' ')).collect();
        return match (&pieces[..], locale.date_order) {
            (&[Digits(a), Mark(x), Digits(b), Mark(y), Digits(c)], order) if separates(x) && separates(y) => {
                match order {
                    _ if a.len() > 2 || small(a) > Some(31) => full(a, small(b), c),
                    DateOrder::YearMonthDay if c.len() <= 2 => full(a, small(b), c),
                    DateOrder::DayMonthYear => full(c, small(b), a),
                    _ => full(c, small(a), b),
                }
            }
            (&[Digits(a), Mark(x), Digits(b)], order) if separates(x) => match order {
                _ if a.len() > 2 => first_of(a, small(b)),
                DateOrder::DayMonthYear => this_year(small(b), a).or_else(|| first_of(b, small(a))),
                _ => this_year(small(a), b).or_else(|| first_of(b, small(a))),
            },
            _ => None,
        };
    }
    if matches!(pieces, [Mark(_), ..] | [.., Mark(_)]) || pieces.contains(&Mark(':')) {
        return None;
    }
    let parts: Vec<_> = pieces.iter().copied().filter(|piece| !matches!(piece, Mark(_))).collect();
    match parts[..] {
        [Digits(y), Word("年" | "년"), Digits(m), Word("月" | "월"), Digits(d), Word("日" | "일")] => {
            existing(year(y), small(m), small(d), r#"yyyy"年"m"月"d"日""#)
        }
        [Digits(y), Word("年" | "년"), Digits(m), Word("月" | "월")] => {
            existing(year(y), small(m), Some(1), r#"yyyy"年"m"月""#)
        }
        [Digits(m), Word("月" | "월"), Digits(d), Word("日" | "일")] => {
            existing(Some(typing.this_year), small(m), small(d), r#"m"月"d"日""#)
        }
        [Digits(y), Word(name), Digits(d)] if y.len() == 4 => named(y, month(name), d),
        [Digits(d), Word(name), Digits(y)] => named(y, month(name), d),
        [Word(name), Digits(d), Digits(y)] => named(y, month(name), d),
        [Digits(a), Word(name)] | [Word(name), Digits(a)] => {
            this_year(month(name), a).or_else(|| first_of(a, month(name)))
        }
        _ => None,
    }
}
