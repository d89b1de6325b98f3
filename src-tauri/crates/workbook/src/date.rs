//! Calendar dates and the serial numbers that stand for them in cells.

use std::fmt;

use crate::DateSystem;

const MILLIS_PER_DAY: i64 = 86_400_000;
/// Excel counts 29 February 1900, a day that never was, and every later serial depends on it.
const PHANTOM_LEAP_DAY: i64 = 60;

/// A day of Excel's calendar, which has a 29 February 1900 and calls serial 0 "0 January 1900".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    pub year: i32,
    pub month: u32,
    pub day: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DateTime {
    pub date: Date,
    pub hour: u32,
    pub minute: u32,
    pub second: u32,
    pub millisecond: u32,
}

impl Date {
    pub const fn new(year: i32, month: u32, day: u32) -> Self {
        Self { year, month, day }
    }

    pub fn is_leap_year(year: i32) -> bool {
        year == 1900 || (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0))
    }

    pub fn days_in_month(self) -> u32 {
        match self.month {
            2 => 28 + u32::from(Self::is_leap_year(self.year)),
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        }
    }

    pub fn is_month_end(self) -> bool {
        self.day == self.days_in_month()
    }

    /// The same day of a later or earlier month, or that month's last day if it is shorter.
    pub fn add_months(self, months: i32) -> Self {
        let count = i64::from(self.year) * 12 + i64::from(self.month) - 1 + i64::from(months);
        let first = Self::new(count.div_euclid(12) as i32, count.rem_euclid(12) as u32 + 1, 1);
        Self { day: self.day.min(first.days_in_month()), ..first }
    }

    pub fn month_end(self) -> Self {
        Self { day: self.days_in_month(), ..self }
    }

    /// Counts in 400-year eras whose years begin in March, so that a leap day is a year's last.
    fn unix_days(self) -> i64 {
        let year = i64::from(self.year) - i64::from(self.month <= 2);
        let year_of_era = year.rem_euclid(400);
        let day_of_year = (153 * ((i64::from(self.month) + 9) % 12) + 2) / 5 + i64::from(self.day) - 1;
        year.div_euclid(400) * 146_097 + year_of_era * 365 + year_of_era / 4 - year_of_era / 100 + day_of_year - 719_468
    }

    fn from_unix_days(days: i64) -> Self {
        let days = days + 719_468;
        let day_of_era = days.rem_euclid(146_097);
        let year_of_era = (day_of_era - day_of_era / 1460 + day_of_era / 36_524 - day_of_era / 146_096) / 365;
        let day_of_year = day_of_era - (365 * year_of_era + year_of_era / 4 - year_of_era / 100);
        let month_from_march = (5 * day_of_year + 2) / 153;
        let month = (month_from_march + 2) % 12 + 1;
        let year = year_of_era + days.div_euclid(146_097) * 400 + i64::from(month <= 2);
        Self::new(year as i32, month as u32, (day_of_year - (153 * month_from_march + 2) / 5 + 1) as u32)
    }
}

impl DateSystem {
    /// The serial of 1 January 1970.
    fn unix_epoch(self) -> i64 {
        match self {
            Self::From1900 => 25_569,
            Self::From1904 => 24_107,
        }
    }

    /// The serial of 31 December 9999.
    pub fn last_day(self) -> i64 {
        self.unix_epoch() + 2_932_896
    }

    /// `None` for a day that does not exist or that this system cannot hold.
    pub fn serial(self, date: Date) -> Option<i64> {
        let exists = (1..=12).contains(&date.month) && (1..=date.days_in_month()).contains(&date.day);
        (exists && date.year >= 1900).then(|| self.unchecked_serial(date)).filter(|&day| self.holds(day))
    }

    /// Also for days outside the system, and with a day past the month's end running into the next.
    pub fn unchecked_serial(self, date: Date) -> i64 {
        let before_phantom = self == Self::From1900 && (date.year, date.month) < (1900, 3);
        date.unix_days() + self.unix_epoch() - i64::from(before_phantom)
    }

    pub fn holds(self, day: i64) -> bool {
        (0..=self.last_day()).contains(&day)
    }

    pub fn date(self, day: i64) -> Option<Date> {
        self.holds(day).then(|| match (self, day) {
            (Self::From1900, 0) => Date::new(1900, 1, 0),
            (Self::From1900, PHANTOM_LEAP_DAY) => Date::new(1900, 2, 29),
            (Self::From1900, ..PHANTOM_LEAP_DAY) => Date::from_unix_days(day + 1 - self.unix_epoch()),
            _ => Date::from_unix_days(day - self.unix_epoch()),
        })
    }

    /// Rounded to the millisecond.
    pub fn date_time(self, serial: f64) -> Option<DateTime> {
        if serial.is_nan() || serial < 0.0 {
            return None;
        }
        let millis = (serial * MILLIS_PER_DAY as f64).round() as i64;
        let time = (millis % MILLIS_PER_DAY) as u32;
        Some(DateTime {
            date: self.date(millis / MILLIS_PER_DAY)?,
            hour: time / 3_600_000,
            minute: time / 60_000 % 60,
            second: time / 1000 % 60,
            millisecond: time % 1000,
        })
    }

    /// 0 for Sunday to 6 for Saturday.
    pub fn weekday(self, day: i64) -> u32 {
        ((day.rem_euclid(7) + 4 - self.unix_epoch()).rem_euclid(7)) as u32
    }

    /// Milliseconds since 1970, reading the serial as UTC. The phantom leap day becomes 28 February.
    pub fn to_unix_millis(self, serial: f64) -> f64 {
        let before_phantom = self == Self::From1900 && serial < PHANTOM_LEAP_DAY as f64;
        let epoch = self.unix_epoch() - i64::from(before_phantom);
        (serial * MILLIS_PER_DAY as f64).round() - (epoch * MILLIS_PER_DAY) as f64
    }

    pub fn from_unix_millis(self, millis: f64) -> f64 {
        let millis = millis + (self.unix_epoch() * MILLIS_PER_DAY) as f64;
        let before_phantom = self == Self::From1900 && millis < ((PHANTOM_LEAP_DAY + 1) * MILLIS_PER_DAY) as f64;
        (if before_phantom { millis - MILLIS_PER_DAY as f64 } else { millis }) / MILLIS_PER_DAY as f64
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:04}-{:02}-{:02}", self.year, self.month, self.day)
    }
}

/// ISO 8601, without the parts at the end that are zero.
impl fmt::Display for DateTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.date)?;
        if (self.hour, self.minute, self.second, self.millisecond) != (0, 0, 0, 0) {
            write!(f, "T{:02}:{:02}:{:02}", self.hour, self.minute, self.second)?;
        }
        if self.millisecond != 0 {
            write!(f, ".{:03}", self.millisecond)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use DateSystem::{From1900, From1904};

    #[test]
    fn known_serials() {
        for (system, serial, text) in [
            (From1900, 1, "1900-01-01"),
            (From1900, 59, "1900-02-28"),
            (From1900, 60, "1900-02-29"),
            (From1900, 61, "1900-03-01"),
            (From1900, 45_351, "2024-02-29"),
            (From1900, 2_958_465, "9999-12-31"),
            (From1904, 0, "1904-01-01"),
            (From1904, 43_889, "2024-02-29"),
        ] {
            let date = system.date(serial).unwrap();
            assert_eq!(date.to_string(), text);
            assert_eq!(system.serial(date), Some(serial));
        }
        assert_eq!(From1900.date(2_958_466), None);
        assert_eq!(From1900.serial(Date::new(2023, 2, 29)), None);
        assert_eq!(From1904.serial(Date::new(1903, 12, 31)), None);
        assert_eq!((From1900.weekday(45_351), From1904.weekday(43_889), From1900.weekday(1)), (4, 4, 0));
    }

    #[test]
    fn unix_time_comes_back_unchanged() {
        assert_eq!(From1900.to_unix_millis(25_569.5), 43_200_000.0);
        for serial in [0.0, 0.25, 1.0, 59.5, 61.0, 45_351.75] {
            for system in [From1900, From1904] {
                assert_eq!(system.from_unix_millis(system.to_unix_millis(serial)), serial);
            }
        }
    }
}
