//! Counting in working days.

use sidecell_workbook::DateSystem;

use super::day_count::Day;
use crate::functions::{domain::*, prelude::*};

function! {
    /// The working days from one date to another, both included.
    NETWORKDAYS[context](start: Day, end: Day, holidays: Option<Data>) => {
        Week::new(context, None, holidays)?.count(start.serial, end.serial)
    };
    /// The working days from one date to another, with a weekend given by number or as "0000011".
    NETWORKDAYS.INTL[context](start: Day, end: Day, weekend: Option<Value>, holidays: Option<Data>) => {
        Week::new(context, weekend, holidays)?.count(start.serial, end.serial)
    };
    /// The date some working days later or earlier.
    WORKDAY[context](start: Day, days: Strict, holidays: Option<Data>) => {
        Week::new(context, None, holidays)?.advance(start.serial, days.floor())
    };
    /// The date some working days later or earlier, with a weekend given by number or as "0000011".
    WORKDAY.INTL[context](start: Day, days: Strict, weekend: Option<Value>, holidays: Option<Data>) => {
        Week::new(context, weekend, holidays)?.advance(start.serial, days.trunc())
    };
}

struct Week {
    dates: DateSystem,
    /// From Sunday.
    works: [bool; 7],
    /// In order, and only those on working days.
    holidays: Vec<i64>,
}

impl Week {
    fn new(context: &Context, weekend: Option<Value>, holidays: Option<Data>) -> Outcome<Self> {
        let works = match weekend.unwrap_or(Value::Number(1.0)) {
            Value::Text(text) if text.len() == 7 && text.bytes().all(|byte| matches!(byte, b'0' | b'1')) => {
                std::array::from_fn(|day| text.as_bytes()[(day + 6) % 7] == b'0')
            }
            Value::Text(_) => return Err(ErrorValue::Value),
            other => match context.number(&other)? as usize {
                code @ 1..=7 => std::array::from_fn(|day| day != (code + 5) % 7 && day != code - 1),
                code @ 11..=17 => std::array::from_fn(|day| day != code - 11),
                _ => return Err(ErrorValue::Num),
            },
        };
        let mut week = Self { dates: context.dates(), works, holidays: Vec::new() };
        for holiday in Strict::list(holidays.as_slice())? {
            let day = Day::of_serial(week.dates, holiday.floor() as i64)?.serial;
            week.holidays.extend(week.is_weekday(day).then_some(day));
        }
        week.holidays.sort_unstable();
        week.holidays.dedup();
        Ok(week)
    }

    fn is_weekday(&self, day: i64) -> bool {
        self.works[self.dates.weekday(day) as usize]
    }

    /// The working days from serial 0 up to this day, without it.
    fn before(&self, day: i64) -> i64 {
        let weekdays = |days: std::ops::Range<i64>| days.filter(|&day| self.is_weekday(day)).count() as i64;
        day / 7 * weekdays(0..7) + weekdays(0..day % 7) - self.holidays.partition_point(|&holiday| holiday < day) as i64
    }

    fn count(&self, start: i64, end: i64) -> i64 {
        (self.before(start.max(end) + 1) - self.before(start.min(end))) * if end < start { -1 } else { 1 }
    }

    fn advance(&self, start: i64, days: f64) -> Outcome<i64> {
        if !self.works.contains(&true) {
            return Err(ErrorValue::Value);
        }
        let days = days.clamp(-1e7, 1e7) as i64;
        // The day that is wanted is the one with which the count of working days reaches this.
        let wanted = match days {
            0 => return Ok(start),
            1.. => self.before(start + 1) + days,
            _ => self.before(start) + days + 1,
        };
        let (mut low, mut high) = (0, self.dates.last_day());
        require(wanted > 0 && wanted <= self.before(high + 1))?;
        while low < high {
            let middle = (low + high) / 2;
            if self.before(middle + 1) >= wanted { high = middle } else { low = middle + 1 }
        }
        Ok(low)
    }
}
