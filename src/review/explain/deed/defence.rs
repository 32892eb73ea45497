//! The deeds that meet what the other side is after.

use shakmaty::{Bitboard, Chess, Position as _, Role, Square};

use super::{Found, Step, found};
use crate::review::{
    explain::{
        board::{in_danger, newly_attacked, passed, pin_on, winnable},
        words::{move_name, role_name},
    },
    motif::{
        HalfMove,
        safety::{attackers, value, value_at},
    },
};

/// How soon the rival line must take a piece for that to be what it is after.
const RIVAL_PLIES: usize = 5;

/// The mover's pieces that the rival line soon wins where they stand.
fn lost(step: &Step) -> Bitboard {
    let board = step.half.before.board();
    let moves = step.rival.into_iter().flat_map(|rival| rival.moves.iter().take(RIVAL_PLIES).step_by(2));
    let wins = |half: &&HalfMove| {
        let stood_there = half.before.board().piece_at(half.to()) == board.piece_at(half.to());
        half.played.is_capture() && stood_there && half.gain() > 0
    };
    moves.filter(wins).map(HalfMove::to).collect()
}

/// The same, with those that its first move attacks with a piece.
fn wanted(step: &Step) -> Bitboard {
    let first = step.rival.and_then(|rival| rival.moves.first());
    let attacked = first.filter(|first| first.played.role() != Role::Pawn).map(newly_attacked);
    let pieces = step.half.before.us() & !step.half.before.board().pawns();
    let lost = lost(step);
    if (lost & pieces).any() { lost } else { lost | (attacked.unwrap_or_default() & pieces) }
}

fn is_safe(step: &Step, square: Square) -> bool {
    !winnable(&step.half.after).contains(square)
}

pub(super) fn unpins(step: &Step) -> Option<Found> {
    let before = step.half.before.board();
    let is_freed = |&at: &Square| {
        pin_on(before, at).is_some() && at != step.half.from() && pin_on(step.board(), at).is_none()
    };
    let piece = (wanted(step) & !before.pawns()).into_iter().find(is_freed)?;
    found(format!("unpins {}", step.name(piece)))
}

pub(super) fn saves(step: &Step) -> Option<Found> {
    let half = Some(step.half).filter(|half| !half.played.is_capture() && !half.after.is_check())?;
    let (piece, rival) = (half.played.role(), step.rival?);
    // The move played may have saved the piece as well.
    let is_wanted = |blow: &HalfMove| blow.played.capture() == Some(piece);
    let matters = match piece {
        Role::Pawn => lost(step).contains(half.from()) && stops(step).is_none(),
        _ => {
            rival.moves.iter().take(RIVAL_PLIES).step_by(2).any(is_wanted)
                || wanted(step).contains(half.from())
        }
    };
    let is_rescue = in_danger(&half.before).contains(half.from()) && is_safe(step, half.to());
    found(format!("saves the {}", role_name(half.played.role())))
        .filter(|_| matters && is_rescue && !step.wins(half.to()))
}

pub(super) fn defends(step: &Step) -> Option<Found> {
    let guards = |board, at| attackers(board, at, step.side()).count();
    let is_defended = |&at: &Square| {
        at != step.half.from()
            && step.board().by_color(step.side()).contains(at)
            && guards(step.board(), at) > guards(step.half.before.board(), at)
            && value_at(step.board(), at) <= value(Role::Knight)
            && is_safe(step, at)
    };
    let piece = wanted(step).into_iter().find(is_defended)?;
    found(format!("defends {}", step.name(piece)))
        .filter(|_| !step.half.played.is_capture() || step.takes_back())
}

/// The rival line's first move can no longer be played, or only at a loss.
pub(super) fn stops(step: &Step) -> Option<Found> {
    let (half, planned) = (step.half, step.rival?.moves.first()?);
    // A pawn may well be pushed although it can be taken.
    let least_gain = planned.gain().min(0) - i32::from(planned.played.role() == Role::Pawn);
    let works = |position: &Chess| {
        planned.replayed(position).is_some_and(|again| {
            again.gain() >= least_gain && again.after.is_checkmate() == planned.after.is_checkmate()
        })
    };
    // A move whose piece or victim is gone is not stopped, but past.
    let is_untouched = planned.to() != half.from()
        && move_name(planned, step.style) != move_name(half, step.style)
        && !half.played.is_capture()
        && !half.after.is_check();
    let is_played =
        step.answer().is_some_and(|answer| answer.played == planned.played) && !planned.after.is_checkmate();
    let is_stopped = is_untouched && !is_played && works(&passed(&half.before)?) && !works(&half.after);
    found(format!("stops {}", move_name(planned, step.style))).filter(|_| is_stopped)
}

pub(super) fn blocks_check(step: &Step) -> Option<Found> {
    let half = step.half;
    found("blocks the check")
        .filter(|_| half.before.is_check() && half.played.role() != Role::King && !half.played.is_capture())
}
