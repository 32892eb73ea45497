//! All the games of some sources, held as text, for `diff` and `merge`.

use anyhow::Result;

use super::{
    input::{Found, Input},
    selection::Selection,
};
use crate::{
    game::Game,
    library::{Likeness, Needs},
    pgn::{read_text, to_pgn},
};

/// A game as PGN, which takes a small part of the memory that its positions would.
pub(super) struct Held {
    /// Its number in its source, from 1.
    pub(super) number: usize,
    pub(super) pgn: String,
}

impl Held {
    pub(super) fn game(&self) -> Game {
        read_text(&self.pgn).pop().map(|reading| reading.game).unwrap_or_default()
    }
}

/// For each source its games, and in the same places what their versions are known by.
pub(super) struct Versions {
    pub(super) games: Vec<Vec<Held>>,
    pub(super) likenesses: Vec<Vec<Likeness>>,
}

impl Versions {
    pub(super) fn read(input: &Input, selection: &Selection) -> Result<Self> {
        let hold = |found: Found| {
            let source = found.source;
            let mut games = Vec::new();
            let problems = found.read(|name, reading| {
                if !reading.refused {
                    games.push((
                        Held { number: name.number, pgn: to_pgn(&reading.game) },
                        Likeness::of(&reading.game),
                    ));
                }
            })?;
            Ok((source, games, problems))
        };
        let sources = input.sources().iter();
        let mut all = Self {
            games: sources.clone().map(|_| Vec::new()).collect(),
            likenesses: sources.map(|_| Vec::new()).collect(),
        };
        input.scan(selection, Needs::TEXT, hold, |(source, games, problems)| {
            input.report(source, &problems);
            for (game, likeness) in games {
                all.games[source].push(game);
                all.likenesses[source].push(likeness);
            }
            Ok(())
        })?;
        Ok(all)
    }
}
