//! Turns an engine's findings into a score, a verdict and a reason for each move of a game.

use super::{
    Report, Verdict,
    explain::{Attempt, ErrorMotifs, Explanation, Moment, Standing},
    formulas::points_lost,
    saved::{GameStamp, evaluation_depth, saved_explanation},
};
use crate::{
    engine::{Analysis, EXACT_DEPTH, is_exact},
    game::{Game, Score, SnapshotId},
    rules::{Play, Style},
};

/// By how much an earlier review must be deeper to be kept. Two runs of the same search over
/// different parts of a game differ by less.
const CLEARLY_DEEPER: u32 = 2;

/// Where a score comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Findings,
    /// An `[%eval]` that gives a greater depth than the findings have.
    DeeperEvaluation,
    DeeperReview,
}

/// One ply of the main line. The first is the start, and has no move.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Judgement {
    pub(crate) id: SnapshotId,
    pub(crate) score: Option<Score>,
    pub(crate) origin: Origin,
    /// The engine's choice in place of the move that led here.
    pub(crate) best: Option<Play>,
    pub(crate) verdict: Option<Verdict>,
    pub(crate) explanation: Option<Explanation>,
    /// Whether the move was judged by an earlier, deeper review, whose notes stay as they are.
    pub(crate) is_kept: bool,
}

/// The median depth of the engine's searches.
pub(super) fn typical_depth(findings: &[Option<Analysis>]) -> Option<u32> {
    let searched = findings.iter().flatten().filter(|found| found.depth > 0 && !is_exact(found));
    let mut depths: Vec<u32> = searched.map(|found| found.depth).collect();
    depths.sort_unstable();
    depths.get(depths.len() / 2).copied()
}

/// The stamp of the game's earlier review, if that was deeper than these findings.
pub(super) fn deeper_review(game: &Game, findings: &[Option<Analysis>]) -> Option<GameStamp> {
    let stamp = GameStamp::read(game)?;
    (stamp.depth? >= typical_depth(findings)?.saturating_add(CLEARLY_DEEPER)).then_some(stamp)
}

/// A judgement for every ply of the main line. Those without findings have no score.
pub(crate) fn judge(game: &Game, findings: &[Option<Analysis>]) -> Vec<Judgement> {
    let found = |ply: usize| findings.get(ply).and_then(Option::as_ref);
    let deeper = deeper_review(game, findings);
    let earlier = Report::of_notes(game);
    let mut plies: Vec<Judgement> = Vec::new();
    for (ply, id) in game.main_line().enumerate() {
        let mut this = scored(game, id, found(ply), deeper.filter(|stamp| stamp.reaches(ply)));
        if let Some(previous) = plies.last() {
            let before = found(ply - 1);
            let are_both_deeper = previous.origin != Origin::Findings && this.origin != Origin::Findings;
            this.best = before.and_then(Analysis::best);
            let was_judged_better = deeper.is_some_and(|stamp| stamp.reaches(ply))
                || (is_from_tables(game, previous.id) && is_from_tables(game, id));
            if are_both_deeper && was_judged_better {
                this.is_kept = true;
                this.verdict = earlier.plies[ply].verdict;
                this.explanation = saved_explanation(game, id);
                if this.verdict.is_some() {
                    this.best = earlier.plies[ply].best;
                }
            } else if let (Some(before), Some(after)) = (before, found(ply)) {
                // Engines differ in their scales, so a move is judged by two scores of one kind.
                if are_both_deeper {
                    this.judge_move(game, &rescored(before, previous.score), &rescored(after, this.score));
                } else {
                    this.judge_move(game, before, after);
                }
                if lets_off(&plies, &this, game) {
                    this.note_unpunished(game, previous.id);
                }
            }
        }
        plies.push(this);
    }
    plies
}

/// Whether an earlier review took this position's evaluation from the endgame tables.
fn is_from_tables(game: &Game, id: SnapshotId) -> bool {
    evaluation_depth(game[id].notes()) == Some(EXACT_DEPTH)
}

/// The findings' score, unless the game has one that is known to be deeper.
fn scored(game: &Game, id: SnapshotId, found: Option<&Analysis>, deeper: Option<GameStamp>) -> Judgement {
    let mut judgement = Judgement {
        id,
        score: found.and_then(Analysis::score),
        origin: Origin::Findings,
        best: None,
        verdict: None,
        explanation: None,
        is_kept: false,
    };
    let Some(found) = found.filter(|found| !is_exact(found)) else { return judgement };
    let notes = game[id].notes();
    let is_start = id == SnapshotId::ROOT;
    let reviewed_score = if is_start { deeper.map(|stamp| stamp.score) } else { notes.eval() };
    let is_over = found.best().is_none();
    if !is_over && notes.eval().is_some() && evaluation_depth(notes).is_some_and(|depth| depth > found.depth)
    {
        judgement.score = notes.eval();
        judgement.origin = Origin::DeeperEvaluation;
    } else if deeper.is_some() && reviewed_score.is_some() {
        judgement.score = reviewed_score;
        judgement.origin = Origin::DeeperReview;
    }
    judgement
}

/// The best line of an analysis, with another score.
fn rescored(analysis: &Analysis, score: Option<Score>) -> Analysis {
    let mut analysis = analysis.clone();
    analysis.lines.truncate(1);
    if let (Some(best), Some(score)) = (analysis.lines.first_mut(), score) {
        best.score = score;
    }
    analysis
}

/// Whether a move gives back at least half of an advantage that a mistake or blunder has just given.
fn lets_off(earlier: &[Judgement], this: &Judgement, game: &Game) -> bool {
    let [.., start, error] = earlier else { return false };
    let (Some(at_start), Some(after_error), Some(now)) = (start.score, error.score, this.score) else {
        return false;
    };
    let mover = game[error.id].position.turn();
    let given = points_lost(at_start, after_error, !mover);
    let given_back = points_lost(after_error, now, mover);
    error.verdict >= Some(Verdict::Mistake)
        && this.verdict.is_some()
        && Standing::of(after_error, mover) >= Standing::Better
        // Where the game was decided before the error, there was nothing to let off.
        && given >= Verdict::Inaccuracy.threshold()
        && given_back >= given / 2.0
}

impl Judgement {
    /// Empty unless the move is an error.
    pub(crate) fn motifs(&self, game: &Game) -> ErrorMotifs {
        match &self.explanation {
            Some(explanation) if self.verdict.is_some() => explanation.error_motifs(game, self.id),
            _ => ErrorMotifs::default(),
        }
    }

    fn judge_move(&mut self, game: &Game, before: &Analysis, after: &Analysis) {
        if let Some(attempt) = Attempt::in_game(game, self.id, before, after) {
            self.verdict = attempt.verdict();
            self.explanation = attempt.explain();
        }
    }

    fn note_unpunished(&mut self, game: &Game, error: SnapshotId) {
        if let Some(explanation) = &mut self.explanation {
            explanation.sentence += &format!(" So {} goes unpunished.", game.label(error, Style::default()));
            explanation.moment = Some(Moment::Unpunished);
        }
    }
}
