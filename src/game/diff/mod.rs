//! What a new version of a game adds, drops and changes, as differences that can be taken one by one.

mod apply;
mod find;

pub(crate) use find::differences;

use super::{Edit, Game, Notes, SnapshotId, merge::twins_after, merge_notes::unwrapped, nag_symbol};
use crate::{
    rules::{Play, Position, Style},
    text::shortened,
};

/// How much of a line or a comment a description shows.
const SHOWN_PLIES: usize = 8;
const SHOWN_CHARACTERS: usize = 200;

#[derive(Clone, Debug)]
pub(crate) struct Difference {
    /// The moves from the start to the place. A note is on the last of them.
    pub(crate) after: Vec<Play>,
    pub(crate) change: Change,
    /// Where the old version takes another way to the place.
    old_ways: Vec<OldMoves>,
}

/// The moves that a [`Change::Corrected`] replaces.
#[derive(Clone, Debug)]
struct OldMoves {
    /// The half-moves that come before them.
    ply: usize,
    plays: Vec<Play>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CommentPlace {
    BeforeMove,
    AfterMove,
}

/// An addition has no `old`, and a removal no `new`.
#[derive(Clone, Debug)]
pub(crate) enum Change {
    Tag {
        name: String,
        old: Option<String>,
        new: Option<String>,
    },
    Comment {
        place: CommentPlace,
        old: Vec<String>,
        new: Vec<String>,
    },
    Nag {
        old: Option<u8>,
        new: Option<u8>,
    },
    /// A variation, or the end of the main line, is added or dropped.
    Line {
        old: Option<Branch>,
        new: Option<Branch>,
    },
    /// The main line goes on with another move.
    MainLine {
        old: Option<Branch>,
        new: Branch,
        keeps_old: bool,
    },
    /// The main line reaches the same position by other moves. Both branches stop there.
    Corrected {
        old: Branch,
        new: Branch,
    },
}

/// One move with all that follows it, as a game of its own.
#[derive(Clone, Debug)]
pub(crate) struct Branch {
    pub(crate) play: Play,
    /// It starts in the position before the move.
    pub(crate) game: Game,
}

impl Branch {
    fn of(game: &Game, twins: &[SnapshotId], play: Play) -> Self {
        let mut copy = Game::new(game[twins[0]].position.clone());
        for first in twins_after(game, twins, play) {
            copy.append_copy(SnapshotId::ROOT, game, first);
        }
        Self { play, game: copy }
    }

    /// Without the notes of its line's half-move `plies`, and without all that follows that.
    fn stopping_at(mut self, plies: usize) -> Self {
        let last = self.game.main_line().nth(plies).unwrap_or(self.game.end());
        let mut edit = Edit::new(&mut self.game);
        edit.cut_after(last);
        edit.notes(last, |notes| *notes = Notes::default());
        self
    }

    /// Whether it holds more than the moves of one line.
    fn is_annotated(&self) -> bool {
        let game = &self.game;
        game.all().any(|id| *game[id].notes() != Notes::default() || game[id].children().len() > 1)
    }

    /// Spells moves that are to be dropped, and says so if notes would go with them.
    fn spelled_with_warning(&self, style: Style) -> String {
        let warning = if self.is_annotated() { ", with its comments" } else { "" };
        self.spelled(style) + warning
    }

    /// The first move and those that continue its line.
    pub(crate) fn line(&self) -> Vec<Play> {
        self.game.plays_to(self.game.end())
    }

    fn spelled(&self, style: Style) -> String {
        let line = self.line();
        let more = if line.len() > SHOWN_PLIES { " …" } else { "" };
        self.game.start().spell_line(&line[..line.len().min(SHOWN_PLIES)], style) + more
    }
}

impl Difference {
    /// The move that its place follows, such as `12... Nf6`. `start` is the game's.
    pub(crate) fn place_name(&self, start: &Position, style: Style) -> String {
        let Some((&last, earlier)) = self.after.split_last() else { return "Start".into() };
        earlier.iter().fold(start.clone(), |position, &play| position.after(play)).spell_numbered(last, style)
    }

    /// One line that says what the new version does, such as `adds 13. Bxf6 gxf6`.
    pub(crate) fn describe(&self, style: Style) -> String {
        let quoted = |text: &str| format!("“{}”", shortened(text, SHOWN_CHARACTERS));
        let comment = |comments: &[String]| (!comments.is_empty()).then(|| quoted(&unwrapped(comments)));
        match &self.change {
            Change::Tag { name, old, new } => {
                said(&format!("the {name} tag "), old.as_deref().map(quoted), new.as_deref().map(quoted))
            }
            Change::Comment { old, new, .. } => said("the comment ", comment(old), comment(new)),
            Change::Nag { old, new } => said("the sign ", old.map(nag_symbol), new.map(nag_symbol)),
            Change::Line { old, new } => said(
                "",
                old.as_ref().map(|old| old.spelled_with_warning(style)),
                new.as_ref().map(|new| new.spelled(style)),
            ),
            Change::MainLine { old: None, new, .. } => format!("goes on with {}", new.spelled(style)),
            Change::MainLine { old: Some(old), new, keeps_old: true } => {
                let [old, new] = [old, new].map(|branch| branch.spelled(style));
                format!("plays {new} in place of {old}, which stays as a variation")
            }
            Change::MainLine { old: Some(old), new, keeps_old: false } | Change::Corrected { old, new } => {
                format!("plays {} in place of {}", new.spelled(style), old.spelled_with_warning(style))
            }
        }
    }
}

fn said(what: &str, old: Option<String>, new: Option<String>) -> String {
    match (old, new) {
        (Some(old), Some(new)) => format!("changes {what}{old} to {new}"),
        (Some(old), None) => format!("drops {what}{old}"),
        (None, new) => format!("adds {what}{}", new.unwrap_or_default()),
    }
}
