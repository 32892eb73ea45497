//! The causes that take a search to see: what a quiet move threatens, and why a reply works after
//! the move played and not after the better one.

use shakmaty::{Position as _, attacks};

use super::{Case, Finding, LASTING_PLIES, MOST_FALL_FOR_A_PAWN, NEAR_PLIES};
use crate::review::explain::board::{
    is_forcing, newly_attacked, newly_pinned, passed, pieces_on, telling_pin_on, winnable,
};
use crate::review::{
    explain::{
        choice::has_a_choice,
        tactic::is_taken,
        what_if::Threat,
        words::{piece_on, spell},
    },
    motif::{
        HalfMove, is_trapped,
        safety::{exchange_gain, value, value_at},
    },
};
use crate::text::capitalised;

/// What a threat's last move does, and whether that is more than to attack a piece that can step aside.
fn deed(case: &Case, threat: &Threat) -> Option<(String, bool)> {
    let (last, first) = (threat.made_by.moves.last()?, threat.claim.line().moves.first()?);
    let is_plain_capture = first.played.is_capture() && exchange_gain(&first.before, first.played) > 0;
    if !is_plain_capture || first.after.is_checkmate() {
        let is_old = first.played.is_capture()
            && first.from() != last.to()
            && threat.claim.points() == 1
            && last.before.turn() != case.mover();
        return (!is_old)
            .then_some((format!("threatens {}", threat.claim.as_threatened(case.attempt.style)?), true));
    }
    let victim = piece_on(last.after.board(), first.to());
    if let Some((_, behind)) = newly_pinned(last).filter(|&(pinned, _)| pinned == first.to()) {
        Some((format!("pins {victim} against {}", piece_on(last.after.board(), behind)), true))
    } else if attacks::between(first.from(), first.to()).contains(last.from()) {
        Some((format!("uncovers an attack on {victim}"), last.after.board().queens().contains(first.to())))
    } else if let Some((_, behind)) =
        telling_pin_on(last.after.board(), first.to()).filter(|_| newly_attacked(last).contains(first.to()))
    {
        Some((
            format!("attacks {victim}, which is pinned against {}", piece_on(last.after.board(), behind)),
            true,
        ))
    } else if is_trapped(&last.after, first.to()) {
        Some((format!("traps {victim}"), true))
    } else if (newly_attacked(last) & !last.after.board().pawns()).more_than_one()
        && winnable(&last.after).is_empty()
    {
        Some((format!("attacks both {}", pieces_on(last.after.board(), newly_attacked(last))), true))
    } else {
        newly_attacked(last).contains(first.to()).then(|| (format!("attacks {victim}"), false))
    }
}

/// "the pawn on h3 with check", if a move takes something that the last one did not offer in exchange.
fn spoils_of(half: &HalfMove, last: Option<&HalfMove>) -> Option<String> {
    let is_exchange = last.is_some_and(|last| last.played.is_capture() && last.to() == half.to());
    let is_free = half.played.is_capture()
        && !half.played.is_en_passant()
        && exchange_gain(&half.before, half.played) > 0;
    let check = if half.after.is_check() { " with check" } else { "" };
    (is_free && !is_exchange).then(|| format!("{}{check}", piece_on(half.before.board(), half.to())))
}

/// How the better move spoils the reply, if it does so by force.
pub(super) fn parry(case: &Case) -> Option<String> {
    let (reply, best) = (case.reply()?, case.name(case.best));
    let answer = case.attempt.answer_to_same_reply(case.lines)?;
    let is_the_same = case.lines.refutation.moves.get(1).is_some_and(|played| played.played == answer.played);
    let again = reply.replayed(&case.best.after)?;
    (answer.captures_on(reply.to()) && !is_the_same)
        .then(|| format!("After {best}, {} is met by {}.", case.name(&again), case.name(&answer)))
}

/// What the opponent does, as it reads after the moves, with their number. None if that is no reason for the fall.
fn blow(case: &Case) -> Option<(usize, String)> {
    let reply = case.reply()?;
    let is_ruled_out = reply.replayed(&case.best.after).is_none()
        && !case.best.after.is_check()
        && reply.to() != case.tried.to();
    let is_parried = is_ruled_out || parry(case).is_some();
    let worth = |half: &HalfMove| half.played.capture().map_or(0, value);
    let is_telling =
        worth(reply) > worth(case.tried) && (is_parried || case.swing > 0) || reply.after.is_check();
    if let Some(spoils) = spoils_of(reply, Some(case.tried)).filter(|_| is_telling) {
        let is_lost_anyway = is_taken(&case.better.cut(LASTING_PLIES).moves, reply.to()) && !is_parried;
        return (!is_lost_anyway).then(|| (1, format!("takes {spoils}")));
    }
    if let [first, answer, next, ..] = &case.refutation.moves[..]
        && !has_a_choice(case.refutation, 3)
        && if first.played.is_capture() {
            answer.captures_on(first.to()) && case.swing >= 0
        } else {
            first.after.is_check()
        }
        && let Some(spoils) = spoils_of(next, None)
        && !is_taken(&case.better.cut(LASTING_PLIES).moves, next.to())
        && next.to() != first.to()
    {
        return Some((3, format!("takes {spoils}")));
    }
    let threat = case.attempt.threat_in(case.lines, case.refutation)?;
    let plies = threat.made_by.moves.len();
    let comes_anyway = case.is_answer_to_best(reply);
    let (deed, is_hidden) = deed(case, &threat)?;
    let is_the_reason = plies == 1 && is_parried || is_hidden && !comes_anyway;
    (is_the_reason && explains_fall(case, &threat)).then_some((plies, deed))
}

/// A threat to a pawn is not why a game is lost.
fn explains_fall(case: &Case, threat: &Threat) -> bool {
    threat.claim.points() > 1 || case.fall().is_some_and(|fall| fall <= MOST_FALL_FOR_A_PAWN)
}

pub(super) fn ignored_blow(case: &Case) -> Option<Finding> {
    let (plies, deed) = blow(case).filter(|_| case.was_reply_threatened())?;
    ignored(case, plies, &deed)
}

/// Of so many half-moves of the refutation, whose first was a threat before the move.
pub(super) fn ignored(case: &Case, plies: usize, deed: &str) -> Option<Finding> {
    let (opponent, reply) = (case.opponent(), case.name(case.reply()?));
    let fault = match plies {
        1 => format!("{opponent} was threatening {reply}, which now {deed}."),
        _ => format!("{opponent} was threatening {reply}, and now {} {deed}.", case.follows(plies)),
    };
    Some(Finding { fault: Some(fault), cure: parry(case) })
}

pub(super) fn allowed_blow(case: &Case) -> Option<Finding> {
    let (plies, deed) = blow(case)?;
    Some(Finding { fault: Some(format!("Now {} {deed}.", case.follows(plies))), cure: parry(case) })
}

/// What a loss is suffered to avoid, where the reply neither takes nor attacks anything.
pub(super) fn quiet_threat(case: &Case) -> Option<Finding> {
    let reply = case.loss?.moves.first()?;
    let is_quiet = !is_forcing(reply);
    // A short mate is spelled out, and speaks for itself.
    let is_mate = case.loss?.end().is_checkmate() && case.loss?.moves.len() <= LASTING_PLIES;
    let threat =
        case.attempt.threat_in(case.lines, &case.lines.refutation).filter(|_| is_quiet && !is_mate)?;
    Finding::fault(format!(
        "Now {} threatens {}.",
        case.follows(1),
        threat.claim.as_threatened(case.attempt.style)?
    ))
}

/// Where the chance has been there for some time, only what is on the board at once counts as one.
pub(super) fn missed_snare(case: &Case) -> Option<Finding> {
    let threat = case.attempt.threat_in(case.lines, case.better)?;
    let first = threat.claim.line().moves.first()?;
    missed_threat(case).filter(|_| first.played.is_capture() && threat.claim.points() > 1)
}

pub(super) fn missed_threat(case: &Case) -> Option<Finding> {
    let threat =
        case.attempt.threat_in(case.lines, case.better).filter(|threat| explains_fall(case, threat))?;
    let carried_out = threat.claim.line().moves.first()?;
    let again = passed(&case.tried.after).and_then(|free| carried_out.replayed(&free));
    let is_there_anyway = again.is_some_and(|again| {
        again.after.is_check() == carried_out.after.is_check()
            && exchange_gain(&again.before, again.played)
                >= exchange_gain(&carried_out.before, carried_out.played)
            && newly_attacked(&again) == newly_attacked(carried_out)
            && again.after.is_checkmate() == carried_out.after.is_checkmate()
    });
    let (deed, _) = deed(case, &threat).filter(|&(_, is_hidden)| is_hidden && !is_there_anyway)?;
    Finding::cure(format!("This misses {}, which {deed}.", spell(&threat.made_by, .., case.attempt.style)))
}

/// The move takes what could have been had later, after another capture.
pub(super) fn hasty_capture(case: &Case) -> Option<Finding> {
    let (spoils, square) = (spoils_of(case.best, case.better.lead_in.as_ref())?, case.tried.to());
    let can_wait = case.tried.played.is_capture()
        && !case.takes_the_same()
        && case.better.moves.get(2)?.captures_on(square);
    Finding::cure(format!(
        "The capture on {square} could wait: {} first takes {spoils}.",
        case.name(case.best)
    ))
    .filter(|_| can_wait)
}

pub(super) fn missed_piece(case: &Case) -> Option<Finding> {
    free_capture(case).filter(|_| exchange_gain(&case.best.before, case.best.played) > 1)
}

pub(super) fn missed_promotion(case: &Case) -> Option<Finding> {
    let promotes_too = case.tried.played.is_promotion()
        || case.refutation.moves.get(1).is_some_and(|next| next.played.is_promotion());
    let is_kept = !is_taken(&case.better.cut(NEAR_PLIES).moves[1..], case.best.to());
    Finding::cure(format!("{} would have promoted the pawn.", case.name(case.best)))
        .filter(|_| case.best.played.is_promotion() && is_kept && !promotes_too)
}

pub(super) fn missed_recapture(case: &Case) -> Option<Finding> {
    let square = case.best.to();
    let takes_back = case.better.lead_in.as_ref()?.captures_on(square) && case.best.played.is_capture();
    let is_taken_later =
        case.tried.captures_on(square) || is_taken(&case.refutation.cut(LASTING_PLIES).moves, square);
    let cure = format!(
        "Taking back came first: {} would have taken {}.",
        case.name(case.best),
        piece_on(case.best.before.board(), square)
    );
    Finding::cure(cure).filter(|_| takes_back && !is_taken_later && case.swing > 1)
}

pub(super) fn missed_capture(case: &Case) -> Option<Finding> {
    missed_piece(case).or_else(|| free_capture(case).filter(|_| case.is_missed_chance()))
}

fn free_capture(case: &Case) -> Option<Finding> {
    let spoils = spoils_of(case.best, case.better.lead_in.as_ref())?;
    let gain =
        |half: &HalfMove| if half.played.is_capture() { exchange_gain(&half.before, half.played) } else { 0 };

    let takes_as_much = case.tried.played.is_capture() && gain(case.best) <= gain(case.tried) + 1;
    let is_won_anyway =
        takes_as_much || case.refutation.moves.iter().take(4).any(|half| half.captures_on(case.best.to()));
    Finding::cure(format!("{} would have taken {spoils}.", case.name(case.best))).filter(|_| !is_won_anyway)
}

/// The move takes back at once, where a check could have been put in first.
pub(super) fn hasty_recapture(case: &Case) -> Option<Finding> {
    let square = case.tried.to();
    let takes_back = case.better.lead_in.as_ref()?.captures_on(square) && case.tried.played.is_capture();
    let [first, _, later, ..] = &case.better.moves[..] else { return None };
    let moves = spell(case.better, ..3, case.attempt.style);
    Finding::cure(format!("Taking back could wait for a check in between: {moves}."))
        .filter(|_| takes_back && first.after.is_check() && first.to() != square && later.captures_on(square))
}

/// The reply goes for something that the moved piece was guarding.
pub(super) fn unguarded_target(case: &Case) -> Option<Finding> {
    let (tried, reply) = (case.tried, case.reply().filter(|reply| !reply.played.is_capture())?);
    let left =
        tried.before.board().attacks_from(tried.from()) & !tried.after.board().attacks_from(tried.to());
    let target = (newly_attacked(reply) & left).without(tried.to()).first()?;
    let comes_anyway = case.is_answer_to_best(reply);
    let (guard, victim) = (capitalised(case.moved_piece()), piece_on(reply.after.board(), target));
    Finding::fault(format!("{guard} was guarding {victim}, and now {} attacks it.", case.follows(1))).filter(
        |_| {
            !comes_anyway
                && case.best.from() != tried.from()
                && value_at(reply.after.board(), target) <= value(reply.played.role())
        },
    )
}
