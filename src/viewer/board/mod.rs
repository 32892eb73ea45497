//! A game on the board: what studying it and playing it have in common.

mod annotate;
mod commands;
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
mod view;

pub(crate) use self::{
    ending::ending_at,
    entry::{Entry, Pick},
    excursion::{Excursion, Purpose},
    folds::Folds,
    moves::{
        TakesMoves, click_hand, click_square, close_entry, enter_word, enter_words, entry_key, is_entry,
    },
    view::{BoardView, EntryView, ExcursionView, QuestionView, SHORT_OF_TIME, ScoreChange, state_of},
};

use shakmaty::Color;

use super::{
    command::Command,
    context::Context,
    workspace::{MoveRef, OpenGame},
};
use crate::{game::SnapshotId, library::GameRef};

/// The panel that has the arrow keys, by its command, and its chosen row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Focus {
    pub(crate) panel: Command,
    pub(crate) row: usize,
}

#[derive(Default)]
pub(crate) struct Board {
    pub(crate) focus: Option<Focus>,
    pub(crate) excursion: Option<Excursion>,
    /// The move that the user last tried, or asked about.
    pub(crate) tried: Option<SnapshotId>,
    pub(crate) game: GameRef,
    pub(crate) entry: Entry,
    pub(crate) is_autoplaying: bool,
    /// The position that a hint was asked for.
    pub(crate) hint_at: Option<SnapshotId>,
    pub(crate) route: Option<travel::Route>,
    pub(crate) folds: Folds,
    /// Where the cursor was at the end of the last update.
    seen_at: Option<SnapshotId>,
}

impl Board {
    pub(crate) fn new(game: GameRef) -> Self {
        Self { game, ..Self::default() }
    }

    pub(crate) fn open<'a>(&self, context: &'a Context) -> Result<&'a OpenGame, String> {
        Ok(context.workspace.game(self.game)?)
    }

    /// The move at the cursor, for a dialog to hold.
    pub(crate) fn here(&self, context: &Context) -> Result<MoveRef, String> {
        Ok(MoveRef { game: self.game, snapshot: self.open(context)?.cursor() })
    }

    pub(crate) fn chosen_in(&self, panel: Command) -> Option<usize> {
        self.focus.filter(|focus| focus.panel == panel).map(|focus| focus.row)
    }

    pub(crate) fn unfocus(&mut self, panel: Command) {
        self.focus.take_if(|focus| focus.panel == panel);
    }

    /// Drops whatever belonged to a position that the cursor has left.
    pub(crate) fn settle(&mut self, context: &Context) {
        if !context.dialogs.is_empty() {
            self.is_autoplaying = false;
        }
        let cursor = self.open(context).ok().map(OpenGame::cursor);
        if cursor == self.seen_at {
            return;
        }
        self.excursion = None;
        self.unfocus(Command::Engine);
        if let Some(focus) = &mut self.focus {
            focus.row = 0;
        }
        self.seen_at = cursor;
        self.entry.picked = None;
        self.hint_at = self.hint_at.filter(|&asked| Some(asked) == cursor);
    }
}

/// Reads a command's `white` or `black`.
pub(crate) fn side_named(text: &str) -> Result<Option<Color>, String> {
    if text.is_empty() {
        return Ok(None);
    }
    text.to_lowercase().parse().map(Some).map_err(|_| format!("'{text}' is neither white nor black"))
}
