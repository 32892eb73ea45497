//! The deeds that leave a piece nowhere to go.

use shakmaty::{File, Position as _, Rank, Role, Square};

use super::{Found, Step, aimed_at, attack::endangered_pieces};
use crate::review::{
    explain::{
        board::{is_caught, newly_attacked, safe_flights},
        tactic::is_taken,
        words::move_name,
    },
    motif::{
        HalfMove,
        safety::{value, value_at},
    },
};

pub(super) fn traps(step: &Step) -> Option<Found> {
    let half = step.half;
    let is_lost = |&at: &Square| {
        let gets_away = step.soon().iter().any(|later| later.from() == at && !later.played.is_capture());
        // The engine may give something else for a piece that a pawn has caught.
        let falls = is_taken(step.soon(), at) || half.played.role() == Role::Pawn && !gets_away;
        falls && is_caught(half, at)
    };
    let victim = endangered_pieces(step).into_iter().find(is_lost)?;
    aimed_at(victim, format!("traps {}", step.name(victim)))
}

/// The same, where the line finds some other way to lose.
pub(super) fn corners(step: &Step) -> Option<Found> {
    let is_dearer = |&at: &Square| value_at(step.board(), at) > value(step.half.landed());
    let victim =
        endangered_pieces(step).into_iter().filter(is_dearer).find(|&at| is_caught(step.half, at))?;
    let flees = step.answer().is_some_and(|answer| answer.from() == victim) && !is_taken(step.soon(), victim);
    aimed_at(victim, format!("attacks {}, which has no safe square", step.name(victim))).filter(|_| !flees)
}

/// A pawn attacks a piece that has one safe square, where another pawn's move traps it.
pub(super) fn chases_into_trap(step: &Step) -> Option<Found> {
    let position = &step.half.after;
    let victim = endangered_pieces(step).single_square().filter(|_| step.half.played.role() == Role::Pawn)?;
    let [flight] = safe_flights(position, victim)[..] else {
        return None;
    };
    let flight = HalfMove::new(position, flight);
    let pushes = flight.after.legal_moves().into_iter().filter(|push| push.role() == Role::Pawn);
    let closes = |push: &HalfMove| {
        push.gain() >= 0 && newly_attacked(push).contains(flight.to()) && is_caught(push, flight.to())
    };
    let push = pushes.map(|push| HalfMove::new(&flight.after, push)).find(closes)?;
    let words = format!(
        "drives {} to {}, where {} would trap it",
        step.name(victim),
        flight.to(),
        move_name(&push, step.style)
    );
    // Where the line plays the trap out, that says it better.
    let is_played = step.next().is_some_and(|next| next.played == push.played);
    aimed_at(victim, words).filter(|_| !flight.played.is_capture() && !is_played)
}

/// A pawn's move leaves a stray piece no safe move.
pub(super) fn shuts_in(step: &Step) -> Option<Found> {
    let half = Some(step.half).filter(|half| half.played.role() == Role::Pawn && !half.after.is_check())?;
    let board = step.board();
    let is_shut_in = |&at: &Square| {
        let is_at_the_edge = board.knights().contains(at) && matches!(at.file(), File::A | File::H);
        let is_far_out = is_at_the_edge || step.side().relative_rank(at.rank()) <= Rank::Third;
        let stays = step.soon().iter().take(3).all(|later| later.from() != at || later.played.is_capture());
        let is_cut_off = half.before.board().attacks_from(at).contains(half.to());
        is_far_out && stays && is_cut_off && safe_flights(&half.after, at).is_empty()
    };
    let piece = (half.after.us() & !board.pawns() & !board.kings()).into_iter().find(is_shut_in)?;
    aimed_at(piece, format!("shuts in {}", step.name(piece)))
}
