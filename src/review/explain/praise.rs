//! The good moves that are worth a word: a sound sacrifice, and the only move.

use shakmaty::Position as _;

use super::{
    Attempt, Explanation, Lines, Moment, PlayedMove, QUIET_LINE_PLIES, mates,
    payoff::rests,
    standing::Standing,
    trade::Trade,
    words::{plays_of, role_name, spell},
};
use crate::{
    engine::{TableResult, is_exact},
    game::{Brush, Mark},
    review::{
        formulas::points_lost,
        motif::{Motif, safety::is_badly_placed},
    },
};

/// The points of Win% by which an only move leads the next best: the next best would be a blunder.
pub(in crate::review) const ONLY_MOVE_LEAD: f64 = 15.0;
/// The points of Win% that a sacrifice may cost and still be called sound.
const SOUND_WITHIN: f64 = 2.0;
/// With more centipawns than this, nearly any sacrifice wins.
const OVERWHELMING: i32 = 600;

pub(super) fn praise(attempt: &Attempt) -> Option<Explanation> {
    let mut explanation = sacrifice(attempt).or_else(|| only_move(attempt))?;
    explanation.marks.extend(Mark::of_play(attempt.tried.play, Brush::Green));
    Some(explanation)
}

/// The moved piece is taken in the best line, and the material does not come back at once.
fn sacrifice(attempt: &Attempt) -> Option<Explanation> {
    let Lines { tried, refutation: line, .. } = Lines::of(attempt)?;
    let mover = attempt.mover();
    let before = attempt.before.score()?;
    let after = attempt.after.score()?;
    let is_offered = tried.gain() <= -2 && !tried.before.is_check();
    let is_sound =
        Standing::of(after, mover) >= Standing::Level && points_lost(before, after, mover) < SOUND_WITHIN;
    if !is_offered || !is_sound || !line.moves.first()?.captures_on(tried.to()) {
        return None;
    }
    let (sentence, line) = if mates(Some(after), mover) && line.end().is_checkmate() {
        let piece = role_name(tried.played.role());
        (format!("A sound sacrifice of the {piece}, which mates: {}.", spell(&line, .., attempt.style)), line)
    } else {
        let baseline = tried.before.board();
        let rest = *rests(&line, baseline).first()?;
        if rest.gain < 2 || after.clamped(mover) > OVERWHELMING || line.moves.len() <= rest.plies {
            return None;
        }
        let line = line.cut(rest.plies);
        let given = Trade::between(baseline, line.end().board(), !mover).in_words();
        let moves = spell(&line, .., attempt.style);
        (format!("A sound sacrifice of {given}: after {moves} the score is {after}."), line)
    };
    Some(Explanation {
        sentence,
        motifs: vec![Motif::Sacrifice],
        refutation: plays_of(&line),
        moment: Some(Moment::Sacrifice),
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
        let kept = Standing::of(best.score, mover);
        let is_far_ahead = points_lost(best.score, second.score, mover) >= ONLY_MOVE_LEAD;
        let achievement = match kept {
            _ if !is_far_ahead || Standing::of(second.score, mover) >= kept => return None,
            Standing::Worse => "avoids a losing position",
            _ => kept.achievement(),
        };
        let next_best = attempt.tried.position.spell_numbered(*second.plays.first()?, attempt.style);
        (achievement, Some(format!("The next best, {next_best}, scores {}.", second.score)))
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
