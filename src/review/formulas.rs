//! lichess's formulas, so that our figures mean what players know them to mean.

use serde::Serialize;
use shakmaty::Color;
use strum::VariantArray;

use crate::game::Score;

/// The points of Win% that a second try at a mistake may lose.
const GOOD_ENOUGH: f64 = 4.0;

/// From the mildest to the gravest.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, VariantArray, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(const_into_str)]
pub(crate) enum Verdict {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub(crate) fn nag(self) -> u8 {
        match self {
            Self::Inaccuracy => 6,
            Self::Mistake => 2,
            Self::Blunder => 4,
        }
    }

    /// The smallest fall of Win% that earns this verdict.
    pub(super) fn threshold(self) -> f64 {
        match self {
            Self::Inaccuracy => 5.0,
            Self::Mistake => 10.0,
            Self::Blunder => 15.0,
        }
    }

    /// The verdict on a move that was not the engine's first choice.
    pub(crate) fn of(before: Score, after: Score, mover: Color) -> Option<Self> {
        let mates = |score, side| matches!(score, Score::Mate { winner, .. } if winner == side);
        match (before.centipawns(), after.centipawns()) {
            (Some(before), Some(after)) => {
                let fall = fall(before, after, mover);
                Self::VARIANTS.iter().copied().rev().find(|verdict| fall >= verdict.threshold())
            }
            (Some(before), None) if mates(after, !mover) => {
                Some(Self::of_mate_error(for_side(before, !mover)))
            }
            (None, Some(after)) if mates(before, mover) => Some(Self::of_mate_error(for_side(after, mover))),
            (None, None) if mates(before, mover) && mates(after, !mover) => Some(Self::Blunder),
            _ => None,
        }
    }

    /// A mate that is allowed or missed matters less, the further the winner leads without it.
    fn of_mate_error(winners_centipawns: i32) -> Self {
        match winners_centipawns {
            1000.. => Self::Inaccuracy,
            701.. => Self::Mistake,
            _ => Self::Blunder,
        }
    }
}

fn for_side(whites_centipawns: i32, side: Color) -> i32 {
    side.fold_wb(whites_centipawns, whites_centipawns.saturating_neg())
}

/// The fall of the mover's Win% that verdicts go by. It is negative for a rise, and has no bound.
pub(super) fn fall(before: i32, after: i32, mover: Color) -> f64 {
    unclamped_win_percent(for_side(before, mover)) - unclamped_win_percent(for_side(after, mover))
}

fn unclamped_win_percent(centipawns: i32) -> f64 {
    100.0 / (1.0 + (-0.003_682_08 * f64::from(centipawns)).exp())
}

pub(crate) fn win_percent(score: Score, side: Color) -> f64 {
    unclamped_win_percent(score.clamped(side))
}

/// The points of Win% that the mover gave away.
pub(crate) fn points_lost(before: Score, after: Score, mover: Color) -> f64 {
    (win_percent(before, mover) - win_percent(after, mover)).max(0.0)
}

/// Whether a second try at a mistake counts as solved, when it is not the engine's own move.
pub(crate) fn is_good_enough(before: Score, after: Score, mover: Color) -> bool {
    after == Score::Mate { winner: mover, moves: 0 } || points_lost(before, after, mover) < GOOD_ENOUGH
}

pub(crate) fn move_accuracy(points_lost: f64) -> f64 {
    if points_lost <= 0.0 {
        return 100.0;
    }
    (103.166_81 * (-0.043_544_15 * points_lost).exp() - 2.166_925).clamp(0.0, 100.0)
}

/// How much each move counts: more where the game swings. `wins` is White's Win% at each ply.
pub(super) fn move_weights(wins: &[f64]) -> Vec<f64> {
    let moves = wins.len().saturating_sub(1);
    let window = (moves / 10).clamp(2, 8).min(wins.len());
    let weight = |ply: usize| {
        // The first moves share the first full window.
        let end = (ply + 1).max(window);
        standard_deviation(&wins[end - window..end]).clamp(0.5, 12.0)
    };
    (1..=moves).map(weight).collect()
}

fn standard_deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count;
    variance.sqrt()
}

pub(super) struct WeightedMove {
    pub(super) accuracy: f64,
    pub(super) weight: f64,
}

/// A player's accuracy; none without moves.
pub(super) fn game_accuracy(moves: &[WeightedMove]) -> Option<f64> {
    if moves.is_empty() {
        return None;
    }
    let total_weight: f64 = moves.iter().map(|each| each.weight).sum();
    let weighted_mean = moves.iter().map(|each| each.accuracy * each.weight).sum::<f64>() / total_weight;
    let reciprocals: f64 = moves.iter().map(|each| 1.0 / each.accuracy.max(1.0)).sum();
    let harmonic_mean = moves.len() as f64 / reciprocals;
    Some((weighted_mean + harmonic_mean) / 2.0)
}

#[cfg(test)]
mod tests {
    use super::{Verdict::*, *};
    use Color::{Black, White};
    use Score::Centipawns as Cp;

    fn rounded(value: f64) -> String {
        format!("{value:.2}")
    }

    #[test]
    fn win_percent_and_move_accuracy_match_lichess() {
        assert_eq!(
            [15, 100, 300, 1000, 5000].map(|cp| rounded(win_percent(Cp(cp), White))),
            ["51.38", "59.10", "75.11", "97.54", "97.54"]
        );
        assert_eq!(
            [0.0, 5.0, 10.0, 30.0, 99.0].map(|lost| rounded(move_accuracy(lost))),
            ["100.00", "80.82", "64.58", "25.77", "0.00"]
        );
    }

    #[test]
    fn verdicts_follow_the_fall_and_the_table_of_mates() {
        let mate = |winner| Score::Mate { winner, moves: 3 };
        for (before, after, verdict) in [
            (Cp(0), Cp(54), None),
            (Cp(0), Cp(55), Some(Inaccuracy)),
            (Cp(0), Cp(111), Some(Mistake)),
            (Cp(0), Cp(169), Some(Blunder)),
            (Cp(-3000), Cp(-780), Some(Inaccuracy)),
            (Cp(1000), mate(White), Some(Inaccuracy)),
            (Cp(701), mate(White), Some(Mistake)),
            (Cp(700), mate(White), Some(Blunder)),
            (mate(Black), Cp(-1000), Some(Inaccuracy)),
            (mate(Black), Cp(-999), Some(Mistake)),
            (mate(Black), Cp(-700), Some(Blunder)),
            (mate(Black), mate(White), Some(Blunder)),
            (mate(Black), Score::Mate { winner: Black, moves: 9 }, None),
            (mate(White), mate(White), None),
        ] {
            assert_eq!(Verdict::of(before, after, Black), verdict, "{before} to {after}");
        }
    }

    #[test]
    fn game_accuracy_mixes_the_weighted_and_harmonic_means() {
        assert_eq!(move_weights(&[50.0, 50.0, 60.0, 10.0]), [0.5, 5.0, 12.0]);
        let long: Vec<_> = [50.0, 50.0, 53.0].into_iter().chain([53.0; 28]).collect();
        assert_eq!(
            move_weights(&long)[..4].iter().copied().map(rounded).collect::<Vec<_>>(),
            ["1.41", "1.41", "1.41", "0.50"]
        );
        let moves =
            [WeightedMove { accuracy: 100.0, weight: 1.0 }, WeightedMove { accuracy: 50.0, weight: 3.0 }];
        assert_eq!(game_accuracy(&moves).map(rounded).unwrap(), "64.58");
    }
}
