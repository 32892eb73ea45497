//! A game on the board: what studying it and playing it have in common.

mod annotate;
mod ending;
mod entry;
mod excursion;
mod folds;
mod misprint;
mod moves;
mod navigate;
mod overview;
mod remarks;
mod travel;
mod tree;

pub(super) use self::{
    annotate::CommentPlace,
    ending::ending_at,
    entry::Entry,
    excursion::{Excursion, Purpose},
    moves::{
        TakesMoves, click_hand, click_square, close_entry, enter_word, enter_words, entry_key, is_entry,
    },
    navigate::jump,
    travel::Phase,
};
pub(crate) use self::{entry::Pick, folds::Folds};
use super::Context;
use crate::{
    game::SnapshotId,
    workspace::{GameRef, MoveRef, OpenGame},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub(super) fn pick<T>(self, forward: T, backward: T) -> T {
        if self == Self::Forward { forward } else { backward }
    }

    /// The neighbour of an index, which 0 does not have going back.
    pub(super) fn step(self, index: usize) -> Option<usize> {
        index.checked_add_signed(self.pick(1, -1))
    }
}

pub(super) struct Board {
    pub(super) game: GameRef,
    pub(super) entry: Entry,
    pub(super) is_autoplaying: bool,
    /// The position that a hint was asked for.
    pub(super) hint_at: Option<SnapshotId>,
    pub(super) route: Option<travel::Route>,
    pub(super) folds: Folds,
    /// Where the cursor was at the end of the last update.
    seen_at: Option<SnapshotId>,
}

impl Board {
    pub(super) fn new(game: GameRef) -> Self {
        Self {
            game,
            entry: Entry::default(),
            is_autoplaying: false,
            hint_at: None,
            route: None,
            folds: Folds::default(),
            seen_at: None,
        }
    }

    pub(super) fn open<'a>(&self, context: &'a Context) -> Result<&'a OpenGame, String> {
        Ok(context.workspace.game(self.game)?)
    }

    /// The move at the cursor, for a dialog to hold.
    pub(super) fn here(&self, context: &Context) -> Result<MoveRef, String> {
        Ok(MoveRef { game: self.game, snapshot: self.open(context)?.cursor() })
    }

    /// Drops whatever belonged to a position that the cursor has left, and tells whether it has.
    pub(super) fn settle(&mut self, context: &Context) -> bool {
        if !context.dialogs.is_empty() {
            self.is_autoplaying = false;
        }
        let cursor = self.open(context).ok().map(OpenGame::cursor);
        if cursor == self.seen_at {
            return false;
        }
        self.seen_at = cursor;
        self.entry.picked = None;
        self.hint_at = self.hint_at.filter(|&asked| Some(asked) == cursor);
        true
    }
}
