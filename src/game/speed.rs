//! A game's speed, from its time control.

use super::Tags;

/// A game is taken to last so many moves when its increment is added up.
const USUAL_MOVES: f64 = 40.0;
/// lichess's speeds, each with the estimated seconds that it stays below.
const SPEEDS: [(&str, f64); 4] =
    [("Bullet", 180.0), ("Blitz", 480.0), ("Rapid", 1500.0), ("Classical", 86_400.0)];
const CORRESPONDENCE: &str = "Correspondence";
pub(crate) const UNKNOWN_SPEED: &str = "Unknown speed";

/// The first period of a `TimeControl` such as `180+2` or `40/7200:3600`, in seconds.
#[derive(Clone, Copy)]
pub(super) struct TimeControl {
    pub(super) start: f64,
    pub(super) increment: f64,
}

impl TimeControl {
    pub(super) fn of(tags: &Tags) -> Option<Self> {
        let period = tags.known("TimeControl")?.split(':').next()?.rsplit('/').next()?;
        let (start, increment) = period.split_once('+').unwrap_or((period, "0"));
        Some(Self { start: start.trim().parse().ok()?, increment: increment.trim().parse().ok()? })
    }
}

fn estimate(tags: &Tags) -> Option<f64> {
    let TimeControl { start, increment } = TimeControl::of(tags)?;
    Some(start + USUAL_MOVES * increment).filter(|seconds| seconds.is_finite() && *seconds > 0.0)
}

/// The time that a player has for the whole game. A game of days has none worth measuring against.
pub(crate) fn estimated_seconds(tags: &Tags) -> Option<f64> {
    if speed(tags) == CORRESPONDENCE { None } else { estimate(tags) }
}

/// The name of the game's speed, from its time control or else from the name of its event.
pub(crate) fn speed(tags: &Tags) -> &'static str {
    if let Some(seconds) = estimate(tags) {
        return SPEEDS.iter().find(|(_, below)| seconds < *below).map_or(CORRESPONDENCE, |(name, _)| name);
    }
    let event = tags.known("Event").unwrap_or_default();
    let is_named =
        |name: &&str| event.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(name));
    SPEEDS.iter().map(|(name, _)| *name).chain([CORRESPONDENCE]).find(is_named).unwrap_or(UNKNOWN_SPEED)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::tags_of;

    #[test]
    fn the_speed_counts_forty_increments() {
        for (control, event, name, seconds) in [
            ("120+1", "?", "Bullet", Some(160.0)),
            ("180+2", "?", "Blitz", Some(260.0)),
            ("600", "Blitz", "Rapid", Some(600.0)),
            ("40/5400+30:1800+30", "?", "Classical", Some(6600.0)),
            ("1/259200", "?", "Correspondence", None),
            ("-", "Rated Correspondence game", "Correspondence", None),
            ("?", "Club blitz 2024", "Blitz", None),
            ("inf", "Blitzen Open", UNKNOWN_SPEED, None),
        ] {
            let tags = tags_of(&format!("[Event \"{event}\"]\n[TimeControl \"{control}\"]"));
            assert_eq!((speed(&tags), estimated_seconds(&tags)), (name, seconds), "{control}");
        }
    }
}
