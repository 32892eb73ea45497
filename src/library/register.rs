//! Games by their keys, so that each is compared only with the few that could be its versions.

use std::collections::BTreeSet;

use super::same_game::{Certainty, Fit, Likeness, Rank};

/// One player's games, or all that name no players, share a key. Among those, a game is compared with so many on
/// either side of it in the order of their moves, which are the ones that go its way for longest.
const NEIGHBOURS: usize = 12;

#[derive(Default)]
pub(crate) struct Register<'a> {
    pub(super) games: Vec<&'a Likeness>,
    by_key: BTreeSet<(u64, Rank<'a>, usize)>,
}

impl<'a> Register<'a> {
    pub(crate) fn add(&mut self, game: &'a Likeness) {
        self.by_key.extend(game.keys().into_iter().map(|key| (key, game.rank(), self.games.len())));
        self.games.push(game);
    }

    /// The indexes of the games that could be versions of this one, in order. Among games that are all alike, they
    /// are those around the index `place`.
    pub(crate) fn near(&self, game: &Likeness, place: usize) -> Vec<usize> {
        let by_key: &BTreeSet<(u64, Rank, usize)> = &self.by_key;
        let mut found = Vec::new();
        for key in game.keys() {
            let own = (key, game.rank(), place);
            let (before, after) =
                (by_key.range(..own).rev().take(NEIGHBOURS), by_key.range(own..).take(NEIGHBOURS));
            found.extend(before.chain(after).filter(|entry| entry.0 == key).map(|entry| entry.2));
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Those of them that fit at least so well. A copy makes all others needless.
    pub(super) fn fits(&self, game: &Likeness, place: usize, least: Certainty) -> Vec<(Fit, usize)> {
        let fit =
            |index: usize| Some((self.games[index].fit(game).filter(|fit| fit.certainty >= least)?, index));
        let mut fits: Vec<_> = self.near(game, place).into_iter().filter_map(fit).collect();
        if fits.iter().any(|(fit, _)| fit.is_same_line && fit.certainty == Certainty::Sure) {
            fits.retain(|(fit, _)| fit.is_same_line);
        }
        fits
    }
}
