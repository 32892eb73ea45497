//! Exercises: where their cards come from, and how an answer is judged. Nothing here knows the
//! viewer. A new kind is a file that implements [`Drill`], and a line in the table of commands.

pub(crate) mod deck;
mod guess;
mod mistakes;
pub(crate) mod repertoire;
pub(crate) mod schedule;

use shakmaty::Color;

pub(crate) use self::{guess::GuessTheMove, mistakes::LearnFromMistakes};
use crate::{
    engine::Analysis,
    game::{Game, SnapshotId},
    review::Report,
    rules::{Play, Position, Style},
};

/// One position to answer.
#[derive(Clone, Debug)]
pub(crate) struct Card {
    /// The snapshot of the game that the question is asked in.
    pub(crate) asked_at: SnapshotId,
    pub(crate) position: Position,
    /// What the game went on with.
    pub(crate) played: Play,
}

impl Card {
    /// The card that asks for the move that led to a snapshot.
    fn before(game: &Game, id: SnapshotId) -> Option<Self> {
        let asked_at = game[id].parent()?;
        Some(Self { asked_at, position: game[asked_at].position.clone(), played: game[id].played()? })
    }
}

/// What cards are made from.
pub(crate) struct Material<'a> {
    pub(crate) game: &'a Game,
    pub(crate) report: &'a Report,
    /// The side that the user takes.
    pub(crate) side: Color,
    /// The half-move that the cursor is at.
    pub(crate) ply: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Move(Play),
    /// The user asks to be shown.
    GiveUp,
}

/// The engine's analysis of the positions that a drill has asked about.
#[derive(Default)]
pub(crate) struct Evaluations(Vec<(Position, Analysis)>);

impl Evaluations {
    pub(crate) fn of(&self, position: &Position) -> Option<&Analysis> {
        self.0.iter().rev().find(|(own, _)| own == position).map(|(_, analysis)| analysis)
    }

    pub(crate) fn insert(&mut self, position: Position, analysis: Analysis) {
        self.0.push((position, analysis));
    }
}

/// What follows an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Then {
    AskAgain,
    /// Shows this move, and waits for the user to go on.
    Show(Play),
    NextCard,
}

pub(crate) struct Ruling {
    pub(crate) words: String,
    pub(crate) is_good: bool,
    pub(crate) points: u32,
    pub(crate) then: Then,
}

/// How far a sitting has come.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standing {
    pub(crate) done: usize,
    pub(crate) cards: usize,
    pub(crate) points: u32,
}

/// One kind of quiz.
pub(crate) trait Drill {
    fn name(&self) -> &'static str;

    /// Whether the cards come from a review, which then has to be made first.
    fn needs_review(&self) -> bool;

    /// At least one card, or a sentence that says why there is none.
    fn cards(&self, material: &Material) -> Result<Vec<Card>, String>;

    fn title(&self, standing: Standing) -> String;

    fn question(&self, card: &Card, style: Style) -> String;

    /// A move to draw as the one to improve on.
    fn move_to_better(&self, card: &Card) -> Option<Play>;

    /// The positions that the engine must score before an answer can be judged.
    fn positions_to_score(&self, card: &Card, answer: Answer) -> Vec<Position>;

    /// None if the engine has given no score for one of those positions.
    fn judge(&self, card: &Card, answer: Answer, evaluations: &Evaluations, style: Style) -> Option<Ruling>;

    fn summary(&self, standing: Standing) -> String;
}
