//! Playing strength. Any engine is weakened the same way: it looks less far, and chooses loosely.

use std::time::Duration;

use fastrand::Rng;

use super::{Analysis, Limit, Question};
use crate::{
    game::{Game, SnapshotId},
    rules::{Play, Position, Variant},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level(u8);

/// For each level: its name, its depth in chess, the loss in centipawns that makes a move 2.7
/// times less likely, and the percentage of moves played at random.
const LEVELS: [(&str, Option<u32>, f64, u8); 10] = [
    ("first steps", Some(1), 400.0, 70),
    ("beginner", Some(1), 200.0, 25),
    ("learner", Some(2), 120.0, 8),
    ("casual", Some(3), 70.0, 2),
    ("improver", Some(4), 45.0, 0),
    ("club player", Some(5), 28.0, 0),
    ("strong club player", Some(7), 16.0, 0),
    ("expert", Some(9), 8.0, 0),
    ("master", Some(12), 0.0, 0),
    ("full strength", None, 0.0, 0),
];

impl Level {
    pub(crate) const DEFAULT: u8 = 3;
    pub(crate) const MOST: u8 = LEVELS.len() as u8;

    pub(crate) fn new(level: u8) -> Self {
        Self(level.clamp(1, Self::MOST))
    }

    fn row(self) -> (&'static str, Option<u32>, f64, u8) {
        LEVELS[usize::from(self.0) - 1]
    }

    pub(crate) fn name(self) -> &'static str {
        self.row().0
    }

    /// In Dōbutsu a level sees as many half-moves ahead as its number.
    pub(crate) fn question(self, game: &Game, id: SnapshotId) -> Question {
        let (_, depth, looseness, _) = self.row();
        let limit = match game.start().variant() {
            Variant::Dobutsu => Limit { depth: Some(self.0.into()), ..Limit::default() },
            _ => Limit { depth, time: Some(Duration::from_millis(1500)), ..Limit::default() },
        };
        Question::at(game, id, limit, if looseness > 0.0 { 5 } else { 1 })
    }

    pub(crate) fn choose(self, position: &Position, analysis: &Analysis, rng: &mut Rng) -> Option<Play> {
        let (_, _, looseness, random) = self.row();
        if rng.u8(..100) < random {
            return rng.choice(position.legal_moves()).map(Play::Move);
        }
        let Some(best) = analysis.score() else { return analysis.best() };
        if looseness == 0.0 || best.mate().is_some() {
            return analysis.best();
        }
        let loss = |score: crate::game::Score| {
            f64::from(best.clamped(position.turn()) - score.clamped(position.turn()))
        };
        let weights: Vec<_> =
            analysis.lines.iter().map(|line| (-loss(line.score) / looseness).exp()).collect();
        let mut lot = rng.f64() * weights.iter().sum::<f64>();
        let drawn = weights.iter().position(|weight| {
            lot -= weight;
            lot < 0.0
        });
        analysis.lines.get(drawn.unwrap_or(0))?.plays.first().copied()
    }
}
