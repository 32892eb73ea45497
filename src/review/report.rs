//! The figures of a reviewed game.

use std::fmt;

use serde::Serialize;
use shakmaty::Color;

use super::{
    Verdict,
    explain::winner_anyway,
    formulas::{WeightedMove, game_accuracy, move_accuracy, move_weights, points_lost, win_percent},
    judge::Judgement,
    saved::{GameStamp, MoveStamp, saved_explanation},
};
use crate::{
    game::{Game, Score, SnapshotId},
    rules::{Play, Position},
};

/// The same better move within so many half-moves is the same idea.
const EPISODE_PLIES: usize = 12;

/// What lichess takes the standard start to be worth.
const START: Score = Score::Centipawns(15);

/// One player's figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Side {
    pub(crate) accuracy: Option<f64>,
    /// The average loss in centipawns.
    pub(crate) acpl: Option<i64>,
    pub(crate) inaccuracies: usize,
    pub(crate) mistakes: usize,
    pub(crate) blunders: usize,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { accuracy: Some(accuracy), acpl: Some(acpl), inaccuracies, mistakes, blunders } = *self
        else {
            return write!(f, "no moves");
        };
        write!(f, "accuracy {accuracy:.1}%, average loss {acpl}, ")?;
        write!(f, "inaccuracies {inaccuracies}, mistakes {mistakes}, blunders {blunders}")
    }
}

/// One ply of the main line. The first is the start, and has no move.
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
    pub(crate) fn of_judgements(judgements: &[Judgement]) -> Self {
        let judged =
            |&Judgement { id, score, best, verdict, .. }: &Judgement| Judged { id, score, best, verdict };
        Self { plies: judgements.iter().map(judged).collect() }
    }

    /// From the evaluations in the game's comments, whoever put them there.
    pub(crate) fn of_notes(game: &Game) -> Self {
        let review = GameStamp::read(game);
        let mut score_before = score_of_start(game, review);
        let mut plies = Vec::with_capacity(game.id_bound());
        plies.push(Judged { id: SnapshotId::ROOT, score: score_before, best: None, verdict: None });
        for (ply, id) in game.main_line().enumerate().skip(1) {
            if review.is_none() && !game.has_notes(id) && game.after(id).is_some() {
                plies.push(Judged { id, score: None, best: None, verdict: None });
                score_before = None;
                continue;
            }
            let played = game[id].played();
            let (score, stamp) = (noted_score(game, id), MoveStamp::read(game, id));
            let best = match stamp {
                Some(stamp) => Some(stamp.best),
                // A review stamps its errors, so a move that it reached and did not stamp was none.
                None if review.is_some_and(|review| review.reaches(ply)) => played,
                None => None,
            };
            let mut verdict = stamp.and_then(|stamp| stamp.verdict);
            if let (None, Some(before), Some(after)) = (verdict, score_before, score)
                && played != best
                && played != Some(Play::Null)
            {
                verdict = Verdict::of(before, after, !game[id].position.turn());
            }
            plies.push(Judged { id, score, best, verdict });
            score_before = score;
        }
        Self { plies }
    }

    fn moves(&self) -> &[Judged] {
        self.plies.get(1..).unwrap_or_default()
    }

    /// Whether `other` is another error of the same side, in place of which the same move was best.
    pub(super) fn misses_the_same(&self, ply: usize, other: usize) -> bool {
        let best = self.plies[ply].best;
        let is_alike = |judged: &Judged| judged.verdict.is_some() && best.is_some() && judged.best == best;
        other != ply && other % 2 == ply % 2 && self.plies.get(other).is_some_and(is_alike)
    }

    /// The plies of the other errors nearby that missed the same move as the one at `ply`. An error that gives
    /// something away in its own way has a lesson of its own, whatever was best.
    pub(crate) fn same_misses(&self, game: &Game, ply: usize) -> Vec<usize> {
        let has_same_lesson = |other: usize| {
            let ids = [ply, other].map(|ply| self.plies[ply].id);
            let [own, others] = ids.map(|id| saved_explanation(game, id).unwrap_or_default());
            own.refutation.first() == others.refutation.first()
                || !own.gives_something_away(game, ids[0]) && !others.gives_something_away(game, ids[1])
        };
        let nearby = ply.saturating_sub(EPISODE_PLIES)..=ply + EPISODE_PLIES;
        nearby.filter(|&other| self.misses_the_same(ply, other) && has_same_lesson(other)).collect()
    }

    /// Whether the game is decided both before and after the move at `ply`, which lets no mate go.
    pub(crate) fn is_in_decided_game(&self, ply: usize) -> bool {
        let scores = [ply.saturating_sub(1), ply].map(|ply| self.plies[ply].score);
        let [Some(before), Some(after)] = scores else { return false };
        winner_anyway(before, after).is_some() && before.mate().is_none()
    }

    pub(crate) fn has_scores(&self) -> bool {
        self.moves().iter().any(|judged| judged.score.is_some())
    }

    /// How much of the game has scores, in words, unless all of it has.
    pub(crate) fn shortfall(&self) -> Option<String> {
        let all = self.moves().len();
        let scored = self.moves().iter().filter(|judged| judged.score.is_some()).count();
        (scored < all).then(|| format!("{scored} of {all} half-moves"))
    }

    /// White's Win% at each ply. A ply without a score repeats the one before it.
    fn whites_chances(&self) -> Vec<f64> {
        let mut chances = Vec::new();
        let mut latest = 50.0;
        for judged in &self.plies {
            if let Some(score) = judged.score {
                latest = win_percent(score, Color::White);
            }
            chances.push(latest);
        }
        chances
    }

    /// A player's figures, over the moves that have a score before and after.
    pub(crate) fn side(&self, game: &Game, color: Color) -> Side {
        let mut side = Side::default();
        let mut moves = Vec::new();
        let mut centipawns_lost = 0;
        let weights = move_weights(&self.whites_chances());
        for ((previous, judged), weight) in self.plies.iter().zip(self.moves()).zip(weights) {
            let (Some(before), Some(after)) = (previous.score, judged.score) else { continue };
            if game[previous.id].position.turn() != color {
                continue;
            }
            moves.push(WeightedMove { accuracy: move_accuracy(points_lost(before, after, color)), weight });
            centipawns_lost += i64::from((before.clamped(color) - after.clamped(color)).max(0));
            match judged.verdict {
                Some(Verdict::Inaccuracy) => side.inaccuracies += 1,
                Some(Verdict::Mistake) => side.mistakes += 1,
                Some(Verdict::Blunder) => side.blunders += 1,
                None => {}
            }
        }
        if let Some(accuracy) = game_accuracy(&moves) {
            side.accuracy = Some((accuracy * 10.0).round() / 10.0);
            side.acpl = Some((centipawns_lost as f64 / moves.len() as f64).round() as i64);
        }
        side
    }
}

fn score_of_start(game: &Game, review: Option<GameStamp>) -> Option<Score> {
    let usual = (*game.start() == Position::default()).then_some(START);
    review.map(|review| review.score).or(game[SnapshotId::ROOT].notes().eval()).or(usual)
}

/// A move's evaluation. Sites leave it out after a mate, so there the board gives it.
fn noted_score(game: &Game, id: SnapshotId) -> Option<Score> {
    let score = game[id].notes().eval();
    let follows_a_score = || game[id].parent().is_some_and(|parent| game[parent].notes().eval().is_some());
    if game[id].next().is_none()
        && (score.is_some() || follows_a_score())
        && let Some(ending) = game[id].position.ending()
    {
        return Some(Score::of_outcome(ending.outcome));
    }
    score
}
