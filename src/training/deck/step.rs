//! What a sitting shows, and what it is told.

use crate::{
    game::Mark,
    rules::{Play, Position},
    store::answers::Answer,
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Feedback {
    pub(crate) is_right: bool,
    /// The user's move if it was right, and else the main right move.
    pub(crate) shown: RightMove,
    pub(crate) others: Vec<Play>,
    /// What the file says about the wrong move that was played.
    pub(crate) warning: String,
    /// After a miss in an exercise: the solution from the position that was asked.
    pub(crate) solution: Vec<Play>,
    /// To be logged before the next step is shown. None in the middle of an exercise.
    pub(crate) record: Option<Answer>,
}

/// How far a sitting has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    pub(crate) done: usize,
    pub(crate) cards: usize,
    /// The cards that were right at the first try, and those that were not.
    pub(crate) right: usize,
    pub(crate) missed: usize,
    /// The cards done that were new.
    pub(crate) learned: usize,
}
