//! The filters for when a game was played, and at what speed.

use std::ops::RangeInclusive;

use super::{builder::FilterBuilder, tags::number_range, value::BadValue};
use crate::{
    game::{Date, SPEEDS, speed_in_name, typed_date},
    library::Round,
};

const DATE_EXAMPLE: &str = "expected days such as 2025-03-01..2025-06-30";

pub(super) fn year(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let years = number_range(value).ok_or("expected a year such as 1990, 1990-1999 or 2018-")?;
    builder.require_row(move |row| row.year().is_some_and(|year| years.contains(&year)));
    Ok(())
}

/// A year, a month and a day.
type Day = (u16, u8, u8);

/// The first and the last day that a date may be.
fn span(date: Date) -> RangeInclusive<Day> {
    (date.year, date.month.unwrap_or(1), date.day.unwrap_or(1))
        ..=(date.year, date.month.unwrap_or(12), date.day.unwrap_or(31))
}

/// A missing end has no bound.
fn read_end(text: &str) -> Result<RangeInclusive<Day>, BadValue> {
    match typed_date::readings(text, jiff::ZonedDateTime::now().date())[..] {
        _ if text.trim().is_empty() => Ok((0, 0, 0)..=(u16::MAX, 0, 0)),
        [] => Err(DATE_EXAMPLE.into()),
        [date] => Ok(span(date)),
        [one, other, ..] => {
            Err(format!("'{}' could be {one} or {other}; write it in that form", text.trim()).into())
        }
    }
}

/// A game whose day is unknown passes only if all the days that it may be do.
pub(super) fn date(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let is_years = |(first, last): &(&str, &str)| matches!(first.len(), 0 | 4) && matches!(last.len(), 0 | 4);
    let ends = ["..", "–", " to ", " - "].into_iter().find_map(|between| value.split_once(between));
    let open = value.strip_suffix('-').map(|first| (first, ""));
    // A date has two dashes or none, so a single one parts two dates, unless it parts a year from its month.
    let has_dots_or_slashes = |(_, last): &(&str, &str)| last.contains(['.', '/']) && !last.contains('-');
    let dashed = value.split_once('-').filter(|ends| is_years(ends) || has_dots_or_slashes(ends));
    let (first, last) = ends.or(open).or(dashed).unwrap_or((value, value));
    let days = *read_end(first)?.start()..=*read_end(last)?.end();
    if days.is_empty() {
        return Err("the first day comes after the last".into());
    }
    builder.require_row(move |row| {
        row.date().map(span).is_some_and(|own| days.contains(own.start()) && days.contains(own.end()))
    });
    Ok(())
}

pub(super) fn round(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    let (wanted, numbers) = (Round::read(value), number_range(value));
    let is_among = move |round: Round| {
        round
            .numbers()
            .zip(numbers.as_ref())
            .is_some_and(|((number, _), numbers)| numbers.contains(&number.into()))
    };
    builder.require_row(move |row| row.round.is_some_and(|round| round.is_within(wanted) || is_among(round)));
    Ok(())
}

pub(super) fn speed(builder: &mut FilterBuilder, value: &str) -> Result<(), BadValue> {
    // chess.com's name for correspondence is a speed of the report too.
    let same = |name: &str| name.to_lowercase().replace("daily", "correspondence").replace([' ', '-'], "");
    let wanted = same(value.trim());
    let is_wanted = SPEEDS.map(|speed| same(speed) == wanted);
    if !is_wanted.contains(&true) {
        return Err("expected ultrabullet, bullet, blitz, rapid, classical or correspondence".into());
    }
    builder.require_names(
        move |event| speed_in_name(event).is_some_and(|speed| same(speed) == wanted),
        move |row, has_it_in_name| match row.speed.checked_sub(1) {
            Some(speed) => is_wanted.get(usize::from(speed)) == Some(&true),
            None => has_it_in_name(row.event),
        },
    );
    Ok(())
}
