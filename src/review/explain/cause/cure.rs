//! Why the better move is better, where the cause has not said so.

use shakmaty::Position as _;

use super::{Case, gain::missed_gain, oversights::threat_of, threats::parry};
use crate::review::{
    explain::{
        board::{in_danger, mate_threatened, newly_attacked, passed, winnable},
        words::{piece_on, role_name},
    },
    motif::{
        HalfMove,
        safety::{attackers, exchange_gain},
    },
};

/// How the better move meets the reply that punishes the move played.
fn defence(case: &Case) -> Option<String> {
    let (best, reply) = (case.best, case.reply().filter(|_| case.loss.is_some() || case.swing > 0)?);
    let victim = reply.to();
    // A piece that is only traded, or given before a mate, is not what needs saving.
    let is_mated = case.loss.is_some_and(|loss| loss.end().is_checkmate());
    let was_attacked = !is_mated
        && reply.played.is_capture()
        && exchange_gain(&reply.before, reply.played) > 0
        && best.before.us().contains(victim)
        && attackers(best.before.board(), victim, !case.mover()).contains(reply.from());
    let flees_badly = !is_mated
        && reply.captures_on(case.tried.to())
        && in_danger(&best.before).contains(case.tried.from());
    let is_safe_now = !winnable(&best.after).contains(victim);
    Some(if was_attacked && best.captures_on(reply.from()) {
        "takes the attacker".into()
    } else if (was_attacked && best.from() == victim || flees_badly && best.from() == case.tried.from())
        && !best.played.is_capture()
        && !winnable(&best.after).contains(best.to())
    {
        format!("saves the {}", role_name(best.played.role()))
    } else if was_attacked
        && is_safe_now
        && best.from() != victim
        && best.after.board().attacks_from(best.to()).contains(victim)
    {
        format!("defends {}", piece_on(best.after.board(), victim))
    } else if case.loss.is_some() && !best.after.is_check() && is_stopped(case) {
        let is_spelled_alike = case.name(reply) == case.name(best);
        format!("stops {}", if is_spelled_alike { case.follows(1) } else { case.name(reply) })
    } else {
        return None;
    })
}

/// Whether the reply was possible before the move, and is not after the better one.
fn is_stopped(case: &Case) -> bool {
    let is_possible = |position| case.reply().and_then(|reply| reply.replayed(position));
    let free = passed(&case.best.before);
    let mated = |half: HalfMove| half.after.is_checkmate();
    match (free.as_ref().and_then(is_possible), is_possible(&case.best.after)) {
        (Some(_), None) => {
            case.reply().is_some_and(|reply| reply.to() != case.best.from() && reply.from() != case.best.to())
        }
        (Some(before), Some(after)) => mated(before) && !mated(after),
        (None, _) => false,
    }
}

/// A small loss may be the lesser part of a chance let go.
fn missed_too(case: &Case) -> Option<String> {
    let missed = missed_gain(case).filter(|_| case.loss.is_some() && case.is_missed_chance())?.cure?;
    Some(missed.replacen("This", "It also", 1))
}

/// None where the board shows no simple reason.
pub(in crate::review::explain) fn cure(case: &Case) -> Option<String> {
    let best = case.best;
    let is_telling =
        (newly_attacked(best) & !best.after.board().pawns()).any() || mate_threatened(best).is_some();
    let threat = threat_of(case, best).filter(|_| is_telling);
    let reason = match (defence(case), threat) {
        (Some(defence), Some(threat)) => format!("{defence} and {threat}"),
        (Some(defence), None) => defence,
        (None, _) => return parry(case).or_else(|| missed_too(case)),
    };
    Some(format!("Instead, {} {reason}.", case.name(best)))
}
