//! Guessing how a few cells go on: 1, 2 → 3; Jan → Feb; Item 9 → Item 10.

use sidecell_formula::Position;
use sidecell_workbook::{Date, DateSystem, SheetId, Value, Workbook, round_to_15_digits};

use crate::SeriesUnit;

const LISTS: [&str; 4] = [
    "Sun Mon Tue Wed Thu Fri Sat",
    "Sunday Monday Tuesday Wednesday Thursday Friday Saturday",
    "January February March April May June July August September October November December",
    "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec",
];

/// A cell of the pattern: a number, and how it is dressed.
pub struct Seed {
    kind: Kind,
    number: f64,
}

#[derive(Clone, PartialEq)]
enum Kind {
    Repeated,
    Number,
    Date,
    Time,
    Numbered { before: String, after: String, digits: usize },
    Listed { list: &'static str, upper: bool, lower: bool },
}

impl Seed {
    pub fn of(workbook: &Workbook, sheet: SheetId, at: Position) -> Self {
        let (kind, number) = match workbook.sheet(sheet).and_then(|sheet| sheet.cells.constants().get(at)) {
            Some(Value::Number(number)) => match workbook.number_format(sheet, at) {
                format if format.is_date() => (Kind::Date, *number),
                format if format.is_time() => (Kind::Time, *number),
                _ => (Kind::Number, *number),
            },
            Some(Value::Text(text)) => listed(text).or_else(|| numbered(text)).unwrap_or((Kind::Repeated, 0.0)),
            _ => (Kind::Repeated, 0.0),
        };
        Self { kind, number }
    }

    /// "May" is both a long and a short name, and "09" is followed by "10".
    fn goes_with(&self, next: &Self) -> bool {
        match (&self.kind, &next.kind) {
            (Kind::Listed { list: a, .. }, Kind::Listed { list: b, .. }) => {
                a == b || (a.starts_with("Jan") && b.starts_with("Jan") && [self.number, next.number].contains(&4.0))
            }
            (Kind::Numbered { before: a, after: b, .. }, Kind::Numbered { before, after, .. }) => {
                (a, b) == (before, after)
            }
            (a, b) => a == b,
        }
    }
}

fn listed(text: &str) -> Option<(Kind, f64)> {
    LISTS.iter().find_map(|list| {
        let index = list.split(' ').position(|name| name.eq_ignore_ascii_case(text))?;
        Some((
            Kind::Listed { list, upper: text == text.to_uppercase(), lower: text == text.to_lowercase() },
            index as f64,
        ))
    })
}

/// The last number in the text counts.
fn numbered(text: &str) -> Option<(Kind, f64)> {
    let end = text.rfind(|letter: char| letter.is_ascii_digit())? + 1;
    let before = text[..end].trim_end_matches(|letter: char| letter.is_ascii_digit());
    let figures = Some(&text[before.len()..end]).filter(|figures| figures.len() <= 15)?;
    let digits = if figures.starts_with('0') { figures.len() } else { 0 };
    Some((Kind::Numbered { before: before.into(), after: text[end..].into(), digits }, figures.parse().ok()?))
}

/// Neighbouring seeds of one kind make one run, which goes on by itself each time the pattern repeats.
pub struct Series {
    /// For each seed: its run, and its place in it.
    seeds: Vec<(usize, i64)>,
    runs: Vec<Option<Run>>,
    dates: DateSystem,
}

struct Run {
    kind: Kind,
    length: i64,
    start: f64,
    step: Step,
}

enum Step {
    By(f64),
    Months { count: i32, to_end: bool },
}

/// With `counts_up`, a lone number grows by one.
pub fn find(seeds: &[Seed], counts_up: bool, dates: DateSystem) -> Series {
    let mut series = Series { seeds: Vec::new(), runs: Vec::new(), dates };
    for run in seeds.chunk_by(Seed::goes_with) {
        series.seeds.extend((0..run.len() as i64).map(|place| (series.runs.len(), place)));
        series.runs.push(Run::of(run, counts_up, dates));
    }
    series
}

impl Run {
    fn of(seeds: &[Seed], counts_up: bool, dates: DateSystem) -> Option<Self> {
        let numbers: Vec<f64> = seeds.iter().map(|seed| seed.number).collect();
        let kind = seeds.iter().find(|seed| seed.number != 4.0).unwrap_or(&seeds[0]).kind.clone();
        let cycle = cycle(&kind, &numbers).unwrap_or(f64::INFINITY);
        let gap =
            |pair: &[f64]| if cycle.is_finite() { (pair[1] - pair[0]).rem_euclid(cycle) } else { pair[1] - pair[0] };
        let even = numbers
            .get(..2)
            .map(gap)
            .map(meant)
            .filter(|step| numbers.windows(2).all(|pair| (gap(pair) - step).abs() < 1e-9));
        let mut start = numbers[0];
        let step = match (&kind, numbers.len()) {
            (Kind::Repeated, _) => return None,
            (Kind::Number, 1) if !counts_up => return None,
            (Kind::Time, 1) => Step::By(1.0 / 24.0),
            (_, 1) => Step::By(1.0),
            (Kind::Date, _) => months(&numbers, dates).or(even.map(Step::By))?,
            (Kind::Number, _) if even.is_none() => {
                let (middle, mean) =
                    ((numbers.len() - 1) as f64 / 2.0, numbers.iter().sum::<f64>() / numbers.len() as f64);
                let offsets = (0..numbers.len()).map(|index| index as f64 - middle);
                let slope = offsets.clone().zip(&numbers).map(|(x, y)| x * (y - mean)).sum::<f64>()
                    / offsets.map(|x| x * x).sum::<f64>();
                start = mean - slope * middle;
                Step::By(slope)
            }
            _ => Step::By(even?),
        };
        Some(Self { kind, length: numbers.len() as i64, start, step })
    }
}

/// After how many steps it starts again: the days, the months, the quarters.
fn cycle(kind: &Kind, numbers: &[f64]) -> Option<f64> {
    match kind {
        Kind::Listed { list, .. } => Some(list.split(' ').count() as f64),
        Kind::Numbered { before, after, .. } => {
            let is_quarter = ["q", "qtr", "quarter"].contains(&before.trim().to_lowercase().as_str());
            (is_quarter && after.is_empty() && numbers.iter().all(|number| (1.0..=4.0).contains(number))).then_some(4.0)
        }
        _ => None,
    }
}

fn months(serials: &[f64], dates: DateSystem) -> Option<Step> {
    let days: Vec<Date> = serials.iter().map(|serial| dates.date(*serial as i64)).collect::<Option<_>>()?;
    let gap = |pair: &[Date]| (pair[1].year - pair[0].year) * 12 + pair[1].month as i32 - pair[0].month as i32;
    let (count, same_day) = (gap(days.get(..2)?), days.iter().all(|date| date.day == days[0].day));
    let regular = count != 0 && days.windows(2).all(|pair| gap(pair) == count);
    (regular && (same_day || days.iter().all(|date| date.is_month_end())))
        .then_some(Step::Months { count, to_end: !same_day })
}

impl Series {
    /// The value so many cells from the pattern's first; `None` where the pattern is merely repeated.
    pub fn at(&self, distance: i64) -> Option<Value> {
        let length = self.seeds.len() as i64;
        let (run, place) = *self.seeds.get(distance.checked_rem_euclid(length)? as usize)?;
        let run = self.runs[run].as_ref()?;
        let index = distance.div_euclid(length) * run.length + place;
        let number = match run.step {
            Step::By(step) => linear(run.start, step, index as f64),
            Step::Months { count, to_end } => add_months(run.start, i64::from(count) * index, to_end, self.dates)?,
        };
        Some(match &run.kind {
            Kind::Numbered { before, after, digits } => {
                let number =
                    cycle(&run.kind, &[run.start]).map_or(number.abs(), |cycle| (number - 1.0).rem_euclid(cycle) + 1.0);
                format!("{before}{number:0digits$}{after}").into()
            }
            Kind::Listed { list, upper, lower } => {
                let name = list.split(' ').nth(number.rem_euclid(cycle(&run.kind, &[])?) as usize)?;
                (if *upper {
                    name.to_uppercase()
                } else if *lower {
                    name.to_lowercase()
                } else {
                    name.into()
                })
                .into()
            }
            _ => number.into(),
        })
    }
}

/// Without the noise of binary fractions: 0.3, 0.2 goes on with 0.1 and 0.
fn linear(start: f64, step: f64, index: f64) -> f64 {
    let number = start + step * index;
    if number.abs() < start.abs() * 1e-14 { 0.0 } else { round_to_15_digits(number) }
}

/// The difference of two typed numbers is seldom exact: a short number this close to it is what was meant.
fn meant(step: f64) -> f64 {
    format!("{step:.5e}").parse().ok().filter(|short: &f64| (short - step).abs() <= step.abs() * 1e-9).unwrap_or(step)
}

fn add_months(serial: f64, months: i64, to_end: bool, dates: DateSystem) -> Option<f64> {
    let months = i32::try_from(months).ok().filter(|months| months.unsigned_abs() < 120_000)?;
    let date = dates.date(serial as i64)?.add_months(months);
    Some(dates.serial(if to_end { date.month_end() } else { date })? as f64 + serial.fract())
}

/// The value `index` steps after `start`; `None` past the last date or the largest number.
pub fn term(start: f64, step: f64, unit: SeriesUnit, index: u32, dates: DateSystem) -> Option<f64> {
    let steps = (step.clamp(-1e9, 1e9) as i64) * i64::from(index);
    match unit {
        SeriesUnit::Linear => Some(linear(start, step, index.into())),
        SeriesUnit::Growth => Some(round_to_15_digits(start * step.powf(index.into()))),
        SeriesUnit::Month => add_months(start, steps, false, dates),
        SeriesUnit::Year => add_months(start, steps * 12, false, dates),
        SeriesUnit::Weekday => {
            let weeks = (steps - steps.signum()) / 5;
            let first = Some(start as i64).filter(|day| dates.holds(*day))? + weeks * 7;
            let days = (0..).map(|days| first + days * steps.signum()).skip(1);
            let mut working = days.take(9).filter(|day| (1..=5).contains(&dates.weekday(*day)));
            let day = working.nth(((steps - weeks * 5).unsigned_abs() as usize).saturating_sub(1))?;
            dates.holds(day).then(|| day as f64 + start.fract())
        }
    }
    .filter(|number| number.is_finite())
}
