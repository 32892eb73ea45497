//! All the selected games of a library, held as text, for comparing and merging.

use crate::{
    game::Game,
    library::{GameRef, Library, Likeness, ReadGame, ScanError, Selection},
    pgn::{read_game, to_pgn},
    task::Task,
};

/// A game as PGN, which takes a small part of the memory that its positions would.
pub(crate) struct Version {
    pub(crate) at: GameRef,
    pub(super) pgn: String,
    pub(super) likeness: Likeness,
    /// Why it could be read only in part.
    pub(crate) error: Option<String>,
}

impl Version {
    pub(crate) fn game(&self) -> Game {
        read_game(&self.pgn)
    }
}

pub(super) fn read_versions(
    library: &Library,
    selection: &Selection,
    task: &Task,
) -> Result<Vec<Version>, ScanError> {
    library.gather(selection, task, |versions, ReadGame { at, reading, .. }| {
        if !reading.refused {
            let (pgn, likeness) = (to_pgn(&reading.game), Likeness::of(&reading.game));
            versions.push(Version { at: at.game, pgn, likeness, error: reading.first_error() });
        }
    })
}
