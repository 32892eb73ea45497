//! Dates as people type them.

use crate::{app::context::Calendar, text::folded};

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

/// PGN allows any part of a date to be unknown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Date {
    year: Option<i16>,
    month: Option<i16>,
    day: Option<i16>,
}

impl Date {
    fn exists(self) -> bool {
        // A leap year and a long month allow every day that an unknown one could.
        let year = self.year.unwrap_or(2000);
        let month = i8::try_from(self.month.unwrap_or(1)).unwrap_or(0);
        let day = i8::try_from(self.day.unwrap_or(1)).unwrap_or(0);
        jiff::civil::Date::new(year, month, day).is_ok()
    }

    /// As a `Date` tag writes it.
    pub(super) fn tag(self) -> String {
        let part = |part: Option<i16>, digits: usize| {
            part.map_or("?".repeat(digits), |part| format!("{part:0digits$}"))
        };
        format!("{}.{}.{}", part(self.year, 4), part(self.month, 2), part(self.day, 2))
    }

    /// As in "3 April 2026".
    pub(super) fn in_words(self) -> String {
        let month = self.month.map(|month| crate::app::context::capitalised(MONTHS[month as usize - 1]));
        let parts = [self.day.map(|day| day.to_string()), month, self.year.map(|year| year.to_string())];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}

#[derive(Clone, Copy)]
enum Part {
    /// Four digits, or four question marks.
    Year(Option<i16>),
    MonthName(i16),
    /// One or two digits, or question marks.
    Number(Option<i16>),
}

fn part(word: &str) -> Option<Part> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
    let number = digits.parse().ok();
    if number.is_some() || word.chars().all(|c| c == '?') {
        return match digits.len() {
            4 => Some(Part::Year(number)),
            1 | 2 => Some(Part::Number(number)),
            _ => None,
        };
    }
    let month = MONTHS.iter().position(|name| word.len() >= 3 && name.starts_with(word))?;
    Some(Part::MonthName(month as i16 + 1))
}

/// The dates that the text could mean: none, one, or two where day and month could swap.
pub(super) fn readings(typed: &str, calendar: Calendar) -> Vec<Date> {
    use Part::{MonthName, Number, Year};
    let mut typed = folded(typed.trim());
    if typed == "today" || typed == "yesterday" {
        typed = calendar(i32::from(typed == "yesterday"));
    } else if typed.len() == 8 && typed.bytes().all(|byte| byte.is_ascii_digit()) {
        typed = format!("{}.{}.{}", &typed[..4], &typed[4..6], &typed[6..]);
    }
    let words = typed.split(['.', '/', '-', ',', ' ']).filter(|word| !word.is_empty() && *word != "of");
    let Some(mut parts) = words.map(part).collect::<Option<Vec<_>>>() else { return Vec::new() };
    // Games are not played in the future, so a short year is the latest one that has begun.
    if let [first, _, last @ Number(Some(_))] = &mut parts[..]
        && !matches!(first, Year(_))
        && let Number(Some(short)) = *last
    {
        let this_year: i16 = calendar(0)[..4].parse().unwrap_or(2000);
        *last = Year(Some(this_year - (this_year - short).rem_euclid(100)));
    }
    let date = |year, month, day| Date { year, month, day };
    let mut dates = match parts[..] {
        [Year(year)] => vec![date(year, None, None)],
        [Year(year), Number(month)] | [Number(month), Year(year)] => vec![date(year, month, None)],
        [Year(year), MonthName(month)] | [MonthName(month), Year(year)] => {
            vec![date(year, Some(month), None)]
        }
        [Year(year), Number(month), Number(day)] => vec![date(year, month, day)],
        [Year(year), MonthName(month), Number(day)]
        | [Number(day), MonthName(month), Year(year)]
        | [MonthName(month), Number(day), Year(year)] => vec![date(year, Some(month), day)],
        [Number(first), Number(second), Year(year)] => {
            vec![date(year, second, first), date(year, first, second)]
        }
        _ => Vec::new(),
    };
    dates.retain(|date| date.exists() && (date.month.is_some() || date.day.is_none()));
    dates.dedup();
    dates
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_as_people_type_them() {
        let calendar: Calendar = |days_ago| format!("2026.12.{}", 25 - days_ago);
        for (typed, meant) in [
            ("24/12/2026", "2026.12.24"),
            ("12/24/2026", "2026.12.24"),
            ("24.12.26", "2026.12.24"),
            ("24-12-98", "1998.12.24"),
            ("2026-3-4", "2026.03.04"),
            ("20261224", "2026.12.24"),
            ("24 Dec 2026", "2026.12.24"),
            ("December 24th, 2026", "2026.12.24"),
            ("1st of August 1999", "1999.08.01"),
            ("5/5/2026", "2026.05.05"),
            ("03/04/2026", "2026.04.03 2026.03.04"),
            ("1851", "1851.??.??"),
            ("1851.06.??", "1851.06.??"),
            ("????.??.??", "????.??.??"),
            ("Sept 1972", "1972.09.??"),
            ("12/2026", "2026.12.??"),
            ("Yesterday", "2026.12.24"),
            ("29/2/2024", "2024.02.29"),
            ("29/2/2026", ""),
            ("2026.13.01", ""),
            ("last night", ""),
        ] {
            let tags: Vec<_> = readings(typed, calendar).into_iter().map(Date::tag).collect();
            assert_eq!(tags.join(" "), meant, "{typed}");
        }
    }
}
