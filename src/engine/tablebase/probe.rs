//! The tables' answer for one position, and the choice of a move from it.

use std::cmp::Reverse;

use shakmaty::{Chess, Color, Position as _};

use super::{TableResult, result::EXACT_DEPTH};
use crate::{
    engine::{Analysis, Variation},
    game::Score,
    order::OrderBy,
    rules::Play,
};

/// What the tables say of one move, for the side that makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ProbedMove {
    pub(crate) play: Play,
    pub(crate) result: TableResult,
    /// As [`Probe::dtz`], if this move is played. The move itself counts.
    pub(crate) dtz: i32,
    pub(crate) mates: bool,
}

/// What the tables say of a position, for the side to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Probe {
    /// Counts the half-moves that the fifty-move rule has already seen.
    pub(crate) result: TableResult,
    /// The half-moves until a capture, a pawn move or mate with best play: negative for the loser,
    /// and 0 in a draw.
    pub(crate) dtz: i32,
    /// Every legal move, the best first.
    pub(crate) moves: Vec<ProbedMove>,
}

impl Probe {
    pub(super) fn new(position: &Chess, dtz: i32, mut moves: Vec<ProbedMove>) -> Self {
        // The winner hurries and the loser delays, and both do it by the lowest `dtz`.
        moves.order_by_key(|probed| {
            let played = probed.play.as_move();
            let spoils = played.map(|played| (played.promotion(), played.capture()));
            (Reverse(probed.result), Reverse(probed.mates), probed.dtz, Reverse(spoils))
        });
        let on_the_board = if position.is_checkmate() { TableResult::Loss } else { TableResult::Draw };
        Self { result: moves.first().map_or(on_the_board, |best| best.result), dtz, moves }
    }

    /// In a drawn position an engine's choice leads if it holds, since it sets more problems.
    pub(super) fn as_analysis(&self, turn: Color, engine: Option<&Analysis>) -> Analysis {
        let line = |probed: &ProbedMove| {
            let score =
                if probed.mates { Score::Mate { winner: turn, moves: 1 } } else { probed.result.score(turn) };
            Variation { score, plays: vec![probed.play] }
        };
        let mut lines: Vec<Variation> = self.moves.iter().map(line).collect();
        if lines.is_empty() {
            let mated = Score::Mate { winner: !turn, moves: 0 };
            let score = if self.result == TableResult::Loss { mated } else { Score::Centipawns(0) };
            lines.push(Variation { score, plays: Vec::new() });
        }
        if let Some(theirs) = engine.and_then(|engine| engine.lines.first())
            && let Some(place) =
                self.moves.iter().position(|probed| theirs.plays.first() == Some(&probed.play))
            && self.moves[place].result == self.result
        {
            let sees_the_mate =
                theirs.score.mate().is_some() && TableResult::of_score(theirs.score, turn) == self.result;
            if sees_the_mate {
                lines[place] = theirs.clone();
            }
            if sees_the_mate || self.result == TableResult::Draw {
                lines[..=place].rotate_right(1);
            }
        }
        Analysis { depth: EXACT_DEPTH, lines, ..Analysis::default() }
    }
}
