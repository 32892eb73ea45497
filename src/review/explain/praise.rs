//! The good moves that are worth a word: a sound sacrifice, the only move, and a tactic that punishes an error.

use shakmaty::Position as _;

use super::{
    Attempt, Cause, Explanation, Lines, Moment, PlayedMove, QUIET_LINE_PLIES,
    claim::about_threat,
    sacrifice::sacrifice,
    standing::Standing,
    tactic::{highlight, is_a_means},
    words::plays_of,
};
use crate::{
    engine::{TableResult, is_exact},
    game::{Brush, Mark},
    review::{Verdict, formulas::points_lost, motif::safety::is_badly_placed},
};

/// The points of Win% by which an only move leads the next best: the next best would be a blunder.
pub(in crate::review) const ONLY_MOVE_LEAD: f64 = 15.0;

pub(super) fn praise(attempt: &Attempt) -> Option<Explanation> {
    let mut explanation =
        sacrifice(attempt).or_else(|| only_move(attempt)).or_else(|| punishment(attempt))?;
    explanation.marks.extend(Mark::of_play(attempt.tried.play, Brush::Green));
    Some(explanation)
}

/// The opponent has made a mistake, and the move starts the mate or the tactic that wins more than a pawn by it.
fn punishment(attempt: &Attempt) -> Option<Explanation> {
    let score = attempt.before.score()?;
    let given = points_lost(attempt.earlier?.score()?, score, !attempt.mover());
    if !attempt.is_blameless() || given < Verdict::Mistake.threshold() {
        return None;
    }
    let Lines { tried, better, .. } = Lines::of(attempt)?;
    let claim =
        about_threat(&better, Some(score)).filter(|claim| claim.points() > 1 && !claim.only_wins_back())?;
    let line = claim.line_of_loss()?.clone();
    let is_a_tactic = claim.cause() == Cause::Mate
        || highlight(&line.up_to_our_last_move())
            .is_some_and(|found| found.ply == 0 && is_a_means(found.motif));
    // Anybody takes a piece that hangs, whatever else that does.
    (is_a_tactic && line.moves.len() > 1 && tried.gain() <= 1).then(|| Explanation {
        sentence: format!("Well spotted. {}", claim.into_achieved().sentence("It", attempt.style)),
        refutation: plays_of(&line).split_off(1),
        moment: Some(Moment::Tactic),
        ..Explanation::default()
    })
}

/// Whether finding a move deserves no praise: it takes what can be taken, flees or answers a check.
pub(in crate::review) fn is_obvious(tried: PlayedMove, previous: Option<PlayedMove>) -> bool {
    let Some(half) = tried.in_chess() else { return true };
    let takes_back =
        previous.and_then(PlayedMove::in_chess).is_some_and(|theirs| half.captures_on(theirs.to()));
    let is_plain_gain = half.played.is_capture() && half.gain() >= 0;
    let flees = is_badly_placed(half.before.board(), half.from());
    takes_back
        || flees
        || is_plain_gain
        || half.played.is_promotion()
        || half.before.is_check()
        || half.after.is_checkmate()
}

fn only_move(attempt: &Attempt) -> Option<Explanation> {
    let [best, second, ..] = &attempt.before.lines[..] else { return None };
    if attempt.before.best() != Some(attempt.tried.play) || is_obvious(attempt.tried, attempt.previous) {
        return None;
    }
    let mover = attempt.mover();
    let (achievement, otherwise) = if is_exact(attempt.before) {
        let result = |score| TableResult::of_score(score, mover).under_fifty_move_rule();
        match result(best.score) {
            kept if kept == result(second.score) => return None,
            TableResult::Win => ("wins", None),
            _ => ("holds the draw", None),
        }
    } else {
        let [kept, otherwise] = [best.score, second.score].map(|score| Standing::of(score, mover));
        let is_far_ahead = points_lost(best.score, second.score, mover) >= ONLY_MOVE_LEAD;
        let achievement = match kept {
            _ if !is_far_ahead || otherwise >= kept => return None,
            Standing::Worse => "avoids a losing position",
            _ => kept.achievement(),
        };
        let next_best = attempt.tried.position.spell_numbered(*second.plays.first()?, attempt.style);
        let outcome = match otherwise {
            Standing::Better => "only part of the advantage is left".into(),
            _ => otherwise.in_words(mover),
        };
        (achievement, Some(format!("After the next best, {next_best}, {outcome}.")))
    };
    let sentences =
        [Some(format!("The only move that {achievement}.")), attempt.explain_best("It"), otherwise];
    Some(Explanation {
        sentence: Vec::from_iter(sentences.into_iter().flatten()).join(" "),
        refutation: attempt.after.first_plays(QUIET_LINE_PLIES).to_vec(),
        // What is worth playing out is how the next best move fails.
        missed: Vec::from_iter(second.plays.iter().copied().take(QUIET_LINE_PLIES)),
        moment: Some(Moment::OnlyMove),
        ..Explanation::default()
    })
}
