//! lichess's formulas, so that our figures mean what players know them to mean.

use shakmaty::Color;

use crate::game::Score;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub(crate) const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    pub(crate) fn name(self) -> &'static str {
        ["Inaccuracy", "Mistake", "Blunder"][self as usize]
    }

    pub(crate) fn nag(self) -> u8 {
        [6, 2, 4][self as usize]
    }

    /// The verdict on a move that was not the engine's first choice.
    pub(crate) fn of(before: Score, after: Score, mover: Color) -> Option<Self> {
        let own = |cp: i32| mover.fold_wb(cp, cp.saturating_neg());
        let by_comfort = |cp: i32| match cp {
            1000.. => Self::Inaccuracy,
            701.. => Self::Mistake,
            _ => Self::Blunder,
        };
        match (before, after) {
            (Score::Centipawns(before), Score::Centipawns(after)) => {
                let fall = unclamped_win_percent(own(before)) - unclamped_win_percent(own(after));
                Self::ALL.into_iter().rev().find(|&verdict| fall >= 5.0 * (verdict as u8 + 1) as f64)
            }
            (Score::Centipawns(cp), Score::Mate { winner, .. }) => {
                (winner != mover).then(|| by_comfort(own(cp).saturating_neg()))
            }
            (Score::Mate { winner, .. }, Score::Centipawns(cp)) => {
                (winner == mover).then(|| by_comfort(own(cp)))
            }
            (Score::Mate { winner: had, .. }, Score::Mate { winner, .. }) => {
                (had == mover && winner != mover).then_some(Self::Blunder)
            }
        }
    }
}

fn unclamped_win_percent(cp: i32) -> f64 {
    100.0 / (1.0 + (-0.003_682_08 * f64::from(cp)).exp())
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
    after == Score::Mate { winner: mover, moves: 0 } || points_lost(before, after, mover) < 4.0
}

pub(super) fn move_accuracy(points_lost: f64) -> f64 {
    if points_lost <= 0.0 {
        100.0
    } else {
        (103.166_81 * (-0.043_544_15 * points_lost).exp() - 2.166_925).clamp(0.0, 100.0)
    }
}

/// How much each move counts: more where the game swings. `wins` is White's Win% at each ply.
pub(super) fn move_weights(wins: &[f64]) -> Vec<f64> {
    let window = (wins.len().saturating_sub(1) / 10).clamp(2, 8).min(wins.len());
    let spread = |values: &[f64]| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / values.len() as f64).sqrt()
    };
    let ends = (2..=wins.len()).map(|end| end.max(window));
    ends.map(|end| spread(&wins[end - window..end]).clamp(0.5, 12.0)).collect()
}

/// A player's accuracy, from each move's accuracy and weight.
pub(super) fn game_accuracy(moves: &[(f64, f64)]) -> Option<f64> {
    let total = |term: fn(&(f64, f64)) -> f64| moves.iter().map(term).sum::<f64>();
    let weighted = total(|(accuracy, weight)| accuracy * weight) / total(|(_, weight)| *weight);
    let harmonic = moves.len() as f64 / total(|(accuracy, _)| 1.0 / accuracy.max(1.0));
    (!moves.is_empty()).then_some((weighted + harmonic) / 2.0)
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
        assert_eq!(game_accuracy(&[(100.0, 1.0), (50.0, 3.0)]).map(rounded).unwrap(), "64.58");
    }
}
