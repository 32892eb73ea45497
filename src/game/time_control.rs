//! How much time each player began with. The `TimeControl` tag alone does not always tell.

use shakmaty::Color;

use super::{Game, Tags, Venue};

/// The sites take a game to last so many moves when they add up its increment.
const USUAL_MOVES: f64 = 40.0;
/// No game at a board has more minutes than this, and none has fewer seconds.
const MOST_MINUTES: f64 = 180.0;

/// The first period of a time control, in seconds.
#[derive(Clone, Copy, Debug)]
pub(super) struct TimeControl {
    pub(super) start: f64,
    pub(super) increment: f64,
    /// Whether the start was written in minutes, as only people at a board do.
    pub(super) is_in_minutes: bool,
}

/// The number in `90`, `90 min` or `30"`, and the seconds in its unit if it has one.
fn amount(text: &str) -> Option<(f64, Option<f64>)> {
    let text = text.trim();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let unit = match unit.trim().to_lowercase().split([' ', '.', ';', ',']).next()? {
        "" => None,
        "h" | "hour" | "hours" => Some(3600.0),
        "m" | "min" | "mins" | "minutes" | "'" => Some(60.0),
        "s" | "sec" | "secs" | "seconds" | "\"" | "''" => Some(1.0),
        _ => return None,
    };
    Some((number.parse().ok()?, unit))
}

impl TimeControl {
    /// Reads `180+2`, `40/7200:3600` or `90+30`. The PGN standard has seconds, but arbiters write minutes.
    /// `first_clock` tells which, and without it the place and the size of the increment do.
    pub(super) fn of(tags: &Tags, first_clock: Option<f64>) -> Option<Self> {
        let period = tags.known("TimeControl")?.split(':').next()?.rsplit('/').next()?;
        let (start, increment) = period.split_once('+').unwrap_or((period, "0"));
        let ((start, unit), (increment, increment_unit)) = (amount(start)?, amount(increment)?);
        let increment = increment * increment_unit.unwrap_or(1.0);
        let looks_like_minutes = || match (first_clock, Venue::of(tags)) {
            (Some(clock), _) => clock > 10.0 * start + increment,
            (None, Venue::Board) => start < MOST_MINUTES || increment >= 30.0,
            (None, venue) => !venue.is_site() && increment * 4.0 >= start,
        };
        let unit =
            unit.unwrap_or_else(|| if start <= MOST_MINUTES && looks_like_minutes() { 60.0 } else { 1.0 });
        let control = Self { start: start * unit, increment, is_in_minutes: unit > 1.0 };
        let seconds = control.estimated_seconds();
        (seconds.is_finite() && seconds > 0.0).then_some(control)
    }

    pub(super) fn estimated_seconds(self) -> f64 {
        self.start + USUAL_MOVES * self.increment
    }
}

impl Game {
    /// The seconds that a side had after its first move, in a game that has that move.
    fn first_clock(&self, side: Color) -> Option<f64> {
        let first = self.main_line().skip(1).take(2).find(|&id| self[id].position.turn() != side)?;
        let clock = self[first].notes().clock().filter(|_| self.start().move_number().number == 1)?;
        Some(clock.as_secs_f64())
    }

    pub(super) fn time_control(&self) -> Option<TimeControl> {
        TimeControl::of(&self.tags, self.first_clock(self.start().turn()))
    }

    /// A player who goes berserk in an arena gives up half of the time, and the increment.
    pub(super) fn time_control_of(&self, side: Color) -> Option<TimeControl> {
        let control = self.time_control()?;
        let (half, first_clock) = (control.start / 2.0, self.first_clock(side));
        let tag = self.tags.get(side.fold_wb("WhiteBerserk", "BlackBerserk"));
        let is_tagged = tag.is_some_and(|value| value.eq_ignore_ascii_case("true") || value == "1");
        let began_with_half = first_clock.is_some_and(|clock| (half - 1.0..=half).contains(&clock));
        if is_tagged || (began_with_half && Venue::of(&self.tags) != Venue::Board) {
            let start = first_clock.filter(|&clock| clock > 0.0).unwrap_or(half);
            return Some(TimeControl { start, increment: 0.0, ..control });
        }
        Some(control)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::testing::game;

    #[test]
    fn each_side_has_the_time_that_it_began_with() {
        for (tags, clocks, times) in [
            ("[TimeControl \"180+2\"]", ["0:03:00", "0:02:59"], [260.0, 260.0]),
            ("[TimeControl \"180+2\"]", ["0:01:30", "0:03:00"], [90.0, 260.0]),
            ("[TimeControl \"60+2\"][BlackBerserk \"true\"]", ["0:01:00", "0:01:00"], [140.0, 60.0]),
            ("[TimeControl \"90+30\"]", ["1:30:25", "1:28:00"], [6600.0, 6600.0]),
            ("[TimeControl \"90+30\"]", ["1:30", "1:28"], [6600.0, 6600.0]),
            ("[TimeControl \"90+30\"]", ["0:01:58", "0:01:55"], [1290.0, 1290.0]),
            ("[TimeControl \"40/120:30\"]", ["1:59:00", "1:58:00"], [7200.0, 7200.0]),
            ("[TimeControl \"15 min + 10 sec\"]", ["", ""], [1300.0, 1300.0]),
            ("[TimeControl \"G/60\"][Site \"Ohio\"]", ["", ""], [3600.0, 3600.0]),
            ("[TimeControl \"10+0.05\"]", ["", ""], [12.0, 12.0]),
        ] {
            let [white, black] = clocks;
            let game = game(&format!("{tags} 1. e4 {{[%clk {white}]}} e5 {{[%clk {black}]}}"));
            assert_eq!(Color::ALL.map(|side| game.estimated_seconds(side)), times.map(Some), "{tags}");
        }
    }
}
