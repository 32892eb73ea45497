//! Motifs in which one move prepares the next, often at a price.

use shakmaty::{Position as _, Role};

use super::{
    Squares,
    combination::Turn,
    safety::{attackers, hangs, value},
};

/// Shows at the payoff. The targets are the guard, where it stood, and the square that it guarded.
pub(super) fn deflection(turn: &Turn) -> Option<Squares> {
    let ours = turn.ours;
    let reply = turn.earlier(1)?;
    let lure = turn.earlier(2)?;
    let square = ours.to();
    let pays = match ours.played.capture() {
        Some(victim) => value(victim) <= value(ours.landed()),
        None => ours.played.is_promotion(),
    };
    let lure_took_little = lure.played.capture().map_or(0, value) < value(lure.landed());
    let was_forced = reply.to() == lure.to() || lure.after.is_check();
    if !pays || !lure_took_little || !was_forced || square == reply.to() || square == lure.to() {
        return None;
    }
    let guarded = reply.before.board().attacks_from(reply.from());
    // A rook behind a pawn guards the queening square through it.
    let guarded_from_behind =
        ours.played.is_promotion() && reply.from().file() == square.file() && guarded.contains(ours.from());
    let still_guards = reply.after.board().attacks_from(reply.to()).contains(square);
    let is_deflection = (guarded.contains(square) || guarded_from_behind) && !still_guards;
    is_deflection.then(|| Squares { actor: ours.from(), targets: vec![reply.from(), square] })
}

/// Shows at the bait. The targets are the piece that takes it, where it stood, and the bait's square.
pub(super) fn attraction(turn: &Turn) -> Option<Squares> {
    let square = turn.ours.to();
    let reply = turn.later(1).filter(|reply| reply.to() == square)?;
    let attack = turn.later(2)?;
    if !attack.after.board().attacks_from(attack.to()).contains(square) {
        return None;
    }
    let is_attraction = match reply.landed() {
        Role::King => true,
        Role::Queen | Role::Rook => turn.later(4).is_some_and(|payoff| payoff.to() == square),
        _ => false,
    };
    is_attraction.then(|| Squares { actor: turn.ours.from(), targets: vec![reply.from(), square] })
}

/// Shows at the payoff. The targets are the defender, where it was taken, and the square that it guarded.
pub(super) fn capturing_defender(turn: &Turn) -> Option<Squares> {
    let ours = turn.ours;
    let reply = turn.earlier(1)?;
    let removal = turn.earlier(2)?;
    let square = ours.to();
    let takes_what_hangs = ours.played.is_capture()
        && ours.played.role() != Role::King
        && reply.to() != square
        && hangs(ours.before.board(), square);
    let took_a_guard = removal.played.is_capture()
        && removal.before.board().attacks_from(removal.to()).contains(square)
        && !removal.after.is_check();
    let is_motif =
        took_a_guard && removal.to() != ours.from() && (takes_what_hangs || ours.after.is_checkmate());
    is_motif.then(|| Squares { actor: ours.from(), targets: vec![removal.to(), square] })
}

/// Shows at the late recapture, whose square is the target.
pub(super) fn intermezzo(turn: &Turn) -> Option<Squares> {
    let ours = turn.ours;
    let reply = turn.earlier(1)?;
    let in_between = turn.earlier(2)?;
    let capture = turn.earlier_or_lead_in(3)?;
    let square = ours.to();
    let is_intermezzo = ours.played.is_capture()
        && capture.captures_on(square)
        && in_between.to() != square
        && !attackers(reply.before.board(), square, reply.before.turn()).contains(reply.from())
        && in_between.before.is_legal(ours.played);
    is_intermezzo.then(|| Squares { actor: ours.from(), targets: vec![square] })
}

pub(super) fn sacrifice(turn: &Turn) -> Option<Squares> {
    let Turn { line, ply, ours } = *turn;
    let opponent_promotes = line.moves.iter().skip(1).step_by(2).any(|reply| reply.played.is_promotion());
    let is_sacrifice = ply > 0 && line.gain(ours.after.board()) <= -2 && !opponent_promotes;
    is_sacrifice.then(|| Squares { actor: ours.to(), targets: Vec::new() })
}
