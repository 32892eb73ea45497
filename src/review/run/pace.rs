//! How far a review of many games has come, and how long the rest will take.

use std::time::Instant;

use crate::{task::Progress, text::counted};

/// With less work behind it, an estimate would jump about.
const LEAST_GAMES_FOR_AN_ESTIMATE: f64 = 0.5;

pub(super) struct Pace {
    began: Instant,
    /// None where the games stream, and nobody knows how many there are.
    all: Option<usize>,
    done: usize,
    /// Those of them that did not come from the cache.
    searched: usize,
}

fn time_left(seconds: f64) -> String {
    match (seconds / 60.0).round() as usize {
        0 => "under a minute left".into(),
        minutes @ ..100 => format!("about {} left", counted(minutes, "minute")),
        minutes => format!("about {} left", counted((minutes + 30) / 60, "hour")),
    }
}

impl Pace {
    pub(super) fn new(all: Option<usize>) -> Self {
        Self { began: Instant::now(), all, done: 0, searched: 0 }
    }

    pub(super) fn count(&mut self, was_searched: bool) {
        self.done += 1;
        self.searched += usize::from(was_searched);
    }

    /// `of_oldest` is the share done of the next game to end, and `under_way` the work on all that have begun.
    pub(super) fn progress(&self, of_oldest: f64, under_way: f64) -> Progress {
        self.progress_after(self.began.elapsed().as_secs_f64(), of_oldest, under_way)
    }

    fn progress_after(&self, seconds: f64, of_oldest: f64, under_way: f64) -> Progress {
        let Some(all) = self.all.filter(|&all| all > 1) else {
            return Progress { words: String::new(), fraction: Some(of_oldest) };
        };
        let (behind, worked) =
            (self.done as f64 + of_oldest.max(under_way), self.searched as f64 + under_way);
        let mut words = format!("Game {} of {all}", all.min(self.done + 1));
        if worked >= LEAST_GAMES_FOR_AN_ESTIMATE {
            words += &format!(", {}", time_left(seconds / worked * (all as f64 - behind)));
        }
        Progress { words, fraction: Some((behind / all as f64).min(1.0)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn games_from_the_cache_do_not_make_the_rest_look_quick() {
        let mut pace = Pace::new(Some(100));
        (0..40).for_each(|_| pace.count(false));
        assert_eq!(pace.progress_after(1.0, 0.1, 0.1).words, "Game 41 of 100");
        (0..10).for_each(|_| pace.count(true));
        assert_eq!(pace.progress_after(60.0, 0.0, 0.0).words, "Game 51 of 100, about 5 minutes left");
    }
}
