//! What a mode allows to be shown. The screen and plain mode both render this and nothing else, so
//! neither can give away what the mode keeps back.

use std::{collections::HashMap, path::PathBuf};

use super::{
    board::BoardView,
    command::Command,
    context::{Dialog, Waiting},
    keymap::Keymap,
    listing::Listing,
    panels::OpenPanels,
    remark::{Hint, Message, Remark},
    workspace::Workspace,
};
use crate::{
    game::{Game, SnapshotId},
    library::{GameRef, Summary},
    store::Settings,
};

pub(crate) struct View<'a> {
    pub(crate) body: Body<'a>,
    pub(crate) panels: Option<OpenPanels<'a>>,
    pub(crate) dialog: Option<&'a dyn Dialog>,
    pub(crate) waiting: Option<&'a Waiting>,
    pub(crate) message: Option<&'a Message>,
    /// The most useful first. The last two stay on even the narrowest screen.
    pub(crate) hints: Vec<Hint>,
    pub(crate) has_unsaved_work: bool,
    /// In a file that is open and not shown.
    pub(crate) has_other_unsaved_work: bool,
    /// What is due in training today, once that is counted.
    pub(crate) due: Option<&'a str>,
    pub(crate) settings: &'a Settings,
    pub(crate) keymap: &'a Keymap,
}

pub(crate) enum Body<'a> {
    Start(&'a StartView),
    List(ListView<'a>),
    Board(Box<BoardView<'a>>),
    /// Only between the loss of a game and the end of that update.
    Nothing,
}

pub(crate) enum StartItem {
    /// A command, which its number chooses too.
    Command {
        label: &'static str,
        command: Command,
    },
    Recent(PathBuf),
    Sample {
        name: &'static str,
        pgn: &'static str,
    },
}

pub(crate) struct StartView {
    pub(crate) items: Vec<StartItem>,
    pub(crate) selected: usize,
}

pub(crate) struct ListView<'a> {
    pub(crate) listing: &'a Listing,
    pub(crate) workspace: &'a Workspace,
    pub(crate) title: String,
    /// How the reading or the search stands.
    pub(crate) state: Option<Remark>,
    pub(crate) preview: Option<Preview<'a>>,
    /// The ECO codes of games without the tag.
    pub(crate) codes: &'a HashMap<GameRef, Option<&'static str>>,
}

/// The chosen game of the list.
pub(crate) struct Preview<'a> {
    pub(crate) game: &'a Game,
    pub(crate) snapshot: SnapshotId,
    /// Only when several files are open.
    pub(crate) file: Option<&'a str>,
}

pub(crate) struct ListRow {
    pub(crate) number: usize,
    pub(crate) summary: Summary,
    pub(crate) is_marked: bool,
    pub(crate) is_changed: bool,
    pub(crate) is_removed: bool,
}

impl ListView<'_> {
    /// How many games pass the filter.
    pub(crate) fn len(&self) -> usize {
        self.listing.len(self.workspace)
    }

    pub(crate) fn row(&self, row: usize) -> Option<ListRow> {
        let game = self.listing.row(self.workspace, row)?.game;
        let mut summary = self.workspace.summary(game)?;
        summary.eco = summary.eco.or_else(|| Some((*self.codes.get(&game)?)?.to_owned()));
        Some(ListRow {
            number: self.workspace.index_of(game)? + 1,
            summary,
            is_marked: self.listing.marked.contains(&game),
            is_changed: self.workspace.is_changed(game),
            is_removed: self.workspace.is_removed(game),
        })
    }
}
