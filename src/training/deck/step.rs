//! What a sitting shows, and what it is told.

use crate::{
    game::Mark,
    rules::{Play, Position},
    training::repertoire::Spot,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StepKind {
    /// A new move of a repertoire is shown. It is asked a little later.
    Learn,
    Recall,
    Solve,
}

/// A right move, with what the file says and draws after it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct RightMove {
    pub(crate) play: Play,
    pub(crate) note: String,
    pub(crate) marks: Vec<Mark>,
}

/// One position on the board, with the user to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// Its place among the items of the sitting.
    pub(super) item: usize,
    pub(super) part: usize,
    /// Its index in the course of that part.
    pub(super) card: usize,
    pub(crate) spot: Spot,
    pub(crate) position: Position,
    pub(crate) kind: StepKind,
    /// How many half-moves lead here from the last step's right move. None if it starts afresh.
    pub(crate) lead_in: Option<usize>,
    /// Never empty. The first is the main one.
    pub(crate) right: Vec<RightMove>,
    /// The card was missed earlier in this sitting.
    pub(crate) is_repeat: bool,
    pub(super) was_hinted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoveCheck {
    Right,
    Wrong,
    /// It is not an exercise's solution, but might be as good.
    AskEngine,
}
