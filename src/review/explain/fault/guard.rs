//! The faults of a piece that leaves its post: it was guarding something, or stood in the way.

use shakmaty::{Bitboard, Position as _, Role, Square, attacks};

use super::{Blame, trade::wrong_recapture};
use crate::review::{
    explain::{
        board::{in_danger, newly_attacked, passed},
        deed::TELLING,
        words::piece_on,
    },
    motif::{
        HalfMove,
        safety::{value, value_at},
    },
};

pub(super) fn left_unguarded(tried: &HalfMove) -> Bitboard {
    tried.before.board().attacks_from(tried.from()) & !tried.after.board().attacks_from(tried.to())
}

/// What the moved piece was doing for the square that a move of the opponent's goes to.
pub(super) fn duty(tried: &HalfMove, half: &HalfMove) -> Option<&'static str> {
    let (square, before) = (half.to(), tried.before.board());
    let was_there = |at| before.piece_at(at) == half.before.board().piece_at(at);
    if square == tried.to() || !was_there(square) || tried.played.is_castle() {
        return None;
    }
    let is_no_guard = match half.played.capture() {
        // A guard would not have kept a cheaper piece from coming.
        Some(victim) if half.gain() < value(victim) => value(victim) > value(half.played.role()),
        Some(victim) => value(victim) > value(half.played.role()) + 2,
        None => tried.played.role() == Role::King && half.played.role() != Role::King,
    };
    if left_unguarded(tried).contains(square) && !is_no_guard {
        return Some("guarding");
    }
    let king = before.king_of(tried.before.turn())?;
    let is_check_through_gap =
        half.after.checkers().contains(square) && attacks::between(square, king).contains(tried.from());
    if is_check_through_gap && !half.played.is_capture() && half.after.board().kings().contains(king) {
        return Some("shielding the king from a check on");
    }
    (was_there(half.from()) && attacks::between(half.from(), square).contains(tried.from()))
        .then_some("shielding")
}

/// Whether the reply does its harm from a square that it could not have gone to before the move.
fn comes_in(blame: &Blame, reply: &HalfMove) -> bool {
    if blame.is_forced {
        // A check on the way to something that hangs anyway is not how it is lost.
        let is_on_the_way =
            blame.first_blow().is_some_and(|blow| blow.from() != reply.to() && blow.played.is_capture());
        return reply.after.is_check() && (blame.is_mated() || !is_on_the_way);
    }
    let is_telling =
        |weight, plies| weight >= TELLING - i32::from(reply.played.role() == Role::King) && plies == 1;
    let was_safe = passed(&blame.tried().before)
        .and_then(|free| reply.replayed(&free))
        .is_some_and(|again| again.gain() >= 0);
    blame.harm.is_some_and(|harm| is_telling(harm.chief.weight, harm.plies)) && reply.gain() >= 0 && !was_safe
}

/// A piece that the reply attacks, and that the moved piece would have kept safe from it.
fn unguarded_target(blame: &Blame, reply: &HalfMove) -> Option<Square> {
    let targets = blame.harm?.targets & left_unguarded(blame.tried()) & in_danger(&reply.after);
    let needs_a_guard = |&at: &Square| value_at(reply.after.board(), at) <= value(reply.played.role());
    targets.without(blame.tried().to()).into_iter().find(needs_a_guard).filter(|_| blame.is_sharp())
}

pub(super) fn moved_defender(blame: &Blame) -> Option<String> {
    let (tried, best, reply) = (blame.tried(), blame.case.best, blame.reply()?);
    let mut blows = blame.first_blow().into_iter().chain(comes_in(blame, reply).then_some(reply));
    let (duty, square) = match blows.find_map(|half| Some((duty(tried, half)?, half))) {
        // Where the better move leaves the same post, that is not the matter.
        Some((_, half)) if duty(best, half).is_some() && best.from() == tried.from() => return None,
        Some((duty, half)) => (duty, half.to()),
        None => ("guarding", unguarded_target(blame, reply).filter(|_| best.from() != tried.from())?),
    };
    let board = tried.before.board();
    // An account names the piece in its next sentence.
    let is_named = blame.is_forced && tried.before.us().contains(square);
    let what = if is_named { piece_on(board, square) } else { square.to_string() };
    let is_kings_flight = tried.played.role() == Role::King && blame.is_mated();
    (!is_kings_flight).then(|| format!("{} was {duty} {what}", piece_on(board, tried.from())))
}

pub(super) fn recapture_with_defender(blame: &Blame) -> Option<String> {
    Some(format!("{}: {}", wrong_recapture(blame)?, moved_defender(blame)?))
}

/// The reply attacks something through the square that the move has left.
pub(super) fn opened_line(blame: &Blame) -> Option<String> {
    let (tried, reply) = (blame.tried(), blame.reply()?);
    let is_behind =
        |&at: &Square| attacks::between(reply.to(), at).contains(tried.from()) && blame.is_about(at);
    let target = (newly_attacked(reply) & reply.after.board().attacks_from(reply.to()))
        .without(tried.to())
        .into_iter()
        .find(is_behind)?;
    let line = match (target.file() == tried.from().file(), target.rank() == tried.from().rank()) {
        (true, _) => format!("{}-file", target.file()),
        (_, true) => "rank".into(),
        _ => "diagonal".into(),
    };
    // What the moved piece was guarding, or its own capture, says more.
    let is_a_side_effect =
        reply.captures_on(tried.to()) || reply.played.is_capture() && duty(tried, reply).is_some();
    (blame.case.best.from() != tried.from() && !is_a_side_effect && !blame.is_mated())
        .then(|| format!("this opens the {line} to {}", piece_on(reply.after.board(), target)))
}
