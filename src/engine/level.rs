//! Playing strength. Any engine is weakened the same way: it looks less far, and chooses loosely.

use std::time::Duration;

use fastrand::Rng;
use shakmaty::Color;

use super::{Analysis, Limit, Question};
use crate::{
    game::{Game, Score, SnapshotId},
    rules::{Play, Position, Variant},
};

const TIME_FOR_A_MOVE: Duration = Duration::from_millis(1500);
/// However much time is on the clock, a person would not like to wait longer.
const LONGEST_THOUGHT: Duration = Duration::from_secs(15);
/// A level with a handicap chooses among this many of the best moves.
const MOVES_TO_CHOOSE_FROM: usize = 5;
/// The levels are tuned to lie this far apart in rating, and the first this far above 0.
const RATING_STEP: u16 = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Level(u8);

#[derive(Clone, Copy)]
struct Handicap {
    name: &'static str,
    /// In chess.
    depth: u32,
    /// Engines count depth differently. This holds back those that make the most of theirs.
    nodes: u64,
    /// The loss, in centipawns, that makes a move 2.7 times less likely.
    looseness: f64,
    /// How many moves in a hundred are played at random.
    random_percent: u8,
}

/// Every level but the top one. After a change here or to the built-in engine, measure them again as
/// docs/engine.md says.
const HANDICAPS: [Handicap; 9] = [
    Handicap { name: "first steps", depth: 1, nodes: 500, looseness: 300.0, random_percent: 39 },
    Handicap { name: "beginner", depth: 1, nodes: 500, looseness: 200.0, random_percent: 20 },
    Handicap { name: "learner", depth: 2, nodes: 500, looseness: 140.0, random_percent: 10 },
    Handicap { name: "casual", depth: 3, nodes: 750, looseness: 90.0, random_percent: 3 },
    Handicap { name: "club player", depth: 4, nodes: 1000, looseness: 60.0, random_percent: 0 },
    Handicap { name: "strong club player", depth: 5, nodes: 2000, looseness: 48.0, random_percent: 0 },
    Handicap { name: "expert", depth: 6, nodes: 3500, looseness: 31.0, random_percent: 0 },
    Handicap { name: "master", depth: 7, nodes: 6000, looseness: 19.0, random_percent: 0 },
    Handicap { name: "grandmaster", depth: 8, nodes: 10_000, looseness: 8.0, random_percent: 0 },
];

impl Level {
    pub(crate) const DEFAULT: u8 = 3;
    pub(crate) const MOST: u8 = HANDICAPS.len() as u8 + 1;

    pub(crate) fn new(level: u8) -> Self {
        Self(level.clamp(1, Self::MOST))
    }

    fn handicap(self) -> Option<Handicap> {
        HANDICAPS.get(usize::from(self.0) - 1).copied()
    }

    pub(crate) fn nearest(rating: u16) -> Self {
        Self::new((rating.saturating_add(RATING_STEP / 2) / RATING_STEP).min(u16::from(Self::MOST - 1)) as u8)
    }

    pub(crate) fn number(self) -> u8 {
        self.0
    }

    /// The same within the time that a clock allows. At full strength that may be longer than usual.
    pub(crate) fn question_within(self, game: &Game, id: SnapshotId, time: Duration) -> Question {
        let mut question = self.question(game, id);
        let most = if self.handicap().is_some() { TIME_FOR_A_MOVE } else { LONGEST_THOUGHT };
        question.limit.time = Some(time.clamp(Duration::from_millis(1), most));
        question
    }

    pub(crate) fn name(self) -> &'static str {
        self.handicap().map_or("full strength", |handicap| handicap.name)
    }

    /// A rough rating in chess, from games against engines and not against people. The top level has none,
    /// since it is as strong as the engine and the computer make it.
    pub(crate) fn rating(self) -> Option<u16> {
        if self.0 == Self::MOST { None } else { Some(RATING_STEP * u16::from(self.0)) }
    }

    /// In Dōbutsu a level sees as many half-moves ahead as its number.
    pub(crate) fn question(self, game: &Game, id: SnapshotId) -> Question {
        let handicap = self.handicap();
        let limit = match game.start().variant() {
            Variant::Dobutsu => Limit { depth: Some(self.0.into()), ..Limit::default() },
            _ => Limit {
                depth: handicap.map(|handicap| handicap.depth),
                nodes: handicap.map(|handicap| handicap.nodes),
                time: Some(TIME_FOR_A_MOVE),
            },
        };
        Question::at(game, id, limit, if handicap.is_some() { MOVES_TO_CHOOSE_FROM } else { 1 })
    }

    pub(crate) fn choose(self, position: &Position, analysis: &Analysis, rng: &mut Rng) -> Option<Play> {
        let Some(handicap) = self.handicap() else { return analysis.best() };
        if rng.u8(..100) < handicap.random_percent {
            return rng.choice(position.legal_moves()).map(Play::Move);
        }
        let sees_mate = analysis.score().is_some_and(|score| score.mate().is_some());
        if sees_mate {
            return analysis.best();
        }
        choose_loosely(analysis, position.turn(), handicap.looseness, rng).or(analysis.best())
    }
}

/// In centipawns. Large leads are told apart, or a player who is far ahead would wander instead of winning.
fn loss(best: Score, other: Score, mover: Color) -> f64 {
    match (best.centipawns(), other.centipawns()) {
        (Some(best), Some(other)) => (f64::from(best) - f64::from(other)) * mover.fold_wb(1.0, -1.0),
        _ => f64::from(best.clamped(mover) - other.clamped(mover)),
    }
}

/// Draws one of the lines' first moves. The more a move loses, the less likely it is.
fn choose_loosely(analysis: &Analysis, mover: Color, looseness: f64, rng: &mut Rng) -> Option<Play> {
    let best = analysis.score()?;
    let mut chances = Vec::new();
    for line in &analysis.lines {
        // A line that is left from an earlier depth may seem better than the best.
        let loss = loss(best, line.score, mover).max(0.0);
        chances.push((-loss / looseness).exp());
    }
    let mut draw = rng.f64() * chances.iter().sum::<f64>();
    for (line, chance) in analysis.lines.iter().zip(chances) {
        if draw < chance {
            return line.first_play();
        }
        draw -= chance;
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Variation;

    /// How often in 1,000 the level plays the first of two lines with these scores, for White.
    fn first_chosen(level: u8, scores: [Score; 2]) -> usize {
        let position = Position::default();
        let plays = position.legal_moves().into_iter().map(Play::Move);
        let lines = scores.into_iter().zip(plays).map(|(score, play)| Variation { score, plays: vec![play] });
        let analysis = Analysis { lines: lines.collect(), ..Analysis::default() };
        let mut rng = Rng::with_seed(1);
        (0..1000)
            .filter(|_| Level::new(level).choose(&position, &analysis, &mut rng) == analysis.best())
            .count()
    }

    #[test]
    fn equal_moves_are_equally_likely_except_at_the_top() {
        let equal = [Score::Centipawns(20); 2];
        assert!((450..550).contains(&first_chosen(6, equal)));
        assert_eq!(first_chosen(Level::MOST, equal), 1000);
    }

    #[test]
    fn a_level_that_is_far_ahead_still_prefers_the_better_move() {
        assert!(first_chosen(6, [Score::Centipawns(2400), Score::Centipawns(2000)]) > 990);
    }

    #[test]
    fn a_level_gives_the_mate_that_it_sees() {
        let mate = Score::Mate { winner: Color::White, moves: 1 };
        assert_eq!(first_chosen(6, [mate, Score::Centipawns(2000)]), 1000);
    }

    #[test]
    fn every_level_but_the_top_one_is_held_back_and_rated() {
        let game = Game::default();
        for number in 1..=Level::MOST {
            let level = Level::new(number);
            let is_held_back = number < Level::MOST;
            assert_eq!(level.question(&game, game.end()).limit.depth.is_some(), is_held_back);
            assert_eq!(level.rating().is_some(), is_held_back);
        }
    }
}
