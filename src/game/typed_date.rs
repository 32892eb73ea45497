//! Dates as people type them.

use super::Date;
use crate::text::folded;

/// In English, for a month from 1 to 12.
fn month_name(month: u8) -> String {
    jiff::civil::date(2000, month.cast_signed(), 1).strftime("%B").to_string()
}

/// As in "3 April 2026".
pub(crate) fn in_words(date: Date) -> String {
    let parts =
        [date.day.map(|day| day.to_string()), date.month.map(month_name), Some(date.year.to_string())];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Copy)]
enum DatePart {
    Year(u16),
    MonthName(u8),
    /// One or two digits, or question marks.
    Number(Option<u8>),
}

fn part(word: &str) -> Option<DatePart> {
    let digits = ["st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
    if digits.chars().all(|c| c.is_ascii_digit() || c == '?') {
        return match digits.len() {
            4 => digits.parse().ok().map(DatePart::Year),
            1 | 2 => Some(DatePart::Number(digits.parse().ok())),
            _ => None,
        };
    }
    let month =
        (1..=12).find(|&month| word.len() >= 3 && month_name(month).to_lowercase().starts_with(word))?;
    Some(DatePart::MonthName(month))
}

/// The dates that the text could mean: none, one, or two where day and month could swap.
pub(crate) fn readings(typed: &str, today: jiff::civil::Date) -> Vec<Date> {
    use DatePart::{MonthName, Number, Year};
    let mut typed = folded(typed.trim());
    if typed == "today" || typed == "yesterday" {
        typed = if typed == "today" { today } else { today.yesterday().unwrap_or(today) }.to_string();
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
        let years_ago = (today.year() - i16::from(short)).rem_euclid(100);
        *last = Year((today.year() - years_ago).unsigned_abs());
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
    dates.retain(|date| date.first_day().is_some() && (date.month.is_some() || date.day.is_none()));
    dates.dedup();
    dates
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_read_as_people_type_them() {
        let today = jiff::civil::date(2026, 12, 25);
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
            ("Sept 1972", "1972.09.??"),
            ("12/2026", "2026.12.??"),
            ("Yesterday", "2026.12.24"),
            ("29/2/2024", "2024.02.29"),
            ("29/2/2026", ""),
            ("2026.13.01", ""),
            ("last night", ""),
        ] {
            let tags: Vec<_> = readings(typed, today).into_iter().map(Date::to_tag).collect();
            assert_eq!(tags.join(" "), meant, "{typed}");
        }
    }
}
