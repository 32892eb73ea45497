//! The time that players are given for a game which is played here.

use std::{fmt, str::FromStr, time::Duration};

use serde::{Deserialize, Serialize};

/// A day. Nobody sits at a terminal for longer.
const MOST_SECONDS: f64 = 86_400.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub(crate) seconds: u32,
    pub(crate) increment: u32,
}

#[derive(Debug, thiserror::Error)]
#[error("a clock is minutes and seconds of increment, such as 5+3, 10 or 0.5+0")]
pub(crate) struct ClockError;

impl FromStr for Clock {
    type Err = ClockError;

    fn from_str(text: &str) -> Result<Self, ClockError> {
        let (minutes, increment) = text.trim().split_once(['+', '|', '/']).unwrap_or((text, "0"));
        let seconds =
            (minutes.trim().replace(',', ".").parse::<f64>().map_err(|_| ClockError)? * 60.0).round();
        let increment: u32 = increment.trim().parse().map_err(|_| ClockError)?;
        let is_possible = (1.0..=MOST_SECONDS).contains(&seconds) && f64::from(increment) <= MOST_SECONDS;
        is_possible.then_some(Self { seconds: seconds as u32, increment }).ok_or(ClockError)
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", (f64::from(self.seconds) / 0.6).round() / 100.0, self.increment)
    }
}

impl Clock {
    /// As a `TimeControl` tag, which counts in seconds.
    pub(crate) fn to_tag(self) -> String {
        format!("{}+{}", self.seconds, self.increment)
    }

    /// As in `[%clk]`, with tenths where there are any.
    pub(crate) fn to_command(left: Duration) -> String {
        let (seconds, tenths) = (left.as_secs(), left.subsec_millis() / 100);
        let tenths = if tenths > 0 { format!(".{tenths}") } else { String::new() };
        format!("{}:{:02}:{:02}{tenths}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }

    /// What an engine may spend on one move: a share of what is left and most of the increment.
    pub(crate) fn for_one_move(self, left: Duration) -> Duration {
        (left / 30 + Duration::from_secs(self.increment.into()) * 3 / 4).min(left / 4)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_is_read_as_people_write_it() {
        for (typed, shown, tag) in [
            ("5+3", "5+3", "300+3"),
            (" 10 ", "10+0", "600+0"),
            ("0,5 + 0", "0.5+0", "30+0"),
            ("3|2", "3+2", "180+2"),
        ] {
            let clock: Clock = typed.parse().unwrap();
            assert_eq!([clock.to_string(), clock.to_tag()], [shown, tag]);
        }
        for typed in ["", "0", "-5", "5+", "five", "nan", "1e9", "5+3+1"] {
            assert!(typed.parse::<Clock>().is_err(), "{typed}");
        }
    }

    #[test]
    fn an_engine_never_spends_its_last_time() {
        for clock in ["1+0", "1+30"].map(|text| text.parse::<Clock>().unwrap()) {
            let mut left = Duration::from_secs(60);
            (0..100).for_each(|_| left -= clock.for_one_move(left));
            assert!(left > Duration::ZERO);
        }
        assert_eq!(Clock::to_command(Duration::from_millis(3_725_480)), "1:02:05.4");
    }
}
