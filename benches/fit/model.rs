//! The engine's evaluation in real numbers, with its slope, and the examples that it is fitted to.

use std::collections::{BTreeMap, HashMap};

use anyhow::{Context, Result};
use shakmaty::{CastlingMode, Chess, Color, Position, fen::Fen};

use crate::{
    features::{
        DANGER_SCALE, FULL_PHASE, LEAST_CHANCES, MOST_CHANCES, Structure, USUAL_CHANCES, cannot_win, chances,
        phase, weigh,
    },
    tapered::Tapered,
};

/// For the middlegame and the endgame.
pub type Pair = [f32; 2];
/// A weight's number, and how often it counts.
type Terms = Box<[(u16, i16)]>;

/// The lead, in centipawns, at which the odds are e to 1.
const SPREAD: f32 = 170.0;
/// How much the game's result counts beside the teacher's score.
const RESULT_SHARE: f32 = 0.2;

/// The weights that the examples use.
#[derive(Default)]
pub struct Weights {
    pub values: Vec<Pair>,
    /// By line and column in `weights.rs`.
    pub numbers: HashMap<(u32, u32), u16>,
}

impl Weights {
    fn terms<'a>(&mut self, sums: impl IntoIterator<Item = (&'a Tapered, i64)>) -> Terms {
        let mut terms = BTreeMap::new();
        for (sum, sign) in sums {
            for (weight, times) in &sum.0 {
                let number =
                    self.numbers.entry((weight.place.line(), weight.place.column())).or_insert_with(|| {
                        self.values.push(weight.values.map(|value| value as f32));
                        self.values.len() as u16 - 1
                    });
                *terms.entry(*number).or_default() += (sign * times) as i16;
            }
        }
        terms.into_iter().filter(|&(_, times)| times != 0).collect()
    }
}

/// Arrays of two are White's, then Black's.
pub struct Example {
    /// The shares of the middlegame and the endgame.
    mix: Pair,
    worth: Terms,
    danger: [Terms; 2],
    chances: [Terms; 2],
    /// White's expected points.
    target: f32,
}

fn points(centipawns: f32) -> f32 {
    1.0 / (1.0 + (-centipawns / SPREAD).exp())
}

impl Example {
    /// None for a position that the engine judges by rule.
    pub fn read(line: &str, weights: &mut Weights) -> Result<Option<Self>> {
        let mut fields = line.split(';');
        let mut field = || fields.next().context("expected FEN;SCORE;POINTS");
        let position: Chess = field()?.parse::<Fen>()?.into_position(CastlingMode::Standard)?;
        let (score, result): (f32, f32) = (field()?.parse()?, field()?.parse()?);
        let board = position.board();
        if cannot_win(board, Color::from_white(score > 0.0)) {
            return Ok(None);
        }
        let structures = Structure::of_both(board);
        let (sides, middle) = (weigh(&position, &structures), phase(board) as f32 / FULL_PHASE as f32);
        Ok(Some(Self {
            mix: [middle, 1.0 - middle],
            worth: weights.terms([(&sides.white.0, 1), (&sides.black.0, -1)]),
            danger: Color::ALL.map(|color| weights.terms([(&sides[color].1, 1)])),
            chances: Color::ALL.map(|color| weights.terms([(&chances(board, color, &structures), 1)])),
            target: (1.0 - RESULT_SHARE) * points(score) + RESULT_SHARE * result,
        }))
    }

    /// The squared error in White's points. Its slope by each weight is added to `slopes`.
    pub fn error(&self, weights: &[Pair], slopes: &mut [Pair]) -> f32 {
        let sum = |terms: &Terms| {
            terms.iter().fold([0.0; 2], |sum: Pair, &(number, times)| {
                [0, 1].map(|half| sum[half] + weights[usize::from(number)][half] * f32::from(times))
            })
        };
        let mixed = |pair: Pair| pair[0] * self.mix[0] + pair[1] * self.mix[1];
        let danger = self.danger.each_ref().map(|terms| sum(terms).map(|danger| danger.max(0.0)));
        let peril = danger.map(|danger| mixed(danger.map(|danger| danger * danger / DANGER_SCALE as f32)));
        let lead = mixed(sum(&self.worth)) + peril[0] - peril[1];
        let chances = &self.chances[usize::from(lead < 0.0)];
        let [usual, least, most] = [USUAL_CHANCES, LEAST_CHANCES, MOST_CHANCES].map(|chances| chances as f32);
        let unbounded = usual + sum(chances)[1];
        let scale = unbounded.clamp(least, most) / usual;
        let predicted = points(lead * scale);
        let by_score = (predicted - self.target) * predicted * (1.0 - predicted);
        let mut spread = |terms: &Terms, slope: Pair| {
            for &(number, times) in terms {
                for half in 0..2 {
                    slopes[usize::from(number)][half] += slope[half] * f32::from(times);
                }
            }
        };
        let by_lead = self.mix.map(|share| by_score * scale * share);
        spread(&self.worth, by_lead);
        // Past a bound, only a pull back towards it counts.
        let by_chances = by_score * lead / usual;
        if (unbounded > least || by_chances < 0.0) && (unbounded < most || by_chances > 0.0) {
            spread(chances, [0.0, by_chances]);
        }
        for (side, sign) in [1.0, -1.0].into_iter().enumerate() {
            spread(
                &self.danger[side],
                [0, 1].map(|half| sign * by_lead[half] * 2.0 * danger[side][half] / DANGER_SCALE as f32),
            );
        }
        (predicted - self.target).powi(2)
    }
}
