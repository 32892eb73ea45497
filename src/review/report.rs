//! The figures of a reviewed game.

use serde::Serialize;
use shakmaty::Color;

use super::{
    Verdict, annotate,
    formulas::{game_accuracy, move_accuracy, move_weights, points_lost, win_percent},
};
use crate::{
    engine::Analysis,
    game::{Game, Score, SnapshotId},
    rules::{Play, Position},
};

/// What lichess takes the standard start to be worth.
const START: Score = Score::Centipawns(15);

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Side {
    pub(crate) accuracy: Option<f64>,
    pub(crate) acpl: Option<i64>,
    pub(crate) inaccuracies: usize,
    pub(crate) mistakes: usize,
    pub(crate) blunders: usize,
}

impl std::fmt::Display for Side {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { accuracy, acpl, inaccuracies, mistakes, blunders } = *self;
        let Some((accuracy, acpl)) = accuracy.zip(acpl) else { return write!(f, "no moves") };
        write!(
            f,
            "accuracy {accuracy:.1}%, average loss {acpl}, inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}"
        )
    }
}

/// One ply of the main line; the first is the start, and has no move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Judged {
    pub(crate) id: SnapshotId,
    pub(crate) score: Option<Score>,
    /// The engine's choice in place of the move that led here.
    pub(crate) best: Option<Play>,
    pub(crate) verdict: Option<Verdict>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Report {
    pub(crate) plies: Vec<Judged>,
}

impl Report {
    pub(crate) fn of_findings(game: &Game, findings: &[Option<Analysis>]) -> Self {
        let found = |ply: usize| findings.get(ply)?.as_ref();
        Self::new(game, |ply, _| {
            (found(ply).and_then(|it| it.score()), ply.checked_sub(1).and_then(|ply| found(ply)?.best()))
        })
    }

    /// From the evaluations in the game's comments, whoever put them there.
    pub(crate) fn of_notes(game: &Game) -> Self {
        let (reviewed_start, reached) = annotate::earlier_review(game).unzip();
        Self::new(game, |ply, id| {
            let Some((parent, play)) = game[id].origin else {
                let usual = Some(START).filter(|_| *game.start() == Position::default());
                return (reviewed_start.or(game[id].notes().eval()).or(usual), None);
            };
            // Our review marks its errors, so an unmarked move that it reached was none.
            let best = annotate::better_move(game, id).or((Some(ply) <= reached).then_some(play));
            let score = game[id].notes().eval();
            let is_last = game[id].children().is_empty() && score.or(game[parent].notes().eval()).is_some();
            let on_board = is_last.then(|| game[id].position.ending()).flatten();
            (on_board.map(|ending| Score::of_outcome(ending.outcome)).or(score), best)
        })
    }

    fn new(game: &Game, known: impl Fn(usize, SnapshotId) -> (Option<Score>, Option<Play>)) -> Self {
        let mut before = None;
        let plies = game.main_line().enumerate().map(|(ply, id)| {
            let (score, best) = known(ply, id);
            let is_judged = game[id].played().is_some_and(|play| play != Play::Null && Some(play) != best);
            let scores = std::mem::replace(&mut before, score).zip(score).filter(|_| is_judged);
            let verdict =
                scores.and_then(|(before, after)| Verdict::of(before, after, !game[id].position.turn()));
            Judged { id, score, best, verdict }
        });
        Self { plies: plies.collect() }
    }

    pub(crate) fn has_scores(&self) -> bool {
        self.plies.iter().skip(1).any(|ply| ply.score.is_some())
    }

    /// How much of the game has scores, in words, unless all of it has.
    pub(crate) fn shortfall(&self) -> Option<String> {
        let (scored, all) = (
            self.plies.iter().skip(1).filter(|ply| ply.score.is_some()).count(),
            self.plies.len().saturating_sub(1),
        );
        (scored < all).then(|| format!("{scored} of {all} half-moves"))
    }

    /// A player's figures, over the moves that have a score before and after.
    pub(crate) fn side(&self, game: &Game, color: Color) -> Side {
        let wins = self.plies.iter().scan(50.0, |last, ply| {
            *last = ply.score.map_or(*last, |score| win_percent(score, Color::White));
            Some(*last)
        });
        let weights = move_weights(&wins.collect::<Vec<_>>());
        let own =
            self.plies.windows(2).zip(weights).filter(|(pair, _)| game[pair[0].id].position.turn() == color);
        let scored: Vec<_> = own
            .filter_map(|(pair, weight)| Some((pair[0].score?, pair[1].score?, pair[1].verdict, weight)))
            .collect();
        let accuracies: Vec<_> = scored
            .iter()
            .map(|&(before, after, _, weight)| (move_accuracy(points_lost(before, after, color)), weight))
            .collect();
        let lost: i64 = scored
            .iter()
            .map(|(before, after, ..)| i64::from((before.clamped(color) - after.clamped(color)).max(0)))
            .sum();
        let [inaccuracies, mistakes, blunders] =
            Verdict::ALL.map(|verdict| scored.iter().filter(|ply| ply.2 == Some(verdict)).count());
        Side {
            accuracy: game_accuracy(&accuracies).map(|accuracy| (accuracy * 10.0).round() / 10.0),
            acpl: (!scored.is_empty()).then(|| (lost as f64 / scored.len() as f64).round() as i64),
            inaccuracies,
            mistakes,
            blunders,
        }
    }
}
