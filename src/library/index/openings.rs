//! The opening that each game's moves have: the last of its positions with a name in lichess's list.
//!
//! Naming a game takes longer than reading it, so it is done only for a search that asks.

use std::{
    collections::HashMap,
    io,
    sync::{MutexGuard, PoisonError},
};

use serde::{Deserialize, Serialize};

use super::{Lines, MainLine, eco_code, rows::Names};
use crate::{
    library::Hit,
    rules::{Opening, Position},
    text::folded,
};

/// The list's longest line has 36 half-moves, and another order of them may take a few more.
const DEEPEST_PLY: usize = 40;

/// A game's opening, and the ply at which it reaches that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Named {
    /// Its id among the block's names of openings.
    pub(crate) name: u16,
    /// As `eco_code` gives it.
    pub(crate) eco: u16,
    pub(crate) ply: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Naming {
    NotYet,
    Nameless,
    Named(Named),
}

/// The openings of a block's games, as far as they have been named.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct OpeningNames {
    /// Each as `comparable_name` gives it.
    pub(crate) names: Names,
    by_game: Vec<Naming>,
}

/// Text as names are compared: the list has American spelling, and people leave out apostrophes.
pub(crate) fn comparable_name(text: &str) -> String {
    folded(text).replace('\'', "").replace("defence", "defense").replace("centre", "center")
}

fn last_named(line: MainLine) -> Option<(Opening, usize)> {
    if !line.outline.is_standard {
        return None;
    }
    let mut position = Position::default();
    let mut last = None;
    for (ply, packed) in (1..=DEEPEST_PLY).zip(line.moves()) {
        let play = packed.unpack(position.board())?;
        // What follows a null move is no opening.
        if play.as_move().is_none() {
            break;
        }
        position.play(play);
        if let Some(opening) = Opening::of(&position) {
            last = Some((opening, ply));
        }
    }
    last
}

impl OpeningNames {
    pub(crate) fn of_game(&self, index: usize) -> Option<Named> {
        match self.by_game.get(index)? {
            Naming::Named(named) => Some(*named),
            Naming::NotYet | Naming::Nameless => None,
        }
    }
}

impl Lines {
    /// The names of the openings, in which these games are named at least.
    pub(crate) fn openings_of(&self, hits: &[Hit]) -> io::Result<MutexGuard<'_, OpeningNames>> {
        let mut names = self.opening_names.lock().unwrap_or_else(PoisonError::into_inner);
        names.by_game.resize(self.games(), Naming::NotYet);
        let mut unnamed = hits.to_vec();
        unnamed.retain(|hit| names.by_game[hit.index] == Naming::NotYet);
        let mut ids = HashMap::new();
        self.retain(&mut unnamed, |hit, line| {
            names.by_game[hit.index] = match last_named(line) {
                Some((opening, ply)) => Naming::Named(Named {
                    name: *ids
                        .entry(opening)
                        .or_insert_with(|| names.names.id_of(&comparable_name(opening.name)) as u16),
                    eco: eco_code(opening.eco).unwrap_or_default(),
                    ply: ply as u8,
                }),
                None => Naming::Nameless,
            };
            false
        })?;
        Ok(names)
    }

    pub(super) fn name_every_opening(&self) {
        let all: Vec<_> = (0..self.games()).map(Hit::of_game).collect();
        // Only shelved moves can fail to be read, and a search then names the games and says so.
        drop(self.openings_of(&all));
    }
}
