//! A date as PGN has it.

use std::fmt;

use super::Tags;

/// The month and the day may be unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Date {
    pub(crate) year: u16,
    pub(crate) month: Option<u8>,
    pub(crate) day: Option<u8>,
}

impl Date {
    /// Reads `2026.01.31`, `31-1-2026` or `2026/??/??`. Of any other form it takes the year alone.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let year = text.split(|c: char| !c.is_ascii_digit()).find(|part| part.len() == 4)?;
        let mut fields = text.trim().split(['.', '-', '/']);
        let [month, day] = if fields.clone().next() == Some(year) {
            [fields.nth(1), fields.next()]
        } else if fields.next_back() == Some(year) {
            [fields.next_back(), fields.next_back()]
        } else {
            [None, None]
        };
        let number = |field: Option<&str>, most: u8| field?.parse().ok().filter(|n| (1..=most).contains(n));
        let month = number(month, 12);
        Some(Self { year: year.parse().ok()?, month, day: month.and(number(day, 31)) })
    }

    /// The first day that it could be, or none if the calendar has no such day.
    pub(crate) fn first_day(self) -> Option<jiff::civil::Date> {
        let [month, day] = [self.month, self.day].map(|part| i8::try_from(part.unwrap_or(1)).ok());
        jiff::civil::Date::new(self.year.try_into().ok()?, month?, day?).ok()
    }

    /// The seconds from 1970 to its start in UTC, if the day is known.
    pub(crate) fn start_in_seconds(self) -> Option<i64> {
        self.day?;
        Some(self.first_day()?.to_zoned_datetime(jiff::tz::TimeZone::UTC).ok()?.timestamp().as_second())
    }

    /// Whether the two cannot be the same day, whatever their unknown parts are.
    pub(crate) fn contradicts(self, other: Self) -> bool {
        let differ = |ours: Option<u8>, theirs: Option<u8>| ours.zip(theirs).is_some_and(|(a, b)| a != b);
        self.year != other.year || differ(self.month, other.month) || differ(self.day, other.day)
    }

    /// As a `Date` tag writes it.
    pub(crate) fn to_tag(self) -> String {
        let [month, day] = [self.month, self.day].map(|part| part.map_or("??".into(), |n| format!("{n:02}")));
        format!("{:04}.{month}.{day}", self.year)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.year)?;
        [self.month, self.day].into_iter().flatten().try_for_each(|number| write!(f, "-{number:02}"))
    }
}

/// The seconds since midnight of `18:05:30` or `18:05`.
pub(crate) fn seconds_of_day(time: &str) -> Option<u32> {
    let mut fields = time.trim().split([':', ' ']).map(|field| field.parse::<u8>().ok().map(u32::from));
    Some(fields.next()?? * 3600 + fields.next()?? * 60 + fields.next().flatten().unwrap_or(0))
}

impl Tags {
    /// The day on which the game was played, where it was played.
    pub(crate) fn date(&self) -> Option<Date> {
        let dates = ["Date", "UTCDate"].into_iter().filter_map(|name| Date::parse(self.known(name)?));
        dates.clone().find(|date| date.day.is_some()).or_else(|| dates.clone().next())
    }

    pub(crate) fn year(&self) -> Option<u16> {
        Some(self.date()?.year)
    }

    /// The day and the second at which the game began, in UTC where the tags give that.
    pub(crate) fn began(&self) -> Option<(Date, Option<u32>)> {
        let date = self.known("UTCDate").and_then(Date::parse).or_else(|| self.date())?;
        Some((date, self.known("UTCTime").or_else(|| self.known("Time")).and_then(seconds_of_day)))
    }

    /// When the game began, in seconds from 1970, if the day is known.
    pub(crate) fn began_in_seconds(&self) -> Option<i64> {
        let (date, time) = self.began()?;
        Some(date.start_in_seconds()? + i64::from(time.unwrap_or(0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_either_way_round_and_count_from_1970() {
        for (text, tag, seconds) in [
            ("2013-01-01", "2013.01.01", Some(1_356_998_400)),
            ("1.3.2024", "2024.03.01", Some(1_709_251_200)),
            ("2026.02.29", "2026.02.29", None),
            ("2026.13.01", "2026.??.??", None),
            ("Spring 1851", "1851.??.??", None),
        ] {
            let date = Date::parse(text).unwrap();
            assert_eq!((date.to_tag().as_str(), date.start_in_seconds()), (tag, seconds));
        }
    }
}
