//! What the mouse can point at, and do there.

use crossterm::event::KeyCode;
use shakmaty::{Piece, Square};

use super::command::Command;
use crate::{
    game::{Mark, SnapshotId},
    library::Column,
};

/// What was drawn under the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Square(Square),
    /// In a hand, or in the palette of the position editor.
    Piece(Piece),
    Snapshot(SnapshotId),
    /// The sign that folds or unfolds the variation which starts here.
    Fold(SnapshotId),
    /// A row of the top dialog, or else of the screen's list.
    Row(usize),
    /// A row of the panel that this command opens.
    PanelRow(Command, usize),
    Column(Column),
    Command(Command),
    Key(KeyCode),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Click {
    Press(Option<Target>),
    /// The left button came up on another square than it went down on.
    Drop(Square),
    /// The right button has drawn an arrow or marked a square.
    Draw(Mark),
    WheelUp,
    WheelDown,
}
