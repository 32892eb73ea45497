//! Progress in training: the log of answers, and the list of the files that the user trains.

mod files;
mod log;

use serde::{Deserialize, Serialize};

pub(crate) use files::{Subject, TrainedFile, forget_trained, remember_trained, trained_files};
pub(crate) use log::{log_answer, log_path, read_log};

const SECONDS_A_DAY: i64 = 86_400;

/// A day of the user's calendar, counted from 1970.
pub(crate) type Day = i64;

/// A reading of the user's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Moment {
    /// Seconds since 1970, in UTC.
    pub(crate) time: i64,
    /// The seconds by which the user's time zone is ahead of UTC.
    pub(crate) zone: i32,
}

impl Moment {
    pub(crate) fn now() -> Self {
        let now = jiff::ZonedDateTime::now();
        Self { time: now.timestamp().as_second(), zone: now.offset().seconds() }
    }

    pub(crate) fn day(self) -> Day {
        self.time.saturating_add(self.zone.into()).div_euclid(SECONDS_A_DAY)
    }

    #[cfg(test)]
    pub(crate) fn noon_of(day: Day) -> Self {
        Self { time: day * SECONDS_A_DAY + SECONDS_A_DAY / 2, zone: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Grade {
    Right,
    /// Right, after a hint.
    Hinted,
    Missed,
}

/// One answer to one card. It names no file, so it counts wherever the position and move stand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Answer {
    #[serde(flatten)]
    pub(crate) moment: Moment,
    /// A FEN without its move counters, after the name of its variant if it has one.
    pub(crate) position: String,
    /// In UCI: the right move that was played, or after a miss all that would have been right.
    pub(crate) moves: Vec<String>,
    pub(crate) grade: Grade,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_begins_at_the_users_midnight() {
        let late_evening = 10 * SECONDS_A_DAY - 60;
        let days = [0, 3600, -3600].map(|zone| Moment { time: late_evening, zone }.day());
        assert_eq!(days, [9, 10, 9]);
        assert_eq!(Moment { time: -1, zone: 0 }.day(), -1);
    }
}
