//! The time that a player has spent on the move in hand.

use std::time::{Duration, Instant};

/// While it runs it is read at least every second. A longer gap was a suspension or the machine's sleep.
const LONGEST_GAP: Duration = Duration::from_millis(2500);

#[derive(Default)]
pub(crate) struct Stopwatch {
    spent: Duration,
    /// When it was last read, if it runs.
    read_at: Option<Instant>,
}

impl Stopwatch {
    pub(crate) fn showing(spent: Duration) -> Self {
        Self { spent, read_at: None }
    }
    /// As of the last call of [`run`](Self::run).
    pub(crate) fn spent(&self) -> Duration {
        self.spent
    }

    pub(crate) fn is_running(&self) -> bool {
        self.read_at.is_some()
    }

    /// Counts the time since the last call, and then goes on or stands still.
    pub(crate) fn run(&mut self, goes_on: bool) {
        self.run_at(Instant::now(), goes_on);
    }

    fn run_at(&mut self, now: Instant, goes_on: bool) {
        let gap = self.read_at.map(|then| now.duration_since(then));
        self.spent += gap.filter(|&gap| gap < LONGEST_GAP).unwrap_or_default();
        self.read_at = goes_on.then_some(now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pause_and_a_suspension_cost_no_time() {
        let (mut watch, start) = (Stopwatch::default(), Instant::now());
        for (second, goes_on) in [(0, true), (1, false), (2, true), (3, true), (60, true), (61, true)] {
            watch.run_at(start + Duration::from_secs(second), goes_on);
        }
        assert_eq!(watch.spent(), Duration::from_secs(3));
    }
}
