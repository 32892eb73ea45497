//! The clock times of a game: `[%clk]` and `[%emt]`.

use std::time::Duration;

use shakmaty::Color;

use super::{Game, Notes, SnapshotId, time_control::TimeControl};

/// What a clock time of two numbers, such as `1:30`, counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ClockUnits {
    #[default]
    MinutesAndSeconds,
    HoursAndMinutes,
}

/// The seconds in `1:05:09.5`, `5:09` or `9`.
fn seconds(text: &str) -> Option<f64> {
    text.split(':').try_fold(0.0, |total, field| Some(total * 60.0 + field.trim().parse::<f64>().ok()?))
}

fn duration(seconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(seconds).ok()
}

fn is_two_whole_numbers(clock: &str) -> bool {
    clock.matches(':').count() == 1 && !clock.contains('.')
}

impl Notes {
    /// The mover's time left.
    pub(crate) fn clock(&self) -> Option<Duration> {
        let text = self.command("clk")?;
        let has_hours = self.clock_units == ClockUnits::HoursAndMinutes && is_two_whole_numbers(text);
        duration(seconds(text)? * if has_hours { 60.0 } else { 1.0 })
    }

    /// The time spent on the move, where the file says so itself.
    pub(crate) fn elapsed(&self) -> Option<Duration> {
        duration(seconds(self.command("emt")?)?)
    }
}

impl Game {
    /// Decides what the clock times of a game that was just read count.
    pub(crate) fn settle_clocks(&mut self) {
        if self.clocks_fit_only_hours() {
            self.count_clocks_in_hours();
        }
    }

    /// Gives moves that were read again the clock units of the game that they came from.
    pub(crate) fn settle_clocks_like(&mut self, whole: &Self) {
        if whole.all_notes().any(|notes| notes.clock_units == ClockUnits::HoursAndMinutes) {
            self.count_clocks_in_hours();
        }
    }

    fn count_clocks_in_hours(&mut self) {
        for notes in self.all_notes_mut() {
            notes.clock_units = ClockUnits::HoursAndMinutes;
        }
    }

    /// Whether the longest clock time is absurdly short as minutes, and possible as hours.
    fn clocks_fit_only_hours(&self) -> bool {
        let mut longest = 0.0f64;
        for clock in self.all_notes().filter_map(|notes| notes.command("clk")) {
            if !is_two_whole_numbers(clock) {
                return false;
            }
            longest = longest.max(seconds(clock).unwrap_or_default());
        }
        if longest == 0.0 {
            return false;
        }
        let Some(TimeControl { start, .. }) = TimeControl::of(&self.tags, None) else { return false };
        // Increments and later periods can take a clock past its start, but not past twice that.
        longest * 10.0 < start && longest * 60.0 <= start * 2.0
    }

    /// The time that `color` had left at `id`, if the file has clocks.
    pub(crate) fn clock(&self, id: SnapshotId, color: Color) -> Option<Duration> {
        let own_move = self.backward(id).take(2).find(|&id| self[id].position.turn() != color)?;
        self[own_move].notes().clock()
    }

    /// The time spent on the move to `id`: as recorded, or from the clocks and the increment.
    pub(crate) fn time_spent(&self, id: SnapshotId) -> Option<Duration> {
        if let Some(recorded) = self[id].notes().elapsed() {
            return Some(recorded);
        }
        let own_previous_move = self.backward(id).nth(2)?;
        let before = self[own_previous_move].notes().clock()?;
        let after = self[id].notes().clock()?;
        let increment =
            self.time_control_of(!self[id].position.turn()).and_then(|control| duration(control.increment));
        before.checked_add(increment.unwrap_or_default())?.checked_sub(after)
    }
}

#[cfg(test)]
mod tests {
    use crate::pgn::testing::game;

    #[test]
    fn the_time_control_tells_hours_from_minutes() {
        for (control, clocks, seconds) in [
            ("5400+30", ["1:30", "1:29"], [5400, 5340]),
            ("40/7200:3600", ["1:59", "0:05"], [7140, 300]),
            ("1/86400", ["23:59", "12:00"], [86340, 43200]),
            ("5400+30", ["90:00", "1:30"], [5400, 90]),
            ("5400+30", ["1:29:50", "1:30"], [5390, 90]),
            ("5400+30", ["5:10", "4:30"], [310, 270]),
            ("180+2", ["3:00", "0:02"], [180, 2]),
            ("?", ["1:30", "1:29"], [90, 89]),
        ] {
            let [first, second] = clocks;
            let game =
                game(&format!("[TimeControl \"{control}\"] 1. e4 {{[%clk {first}]}} e5 {{[%clk {second}]}}"));
            let times = game.main_line().filter_map(|id| game[id].notes().clock());
            let read: Vec<_> = times.map(|time| time.as_secs()).collect();
            assert_eq!(read, seconds, "{control} {clocks:?}");
        }
    }
}
