//! Tells a game that a file already has, however its notes have changed since.

use std::collections::{HashMap, HashSet};

use super::wanted::{game_id, host_and_path};
use crate::game::Tags;

/// The tags that may hold a game's own address. A chapter's comes first, since a chapter keeps the
/// address of the game that it was made from.
const ADDRESS_TAGS: [&str; 4] = ["ChapterURL", "GameURL", "Link", "Site"];
const DESCRIBING_TAGS: [&str; 7] = ["Event", "Date", "Round", "White", "Black", "UTCTime", "StartTime"];
const DAY_SECONDS: i64 = 24 * 60 * 60;

/// What the site calls the game at an address. The rest of an address changes with titles and redesigns.
fn id_in(address: &str) -> Option<String> {
    if !address.contains("://") && !address.starts_with("lichess.org/") {
        return None;
    }
    let path = host_and_path(address).1;
    match *path {
        ["study", _, chapter] | ["broadcast", _, _, _, chapter] => Some(chapter.to_owned()),
        [.., number] if path.contains(&"game") && number.bytes().all(|byte| byte.is_ascii_digit()) => {
            let pace = if path.contains(&"daily") { "daily" } else { "live" };
            Some(format!("{pace} {number}"))
        }
        [link] | [link, "white" | "black"] => game_id(link).map(str::to_owned),
        _ => None,
    }
}

pub(super) fn ids(tags: &Tags) -> impl Iterator<Item = String> {
    ADDRESS_TAGS.iter().filter_map(|name| id_in(tags.get(name)?))
}

fn description(tags: &Tags) -> String {
    DESCRIBING_TAGS.map(|name| tags.known(name).unwrap_or_default()).join("\n")
}

/// The seconds from 1970 to the start of a day, given as `2026.01.31`, `2026-01-31` or `2026/01/31`.
pub(crate) fn start_of_day(date: &str) -> Option<i64> {
    let mut parts = date.trim().split(['.', '-', '/']).map(|part| part.parse::<u16>().ok().map(i64::from));
    let (year, month, day) = (parts.next()??, parts.next()??, parts.next()??);
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let lengths = [31, 28 + i64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let months_before = usize::try_from(month - 1).ok()?;
    if parts.next().is_some() || year < 1000 || !(1..=*lengths.get(months_before)?).contains(&day) {
        return None;
    }
    let leap_days_before = |year: i64| (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400;
    let days_to_year = (year - 1970) * 365 + leap_days_before(year) - leap_days_before(1970);
    Some((days_to_year + lengths[..months_before].iter().sum::<i64>() + day - 1) * DAY_SECONDS)
}

/// When a game began, in seconds from 1970.
pub(super) fn began_at(tags: &Tags) -> Option<i64> {
    let day = start_of_day(tags.known("UTCDate").or_else(|| tags.known("Date"))?)?;
    let fields = tags.get("UTCTime").unwrap_or_default().split(':').zip([3600, 60, 1]);
    Some(day + fields.map(|(field, unit)| field.parse::<u8>().map_or(0, i64::from) * unit).sum::<i64>())
}

/// The games of a file.
#[derive(Default)]
pub(super) struct Known {
    ids: HashSet<String>,
    /// The games without an address. Two may be described alike, so they are counted.
    described: HashMap<String, usize>,
}

impl Known {
    pub(super) fn insert(&mut self, tags: &Tags) {
        if ids(tags).next().is_none() {
            *self.described.entry(description(tags)).or_default() += 1;
        }
        self.ids.extend(ids(tags));
    }

    /// Whether a game that arrives is new. It then counts as known.
    pub(super) fn admit(&mut self, tags: &Tags) -> bool {
        if let Some(id) = ids(tags).next() {
            return self.ids.insert(id);
        }
        match self.described.get_mut(&description(tags)) {
            Some(unmatched @ 1..) => {
                *unmatched -= 1;
                false
            }
            _ => true,
        }
    }
}
