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

/// An only move continues a run if its side was praised within so many moves.
const RUN_MOVES: usize = 4;

/// One ply of the main line. The first is the start, and has no move.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Judgement {
    pub(crate) id: SnapshotId,
    pub(crate) score: Option<Score>,
    /// Whether the score is one that the game had, from a deeper search than the findings.
    pub(crate) is_deeper: bool,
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
        let deeper = deeper.filter(|stamp| stamp.reaches(ply));
        let kept_score = found(ply).and_then(|found| deeper_score(game, id, found, deeper));
        let score = kept_score.or(found(ply).and_then(Analysis::score));
        let mut this = Judgement { id, score, is_deeper: kept_score.is_some(), ..Judgement::default() };
        if let Some(previous) = plies.last() {
            let before = found(ply - 1);
            let are_both_deeper = previous.is_deeper && this.is_deeper;
            this.best = before.and_then(Analysis::best);
            let was_judged_better =
                deeper.is_some() || (is_from_tables(game, previous.id) && is_from_tables(game, id));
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
                    let earlier = ply.checked_sub(2).filter(|&earlier| plies[earlier].is_deeper);
                    let earlier =
                        earlier.and_then(|earlier| Some(rescored(found(earlier)?, plies[earlier].score)));
                    this.judge_move(
                        game,
                        earlier.as_ref(),
                        &rescored(before, previous.score),
                        &rescored(after, this.score),
                    );
                } else {
                    this.judge_move(game, ply.checked_sub(2).and_then(found), before, after);
                }
                if lets_off(&plies, &this, game) {
                    this.note_unpunished(game, previous.id);
                }
            }
        }
        plies.push(this);
    }
    praise_only_the_first(&mut plies);
    plies
}

/// The moves that follow a good move carry out its idea, such as a mate or keeping the opposition.
fn praise_only_the_first(plies: &mut [Judgement]) {
    let moments = Vec::from_iter(plies.iter().map(|judged| judged.explanation.as_ref()?.moment));
    let is_praised = |ply: usize| moments[ply].is_some_and(|moment| moment != Moment::Unpunished);
    for ply in (1..plies.len()).filter(|&ply| matches!(moments[ply], Some(Moment::OnlyMove | Moment::Tactic)))
    {
        // The opponent's mistake gives a new chance, unless it only takes what has just been offered.
        let run = if plies[ply - 1].verdict >= Some(Verdict::Mistake) { 1 } else { RUN_MOVES };
        if (1..=run).any(|back| ply.checked_sub(2 * back).is_some_and(is_praised)) {
            plies[ply].explanation = None;
        }
    }
}

/// Whether an earlier review took this position's evaluation from the endgame tables.
fn is_from_tables(game: &Game, id: SnapshotId) -> bool {
    evaluation_depth(game[id].notes()) == Some(EXACT_DEPTH)
}

/// The score that the game has already, if it is known to be deeper than what was found.
fn deeper_score(game: &Game, id: SnapshotId, found: &Analysis, review: Option<GameStamp>) -> Option<Score> {
    if is_exact(found) {
        return None;
    }
    let notes = game[id].notes();
    let is_over = found.best().is_none();
    if !is_over && notes.eval().is_some() && evaluation_depth(notes).is_some_and(|depth| depth > found.depth)
    {
        return notes.eval();
    }
    let review = review?;
    if id == SnapshotId::ROOT { Some(review.score) } else { notes.eval() }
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

/// Whether a move gives back most of an advantage that a mistake or blunder has just given.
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
        && given_back >= given * 0.75
}

impl Judgement {
    /// Empty unless the move is an error.
    pub(crate) fn motifs(&self, game: &Game) -> ErrorMotifs {
        match &self.explanation {
            Some(explanation) if self.verdict.is_some() => explanation.error_motifs(game, self.id),
            _ => ErrorMotifs::default(),
        }
    }

    fn judge_move(&mut self, game: &Game, earlier: Option<&Analysis>, before: &Analysis, after: &Analysis) {
        if let Some(attempt) = Attempt::in_game(game, self.id, before, after) {
            let attempt = Attempt { earlier, ..attempt };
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
