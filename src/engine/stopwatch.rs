//! Measures how long an engine has had to answer, which leaves out the time that plyback was stopped.

use std::time::{Duration, Instant};

/// A waiting client reads its stopwatch far more often. So a longer gap was Ctrl-Z, or a sleeping machine.
const LONGEST_STEP: Duration = Duration::from_millis(250);

pub(super) struct Stopwatch {
    counted: Duration,
    last_reading: Instant,
}

impl Stopwatch {
    pub(super) fn start() -> Self {
        Self { counted: Duration::ZERO, last_reading: Instant::now() }
    }

    pub(super) fn read(&mut self) -> Duration {
        self.read_at(Instant::now())
    }

    fn read_at(&mut self, now: Instant) -> Duration {
        self.counted += now.duration_since(self.last_reading).min(LONGEST_STEP);
        self.last_reading = now;
        self.counted
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_gap_between_readings_hardly_counts() {
        let mut stopwatch = Stopwatch::start();
        let start = stopwatch.last_reading;
        let mut read_at = |millis| stopwatch.read_at(start + Duration::from_millis(millis)).as_millis();
        assert_eq!([read_at(10), read_at(30), read_at(60_000), read_at(60_010)], [10, 30, 280, 290]);
    }
}
