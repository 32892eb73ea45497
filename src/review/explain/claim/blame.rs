//! Decides which claims are an error's fault: only what the better move would have changed.

use shakmaty::{Position as _, Role};

use super::{Claim, Framing, Prize};
use crate::review::{
    explain::{
        Attempt, Lines,
        board::winnable,
        case::Case,
        mates,
        payoff::{COMPARED_PLIES, gain_near, with_exchange_ended},
        standing::centipawns_lost,
        tactic::is_taken,
    },
    motif::{
        Combination, HalfMove,
        safety::{cheapest_capture, material_gain, value},
    },
};

/// In centipawns.
const FALL_BEYOND_DOUBT: i32 = 400;
const FULL_FALL_FOR_A_POINT: i32 = 60;
/// In centipawns. Whoever is this far behind is mated after any move, if the engine looks long enough.
const HOPELESS: i32 = 1000;
/// A bare rook's worth, with which a mate is only a matter of time.
const LOST_IN_THE_END: i32 = 400;
/// In half-moves. A longer mate is the end of a lost game, and no oversight.
const LONGEST_SUDDEN_MATE: usize = 19;
/// A piece that falls within so many half-moves is simply dropped.
const DROPPED_PLIES: usize = 3;

/// What an error allows and misses: at most two claims. The loss comes first, unless a mate was missed.
pub(in crate::review::explain) fn about_error(
    attempt: &Attempt,
    lines: &Lines,
    case: Option<&Case>,
) -> Vec<Claim> {
    // In a decided game, only a loss of more than a pawn that comes at once is worth a word.
    let is_plain = |claim: &Claim| match claim.prize {
        Prize::Mate => true,
        Prize::NewPiece { .. } => false,
        Prize::Material(_) => {
            let is_quick = claim.line.moves[0].played.is_capture() || claim.line.moves.len() <= DROPPED_PLIES;
            is_quick && claim.points() > 1
        }
    };
    let allowed =
        allowed(attempt, lines, case).filter(|claim| attempt.winner_anyway().is_none() || is_plain(claim));
    // Whoever stays on top has missed nothing that takes long to win.
    let is_on_top = attempt.winner_anyway() == Some(attempt.mover());
    let is_felt = |claim: &Claim| {
        centipawns_lost(attempt)
            .is_none_or(|fall| fall >= FULL_FALL_FOR_A_POINT * claim.points().min(value(Role::Rook)))
    };
    let missed = missed(attempt, lines)
        .filter(|claim| !is_on_top || claim.prize == Prize::Mate || claim.is_short() && is_felt(claim));
    let mut claims = match (allowed, missed) {
        (Some(allowed), Some(missed)) if missed.prize == Prize::Mate && allowed.prize != Prize::Mate => {
            vec![missed, allowed]
        }
        (Some(allowed), Some(missed))
            if allowed.prize != Prize::Mate
                && allowed.idea(attempt.style).is_none()
                && !allowed.is_short() =>
        {
            vec![missed]
        }
        (Some(allowed), Some(missed)) if allowed.prize != Prize::Mate => vec![allowed, missed],
        (allowed, missed) => Vec::from_iter(allowed.or(missed)),
    };
    if claims
        .get(1)
        .is_some_and(|second| second.points() < 2 || !second.is_short() && second.prize != Prize::Mate)
    {
        claims.pop();
    }
    claims.retain(|claim| case.is_none_or(|case| claim.is_the_matter(case)));
    claims
}

fn allowed(attempt: &Attempt, lines: &Lines, case: Option<&Case>) -> Option<Claim> {
    let is_mated = mates(attempt.after.score(), !attempt.mover());
    let Some(mate) = Claim::of_mate(&lines.refutation, Framing::Allowed).filter(|_| is_mated) else {
        return allowed_loss(attempt, lines);
    };
    let mate = allowed_mate(attempt, mate)?;
    // In a lost game, a piece that is simply dropped teaches more than how long the mate takes. One that
    // is thrown in the way only puts the mate off.
    let is_dropped = |loss: &Claim| {
        matches!(loss.prize, Prize::Material(_))
            && loss.points() > 1
            && !loss.is_one_of_many
            && loss.line.moves.len() <= DROPPED_PLIES
            && !matches!(&loss.line.moves[..], [_, offer, capture] if capture.captures_on(offer.to()))
            && case.is_none_or(|case| loss.is_the_matter(case))
    };
    let loss = (mate.is_foregone() && !mate.is_short()).then(|| allowed_loss(attempt, lines)).flatten();
    loss.filter(is_dropped).or(Some(mate))
}

fn allowed_loss(attempt: &Attempt, lines: &Lines) -> Option<Claim> {
    let (baseline, fall) = (lines.baseline(), centipawns_lost(attempt));
    let in_line = Claim::of_best_line(&lines.refutation, None, fall, baseline, Framing::Allowed);
    let claim = plainer_loss(lines, in_line.as_ref(), fall).or(in_line)?;
    if claim.is_beside_the_point(&lines.refutation, attempt.after.score(), &lines.as_found[1], baseline) {
        return None;
    }
    if !claim.accounts_for(fall) || claim.is_left_hanging_by(&lines.better, fall) {
        return None;
    }
    // What the best line loses too is not this move's fault.
    let lost_anyway = -gain_near(&lines.better, baseline, claim.line.moves.len() + 1);
    if claim.points() <= lost_anyway + i32::from(lost_anyway > 1)
        && !mates(attempt.before.score(), attempt.mover())
    {
        return None;
    }
    Some(claim)
}

/// Where the best move is mated too, sooner or later, the mate is not this move's fault.
fn allowed_mate(attempt: &Attempt, claim: Claim) -> Option<Claim> {
    let (mover, board) = (attempt.mover(), claim.line.start.board());
    let had = attempt.before.score()?.clamped(mover);
    if mates(attempt.before.score(), !mover) || had <= -HOPELESS && !claim.is_short() {
        return None;
    }
    let has_no_piece = board.by_color(mover).is_subset(board.pawns() | board.kings());
    let is_drawn_out = has_no_piece || claim.line.moves.len() > LONGEST_SUDDEN_MATE;
    let is_hopeless = had <= -HOPELESS || is_drawn_out && had <= -LOST_IN_THE_END;
    let was_lost = is_hopeless || attempt.winner_anyway().is_some() && !claim.is_short();
    let framing = if was_lost { Framing::Foregone } else { Framing::Allowed };
    Some(Claim { framing, ..claim })
}

/// Whether the side that has won something trades it for less, as an engine does to reach a won ending.
fn gives_back(line: &Combination) -> bool {
    line.moves.iter().step_by(2).skip(1).any(|ours| ours.played.is_capture() && ours.gain() < 0)
}

/// The loss of a piece to a plain capture, where a player sees that before what the engine's line claims.
fn plainer_loss(lines: &Lines, in_line: Option<&Claim>, fall: Option<i32>) -> Option<Claim> {
    let Lines { tried, refutation, .. } = lines;
    let (reply, baseline) = (refutation.moves.first()?, lines.baseline());
    let takes_another =
        reply.to() != tried.to() && reply.played.is_capture() && reply.gain() >= value(Role::Knight);
    let is_engines_way = takes_another || reply.captures_on(tried.to());
    let capture = if is_engines_way { reply.played } else { cheapest_capture(&tried.after, tried.to())? };
    if lines.findings_of(refutation).refuted_capture.is_some_and(|refuted| refuted.to() == capture.to()) {
        return None;
    }
    let mut line = refutation.cut(0);
    line.push(capture);
    let line = with_exchange_ended(&line);
    let answer = refutation.moves.get(1).filter(|answer| takes_another && answer.to() != reply.to());
    // A check may fork the dearer piece that then falls in return.
    let after_check = match &refutation.moves[..] {
        [_, check, _, capture, ..] if check.after.is_check() && capture.from() == check.to() => Some(capture),
        _ => None,
    };
    let returns = answer.into_iter().chain(after_check).filter_map(|half| half.played.capture());
    let taken_in_return = returns.map(value).max().unwrap_or(0);
    let plain = Claim::of_material(&line, baseline, Framing::Allowed)?;
    let points = plain.points();
    let is_felt = fall >= Some(100 * points.min(value(Role::Rook)));
    // Where the engine goes another way, the plain capture may leave something to be taken.
    let is_safe = (winnable(plain.line.end()) & !baseline.pawns()).is_empty();
    let is_plainer = match in_line {
        Some(claim) if is_engines_way => {
            claim.is_one_of_many && (points >= claim.points() || points >= value(Role::Knight) && is_felt)
                || points > claim.points() && gives_back(&claim.line)
        }
        Some(claim) => is_safe && (points == claim.points() || points > claim.points() && is_felt),
        None => {
            let won = gain_near(refutation, baseline, COMPARED_PLIES);
            let is_kept = fall >= Some(FALL_BEYOND_DOUBT) && won == 0 || won > 0;
            (is_engines_way || is_safe && won > 1) && is_kept && is_felt
        }
    };
    (is_plainer && points > taken_in_return.max(1)).then_some(plain)
}

fn missed(attempt: &Attempt, lines: &Lines) -> Option<Claim> {
    if mates(attempt.after.score(), attempt.mover()) {
        return None;
    }
    let baseline = lines.tried.before.board();
    let fall = centipawns_lost(attempt);
    let claim = Claim::of_best_line(&lines.better, attempt.before.score(), fall, baseline, Framing::Missed)?;
    if claim.prize == Prize::Mate {
        return Some(claim);
    }
    // An answer to a check is seldom best for a pawn that falls only later.
    if claim.points() == 1
        && !claim.line.moves.first()?.played.is_capture()
        && claim.line.moves.first()?.before.is_check()
    {
        return None;
    }
    // Nor is anything else that comes after quiet moves, with no idea at its start.
    let starts_idly = claim.idea(attempt.style).is_none_or(|(ply, _)| ply > 0) && claim.is_one_of_many;
    let takes_as_much = claim.points() == 1 && lines.tried.gain() > 0;
    if starts_idly
        || takes_as_much
        || !claim.accounts_for(fall)
        || claim.is_beside_the_point(
            &lines.better,
            attempt.before.score(),
            &lines.as_found[0],
            lines.tried.after.board(),
        )
        || claim.points() == 1
            && (!claim.is_short()
                || fall.is_some_and(|fall| fall <= 100)
                    && claim.just_lost() == 0
                    && claim.line.moves.len() == 1)
    {
        return None;
    }
    // What the move wins too, for the most part or a little later, was not missed.
    let won_anyway = -gain_near(&lines.refutation, baseline, claim.line.moves.len() + 1);
    let prize = claim.line.moves.first().filter(|_| claim.line.moves.len() == 1).map(HalfMove::to);
    let is_still_there = won_anyway > 0
        && lines.refutation.moves.get(1).is_some_and(|ours| prize.is_some_and(|at| ours.captures_on(at)));
    let taken_back = material_gain(baseline, lines.baseline(), attempt.mover());
    if claim.points() <= taken_back.max(2 * won_anyway)
        || is_still_there
        || claim.is_for_the_victim_of(&lines.tried)
    {
        return None;
    }
    let first = claim.line.moves.first()?;
    let is_taken_later = first.played.is_capture()
        && first.gain() > 0
        && is_taken(&lines.refutation.cut(COMPARED_PLIES).moves, first.to());
    let is_put_off =
        is_taken_later || lines.refutation.moves.get(1).is_some_and(|next| next.played == first.played);
    Some(Claim { is_put_off, ..claim })
}
