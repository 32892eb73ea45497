//! The causes that take a search to see: what a quiet move threatens, and why a reply works after
//! the move played and not after the better one.

use shakmaty::{Position as _, attacks};

use super::{
    Case, Finding, LASTING_PLIES,
    board::{newly_attacked, newly_pinned, pieces_on},
};
use crate::review::{
    explain::{
        tactic::is_taken,
        what_if::Threat,
        words::{piece_on, spell},
    },
    motif::{HalfMove, is_trapped, safety::exchange_gain},
};

/// In centipawns.
const MOST_FALL_FOR_A_PAWN: i32 = 330;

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
        Some((format!("uncovers an attack on {victim}"), true))
    } else if is_trapped(&last.after, first.to()) {
        Some((format!("traps {victim}"), true))
    } else if (newly_attacked(last) & !last.after.board().pawns()).more_than_one() {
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
    if let Some(spoils) =
        spoils_of(reply, Some(case.tried)).filter(|_| is_parried || case.swing > 0 || reply.after.is_check())
    {
        let is_lost_anyway = is_taken(&case.better.cut(LASTING_PLIES).moves, reply.to()) && !is_parried;
        return (!is_lost_anyway).then(|| (1, format!("takes {spoils}")));
    }
    if let [check, _, next, ..] = &case.refutation.moves[..]
        && check.after.is_check()
        && !check.played.is_capture()
        && let Some(spoils) = spoils_of(next, None)
        && !is_taken(&case.better.cut(LASTING_PLIES).moves, next.to())
        && next.to() != check.to()
    {
        return Some((3, format!("takes {spoils}")));
    }
    let threat = case.attempt.threat_in(case.lines, case.refutation)?;
    let plies = threat.made_by.moves.len();
    let comes_anyway = case.better.moves.get(1).is_some_and(|theirs| theirs.played == reply.played);
    let (deed, is_hidden) = deed(case, &threat)?;
    let is_the_reason = plies == 1 && is_parried || is_hidden && !comes_anyway;
    (is_the_reason && explains_fall(case, &threat)).then_some((plies, deed))
}

/// A threat to a pawn is not why a game is lost.
fn explains_fall(case: &Case, threat: &Threat) -> bool {
    threat.claim.points() > 1 || case.fall().is_some_and(|fall| fall <= MOST_FALL_FOR_A_PAWN)
}

pub(super) fn ignored_blow(case: &Case) -> Option<Finding> {
    let (plies, deed) = blow(case).filter(|_| case.attempt.was_reply_threatened(case.lines) == Some(true))?;
    let (opponent, reply) = (case.opponent(), case.name(case.reply()?));
    let fault = match plies {
        1 => format!("{opponent} was threatening {reply}, which {deed}."),
        _ => format!("{opponent} was threatening {reply}, and now {} {deed}.", case.follows(plies)),
    };
    Some(Finding { fault: Some(fault), cure: parry(case) })
}

pub(super) fn allowed_blow(case: &Case) -> Option<Finding> {
    let (plies, deed) = blow(case)?;
    Some(Finding { fault: Some(format!("Now {} {deed}.", case.follows(plies))), cure: parry(case) })
}

pub(super) fn missed_threat(case: &Case) -> Option<Finding> {
    let threat =
        case.attempt.threat_in(case.lines, case.better).filter(|threat| explains_fall(case, threat))?;
    let (deed, _) = deed(case, &threat).filter(|&(_, is_hidden)| is_hidden)?;
    Finding::cure(format!("This misses {}, which {deed}.", spell(&threat.made_by, .., case.attempt.style)))
}

pub(super) fn missed_capture(case: &Case) -> Option<Finding> {
    let spoils = spoils_of(case.best, case.better.lead_in.as_ref())?;
    let best = case.name(case.best);
    if case.tried.played.is_capture() {
        let can_wait = case.better.moves.get(2).is_some_and(|later| later.captures_on(case.tried.to()));
        let cure = format!("The capture on {} could wait: {best} first takes {spoils}.", case.tried.to());
        return Finding::cure(cure).filter(|_| can_wait);
    }
    let is_won_anyway = is_taken(&case.refutation.cut(4).moves, case.best.to());
    Finding::cure(format!("{best} would have taken {spoils}.")).filter(|_| !is_won_anyway)
}
