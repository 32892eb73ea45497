//! Cards that ask for moves of one game.

use shakmaty::Color;

use super::{Card, Drill};
use crate::{
    game::{Game, SnapshotId},
    review::{Explanation, Judged, Report, saved_explanation},
    rules::{Play, color_name},
};

/// What such cards are made from.
pub(crate) struct Material<'a> {
    pub(crate) game: &'a Game,
    pub(crate) report: &'a Report,
    /// The side that the user takes.
    pub(crate) side: Color,
    /// The half-move that the cursor is at.
    pub(crate) ply: usize,
}

/// A kind of quiz on the game that is on the board.
pub(crate) struct GameQuiz {
    pub(crate) name: &'static str,
    /// Whether the cards come from a review, which then has to be made first.
    pub(crate) needs_review: bool,
    pub(crate) start: fn(&Material) -> Result<Box<dyn Drill>, NoCards>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum NoCards {
    #[error("{} made no mistake while the game was open", color_name(*.0))]
    NoMistakes(Color),
    #[error("There are no moves to guess")]
    NoMoves,
}

pub(super) struct GameCards {
    game: Game,
    report: Report,
    /// Each card asks for the move that leads to one of these.
    moves: Vec<SnapshotId>,
    pub(super) done: usize,
}

impl GameCards {
    /// Keeps the side's own moves. None if there is none.
    pub(super) fn new(material: &Material, moves: impl Iterator<Item = SnapshotId>) -> Option<Self> {
        let game = material.game;
        let is_own = |id: &SnapshotId| {
            game[*id].position.turn() != material.side
                && game[*id].played().is_some_and(|play| play != Play::Null)
        };
        let moves: Vec<_> = moves.filter(is_own).collect();
        (!moves.is_empty()).then(|| Self {
            game: game.clone(),
            report: material.report.clone(),
            moves,
            done: 0,
        })
    }

    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    /// What the game went on with, at the card in hand.
    pub(super) fn played(&self) -> Option<Play> {
        self.game[*self.moves.get(self.done)?].played()
    }

    /// The review's findings on that move.
    pub(super) fn judged(&self) -> Option<&Judged> {
        let id = *self.moves.get(self.done)?;
        self.report.plies.iter().find(|judged| judged.id == id)
    }

    /// What the review said of that move, if it too found `best` better.
    pub(super) fn reviews_reason(&self, best: Play) -> Option<Explanation> {
        let id = self.judged().filter(|judged| judged.best == Some(best))?.id;
        saved_explanation(&self.game, id).filter(|found| found.cause.is_some())
    }

    /// The card in hand, still without its question.
    pub(super) fn card(&self, title: String) -> Option<Card> {
        let asked_at = self.game[*self.moves.get(self.done)?].parent()?;
        let follows_last = self.done > 0 && self.game[asked_at].parent() == Some(self.moves[self.done - 1]);
        Some(Card {
            lead_in: follows_last.then_some(1),
            ..Card::at(&self.game, asked_at, title, String::new())
        })
    }
}
