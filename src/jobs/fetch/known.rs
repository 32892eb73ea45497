//! Tells the games that a file already has, however their notes have changed since.

use std::collections::HashMap;

use crate::library::{Certainty, Likeness};

/// The games of a file, and those that have arrived since, each by its `site_key`.
#[derive(Default)]
pub(super) struct KnownGames {
    /// Each stands for one arrival only, since two games may look alike.
    stored: HashMap<u64, Vec<Likeness>>,
    arrived: HashMap<u64, Vec<Likeness>>,
}

impl KnownGames {
    pub(super) fn insert(&mut self, stored: Likeness) {
        self.stored.entry(stored.site_key()).or_default().push(stored);
    }

    /// Whether a game that arrives is new. It then counts as known.
    pub(super) fn admit(&mut self, arrival: &Likeness) -> bool {
        let arrived = self.arrived.entry(arrival.site_key()).or_default();
        let mut fits = arrived.iter().filter_map(|earlier| earlier.fit(arrival));
        if fits.any(|fit| fit.certainty == Certainty::Sure) {
            return false;
        }
        arrived.push(arrival.clone());
        let stored = self.stored.entry(arrival.site_key()).or_default();
        let fitting = (0..stored.len()).filter(|&index| stored[index].was_fetched_as(arrival));
        let Some(best) = fitting.max_by_key(|&index| stored[index].fit(arrival)) else { return true };
        stored.swap_remove(best);
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::testing::game;

    #[test]
    fn a_game_is_known_by_its_address_together_with_its_tags_or_moves() {
        let round = "[Site \"https://lichess.org/Round123\"]";
        let mut known = KnownGames::default();
        for stored in [
            "[Site \"https://lichess.org/abcd1234\"][White \"Renamed\"] 1. e4 *",
            "[Site \"Chess.com\"][Link \"https://www.chess.com/analysis/game/live/77?tab=review\"] 1. d4 *",
            "[GameURL \"https://lichess.org/broadcast/old-title/r1/Round123/Game1234\"] 1. c4 *",
            &format!("{round}[White \"Ash\"][Black \"Elm\"] 1. f4 *"),
            "[Event \"Chapter\"] 1. g3 *",
        ] {
            known.insert(Likeness::of(&game(stored)));
        }
        for (arrival, is_new) in [
            ("[Site \"https://lichess.org/abcd1234\"][White \"anna\"] 1. e4 *", false),
            (
                "[Site \"https://lichess.org/abcd1234\"][ChapterURL \"https://lichess.org/study/s/c\"] 1. e4 *",
                true,
            ),
            ("[Link \"https://www.chess.com/game/live/77\"] 1. d4 d5 *", false),
            ("[Link \"https://www.chess.com/game/daily/77\"] 1. d4 *", true),
            ("[Link \"https://www.chess.com/game/daily/77\"] 1. d4 *", false),
            ("[GameURL \"https://lichess.org/broadcast/new-title/r1/Round123/Game1234\"] 1. c4 *", false),
            (&format!("{round}[White \"Oak\"][Black \"Fir\"] 1. f4 *"), true),
            (&format!("{round}[White \"Ash\"][Black \"Elm\"] 1. f4 *"), false),
            (&format!("{round}[White \"Ash\"][Black \"Elm\"] 1. b3 *"), true),
            ("[Event \"Chapter\"] 1. g3 g6 *", false),
            ("[Event \"Chapter\"] 1. h3 *", true),
        ] {
            assert_eq!(known.admit(&Likeness::of(&game(arrival))), is_new, "{arrival}");
        }
    }
}
