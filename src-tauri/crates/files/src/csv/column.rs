//! Deciding, from all its fields, what a column holds.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use sidecell_formula::ErrorValue;
use sidecell_workbook::{DateOrder, DateSystem, NumberFormat, Value};

use super::{DecimalMark, field};

/// A field that is not empty, with its row.
pub type Field<'a> = (u32, Cow<'a, str>);

/// What speaks for each of two readings.
#[derive(Clone, Debug, Default)]
pub struct Votes {
    only_first: usize,
    only_second: usize,
    /// A field that both can read, with different results.
    pub doubtful: Option<String>,
}

impl Votes {
    /// Whether either reading fits.
    fn count(&mut self, text: &str, first: Option<f64>, second: Option<f64>) -> bool {
        match (first, second) {
            (None, None) => return false,
            (Some(_), None) => self.only_first += 1,
            (None, Some(_)) => self.only_second += 1,
            _ if first != second && self.doubtful.is_none() => self.doubtful = Some(text.into()),
            _ => {}
        }
        true
    }

    pub fn sum<'a>(all: impl Iterator<Item = &'a Self>) -> Self {
        all.fold(Self::default(), |sum, votes| Self {
            only_first: sum.only_first + votes.only_first,
            only_second: sum.only_second + votes.only_second,
            doubtful: None,
        })
    }

    pub fn winner<T>(&self, first: T, second: T) -> Option<T> {
        (self.only_first != self.only_second).then_some(if self.only_first > self.only_second { first } else { second })
    }
}

#[derive(Debug, Default)]
pub struct Survey {
    /// Most of the fields are numbers, dates or booleans, and none is a code.
    pub typed: bool,
    /// A decimal point, then a decimal comma.
    pub decimal: Votes,
    /// The month first, then the day first.
    pub order: Votes,
}

impl Survey {
    /// The fields down to `header_row` have no say, unless they are codes or there are no others.
    pub fn of(fields: &[Field], header_row: u32) -> Self {
        let mut survey = Self::default();
        let (mut typed, mut texts) = (0, 0);
        for (row, text) in fields {
            let text = &*field::plain(text);
            if field::is_placeholder(text) || field::is_doubtful(text) {
                continue;
            }
            if field::is_code(text) || texts * 2 > fields.len() {
                return Self::default();
            }
            let number = |mark| field::number(text, mark).map(|number| number.value);
            let moment = |order| field::moment(text, order).map(|moment| moment.serial());
            let fits = text.bytes().all(|byte| byte.is_ascii_digit())
                || survey.decimal.count(text, number(DecimalMark::Point), number(DecimalMark::Comma))
                || survey.order.count(text, moment(DateOrder::MonthDayYear), moment(DateOrder::DayMonthYear))
                || field::boolean(text).is_some()
                || ErrorValue::parse(text).is_some();
            typed += usize::from(fits && (*row > header_row || fields.last().is_some_and(|(last, _)| last == row)));
            texts += usize::from(!fits && *row > header_row);
        }
        if typed > 0 && typed >= texts { Self { typed: true, ..survey } } else { Self::default() }
    }
}

/// How a column spells its values, for reading them and for writing new ones.
#[derive(Clone, Debug)]
pub struct Spelling {
    pub decimal: DecimalMark,
    pub order: DateOrder,
    /// The format code of its dates, without any time.
    pub date_format: Option<String>,
    /// The code of its times, beginning with what separates them from a date.
    pub time_format: Option<String>,
}

impl Spelling {
    pub fn new(decimal: DecimalMark, order: DateOrder) -> Self {
        Self { decimal, order, date_format: None, time_format: None }
    }

    pub fn value(&self, text: &str) -> Option<f64> {
        let number = field::number(text, self.decimal).map(|number| number.value);
        number.or_else(|| field::moment(text, self.order).map(|moment| moment.serial()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Look {
    Number(Option<String>),
    Date,
    Time,
    DateTime,
}

#[derive(Default)]
pub struct Converted {
    /// For each field its value and, for a number, an index into `formats`.
    pub values: Vec<(Value, Option<usize>)>,
    pub formats: Vec<String>,
}

impl Converted {
    pub fn texts(fields: &[Field]) -> Self {
        Self { values: fields.iter().map(|(_, text)| (text.as_ref().into(), None)).collect(), formats: Vec::new() }
    }
}

/// Reads the fields of a typed column, and notes in `spelling` how it writes dates.
pub fn convert(fields: &[Field], spelling: &mut Spelling) -> Converted {
    let mut looks = FxHashMap::<Look, usize>::default();
    let mut index_of = |look| {
        let next = looks.len();
        Some(*looks.entry(look).or_insert(next))
    };
    let (mut fewest_decimals, mut most_decimals) = (usize::MAX, 0);
    let mut moments = Vec::new();
    let mut converted = Converted::default();
    for (_, original) in fields {
        let text = &*field::plain(original);
        converted.values.push(if let Some(number) = field::number(text, spelling.decimal) {
            fewest_decimals = fewest_decimals.min(number.decimals);
            most_decimals = most_decimals.max(number.decimals);
            (number.value.into(), index_of(Look::Number(number.format)))
        } else if let Some(moment) = field::moment(text, spelling.order) {
            if moments.len() < 40 {
                moments.push((original.trim(), moment.serial()));
            }
            let look = match (moment.day, moment.time) {
                (None, _) => Look::Time,
                (_, None) => Look::Date,
                _ => Look::DateTime,
            };
            (moment.serial().into(), index_of(look))
        } else if text.is_empty() {
            (Value::Empty, None)
        } else {
            let special = field::boolean(text).map(Value::Bool).or(ErrorValue::parse(text).map(Value::Error));
            (special.unwrap_or_else(|| original.as_ref().into()), None)
        });
    }
    if looks.contains_key(&Look::Date) || looks.contains_key(&Look::DateTime) {
        spelling.date_format =
            best_format(date_formats(spelling.order), &moments, |text, shown| text.starts_with(shown));
    }
    if looks.contains_key(&Look::Time) || looks.contains_key(&Look::DateTime) {
        let codes = TIME_FORMATS.iter().flat_map(|code| [format!(" {code}"), format!("\"T\"{code}")]).collect();
        let ends = |text: &str, shown: &str| text.trim_end_matches('Z').ends_with(shown) || text == shown.trim_start();
        spelling.time_format = best_format(codes, &moments, ends);
    }
    let (date, time) = (spelling.date_format.as_deref().unwrap_or(""), spelling.time_format.as_deref().unwrap_or(""));
    let decimals = if most_decimals > 0 { format!("0.{}", "0".repeat(most_decimals.min(15))) } else { "0".into() };
    converted.formats = vec![String::new(); looks.len()];
    for (look, index) in looks {
        converted.formats[index] = match look {
            // Prices keep their two decimals.
            Look::Number(None) if fewest_decimals == most_decimals && (2..=4).contains(&most_decimals) => {
                decimals.clone()
            }
            Look::Number(None) => "General".into(),
            Look::Number(Some(code)) => code.replacen('0', &decimals, 1),
            Look::Date => date.into(),
            Look::Time if moments.iter().any(|&(_, serial)| (1.0..366.0).contains(&serial)) => "[h]:mm:ss".into(),
            Look::Time => time.trim_start().into(),
            Look::DateTime => format!("{date}{time}"),
        };
    }
    converted
}

const TIME_FORMATS: [&str; 9] = [
    "hh:mm:ss",
    "hh:mm",
    "h:mm:ss",
    "h:mm",
    "hh:mm:ss.000",
    "h:mm AM/PM",
    "h:mm:ss AM/PM",
    "hh:mm AM/PM",
    "hh:mm:ss AM/PM",
];

fn date_formats(order: DateOrder) -> Vec<String> {
    let figures = if order == DateOrder::MonthDayYear { ["mm/dd", "m/d"] } else { ["dd/mm", "d/m"] };
    let mut codes = vec!["yyyy/mm/dd".to_owned(), "yyyy/m/d".to_owned()];
    codes.extend(["yyyy", "yy"].iter().flat_map(|year| figures.map(|start| format!("{start}/{year}"))));
    let named = ["d-mmm-yyyy", "dd-mmm-yyyy", "d-mmm-yy", "dd-mmm-yy", "d mmm yyyy", "dd mmm yyyy", "d mmmm yyyy"];
    let others = ["mmm d, yyyy", "mmmm d, yyyy", "yyyy\"年\"m\"月\"d\"日\""];
    // The backslash keeps `m/d/yyyy` from being taken for the date format of the reader's region.
    let separated = codes.iter().flat_map(|code| ["-", "\\/", "."].map(|separator| code.replace('/', separator)));
    separated.chain(named.into_iter().chain(others).map(String::from)).collect()
}

/// The first of the codes that spell most of the samples as they were written.
fn best_format(codes: Vec<String>, samples: &[(&str, f64)], agrees: impl Fn(&str, &str) -> bool) -> Option<String> {
    codes.into_iter().rev().max_by_key(|code| {
        let format = NumberFormat::parse(code);
        samples
            .iter()
            .filter(|(text, serial)| agrees(text, &format.format(&Value::Number(*serial), DateSystem::From1900).text))
            .count()
    })
}
