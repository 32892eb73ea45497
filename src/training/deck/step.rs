//! What a sitting shows, and what it is told.

use crate::{
    game::Mark,
    rules::{Play, Position},
    store::answers::Answer,
    training::repertoire::Spot,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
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

/// The moves that plyback plays on the way to a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LeadIn {
    pub(crate) from: Position,
    pub(crate) plays: Vec<Play>,
    /// Whether they go on from the last step's right move. If not, they start with the game.
    pub(crate) continues: bool,
}

/// One position on the board, with the user to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) part: usize,
    pub(crate) spot: Spot,
    pub(crate) position: Position,
    pub(crate) task: Task,
    /// Empty for an exercise, whose tags could give the answer away.
    pub(crate) chapter: String,
    pub(crate) lead_in: LeadIn,
    /// Never empty. The first is the main one.
    pub(crate) right: Vec<RightMove>,
    /// The card was missed earlier in this sitting.
    pub(crate) is_repeat: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Judgement {
    Right,
    Wrong,
    /// It is not an exercise's solution, but might be as good.
    AskEngine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply {
    Move(Play),
    GiveUp,
    /// The engine finds the move as good as the solution. A repertoire takes only its own moves.
    EquallyGood(Play),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Verdict {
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
