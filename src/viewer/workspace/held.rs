//! A game that the workspace keeps in memory, as snapshots or only as text.

use std::sync::Arc;

use super::{OpenGame, finder::StoredGame};
use crate::{
    library::{Summary, Unsaved},
    pgn::{Problem, read_game},
    rules::Play,
    store::Checksums,
};

/// A game that was changed without being looked at, as by a review of the whole file. Its text
/// takes a small part of the room that its snapshots would.
pub(super) struct Parked {
    current: Unsaved,
    /// What an undo goes back to.
    earlier: Arc<str>,
    stored: StoredGame,
    /// The checksum of the players and the event in `current`.
    names: u32,
    /// Each with the moves to its snapshot, whose id does not outlast the text.
    problems: Vec<(Problem, Option<Vec<Play>>)>,
}

pub(super) enum Held {
    Open(Box<OpenGame>),
    Parked(Parked),
}

impl From<OpenGame> for Held {
    fn from(open: OpenGame) -> Self {
        Self::Open(open.into())
    }
}

impl Held {
    /// Keeps only the text of a game, and of the version that `earlier` held before.
    pub(super) fn parked(open: OpenGame, earlier: Option<Arc<str>>) -> Self {
        if open.is_refused() {
            return open.into();
        }
        let stored = open.stored();
        let path_of = |problem: &Problem| Some(open.game().plays_to(problem.snapshot?));
        Self::Parked(Parked {
            current: open.unsaved(),
            earlier: earlier.unwrap_or_else(|| Arc::clone(&stored.pgn)),
            stored,
            names: super::finder::names(&Summary::of_game(open.game())),
            problems: open.problems.iter().map(|problem| (problem.clone(), path_of(problem))).collect(),
        })
    }

    /// Keeps only the text of a game, and no way back to an earlier one.
    pub(super) fn parked_as_it_is(open: OpenGame) -> Self {
        let pgn = open.pgn();
        Self::parked(open, Some(pgn))
    }

    /// Whether it has no edit of its own to undo, and so loses nothing by being parked as it is.
    pub(super) fn is_only_text(&self) -> bool {
        matches!(self, Self::Parked(parked) if parked.current.pgn == parked.earlier)
    }

    /// Becomes another version of the game, with no edit to undo.
    pub(super) fn turned_into(self, pgn: &str) -> Self {
        let was_open = self.as_open().is_some();
        let mut open = self.into_open();
        open.turn_into(&read_game(pgn));
        open.forget_history();
        if was_open { open.into() } else { Self::parked_as_it_is(open) }
    }

    /// What an undo would make of a parked game.
    pub(super) fn earlier(&self) -> Option<Arc<str>> {
        match self {
            Self::Open(_) => None,
            Self::Parked(parked) => Some(Arc::clone(&parked.earlier)),
        }
    }

    pub(super) fn into_open(self) -> OpenGame {
        let parked = match self {
            Self::Open(open) => return *open,
            Self::Parked(parked) => parked,
        };
        let mut open = OpenGame::from(read_game(&parked.earlier));
        if parked.current.pgn != parked.earlier {
            open.turn_into(&read_game(&parked.current.pgn));
        }
        for (problem, path) in parked.problems {
            let snapshot = path.and_then(|plays| open.game().reached_by(&plays));
            open.problems.push(Problem { snapshot, ..problem });
        }
        open.set_stored(parked.stored);
        open
    }

    pub(super) fn as_open(&self) -> Option<&OpenGame> {
        match self {
            Self::Open(open) => Some(open),
            Self::Parked(_) => None,
        }
    }

    pub(super) fn pgn(&self) -> Arc<str> {
        self.unsaved().pgn
    }

    pub(super) fn unsaved(&self) -> Unsaved {
        match self {
            Self::Open(open) => open.unsaved(),
            Self::Parked(parked) => parked.current.clone(),
        }
    }

    /// Whether the game differs from the one in its file.
    pub(super) fn is_edited(&self) -> bool {
        match self {
            Self::Open(open) => open.is_edited(),
            Self::Parked(parked) => parked.current.pgn != parked.stored.pgn,
        }
    }

    pub(super) fn stored_checksums(&self) -> Checksums {
        match self {
            Self::Open(open) => open.stored().checksums,
            Self::Parked(parked) => parked.stored.checksums,
        }
    }

    pub(super) fn mark_saved(&mut self) {
        match self {
            Self::Open(open) => open.mark_saved(),
            Self::Parked(parked) => {
                parked.stored = StoredGame::new(Arc::clone(&parked.current.pgn), parked.names)
            }
        }
    }
}
