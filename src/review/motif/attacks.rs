//! Motifs in which a piece attacks what cannot be saved.

use shakmaty::{Bitboard, Board, Chess, Position as _, Role, Square, attacks};

use super::{
    HalfMove, Squares,
    combination::Turn,
    safety::{hangs, is_badly_placed, pinner, value, value_at},
};
use crate::order::OrderBy;

/// The actor is the taker where it stood, and the target what it takes.
pub(super) fn hanging_piece(turn: &Turn) -> Option<Squares> {
    let Turn { line, ply, ours } = *turn;
    let victim = ours.played.capture()?;
    if ply > 0 || victim == Role::Pawn || !hangs(ours.before.board(), ours.to()) {
        return None;
    }
    let just_taken = line.lead_in.as_ref().filter(|theirs| theirs.to() == ours.to());
    let is_trade = just_taken.and_then(|theirs| theirs.played.capture()).map_or(0, value) >= value(victim);
    let gives_it_back =
        turn.later(2).is_some_and(|next| line.gain(next.after.board()) < line.gain(ours.after.board()));
    if is_trade || gives_it_back {
        return None;
    }
    Some(Squares { actor: ours.from(), targets: vec![ours.to()] })
}

/// The targets are the forked pieces, the dearest first.
pub(super) fn fork(turn: &Turn) -> Option<Squares> {
    let ours = turn.ours;
    let board = ours.after.board();
    let actor = ours.to();
    if turn.is_our_last() || ours.landed() == Role::King || is_badly_placed(board, actor) {
        return None;
    }
    let attacked = board.attacks_from(actor) & ours.after.us() & !board.pawns();
    let is_in_danger = |&target: &Square| {
        let is_dearer = value_at(board, target) > value(ours.landed());
        is_dearer || (hangs(board, target) && !board.attacks_from(target).contains(actor))
    };
    let mut targets: Vec<Square> = attacked.into_iter().filter(is_in_danger).collect();
    targets.order_by_key(|&target| -value_at(board, target));
    (targets.len() >= 2).then_some(Squares { actor, targets })
}

/// The actor is the pinner. The targets are the pinned piece and its king.
pub(super) fn pin(turn: &Turn) -> Option<Squares> {
    let position = &turn.ours.after;
    let board = position.board();
    let king = board.king_of(position.turn())?;
    position.us().into_iter().find_map(|pinned| {
        let actor = pinner(board, pinned)?;
        let matters =
            pin_stops_a_capture(position, pinned, actor) || pin_stops_an_escape(board, pinned, actor);
        matters.then(|| Squares { actor, targets: vec![pinned, king] })
    })
}

fn pin_stops_a_capture(position: &Chess, pinned: Square, pinner: Square) -> bool {
    let board = position.board();
    let out_of_reach = board.attacks_from(pinned) & position.them() & !attacks::ray(pinned, pinner);
    out_of_reach.into_iter().any(|ours| value_at(board, ours) > value_at(board, pinned) || hangs(board, ours))
}

fn pin_stops_an_escape(board: &Board, pinned: Square, pinner: Square) -> bool {
    if value_at(board, pinner) < value_at(board, pinned) {
        return true;
    }
    let could_leave = (destinations(board, pinned) & !attacks::ray(pinned, pinner)).any();
    could_leave && hangs(board, pinned) && !board.attacks_from(pinned).contains(pinner)
}

/// Where a piece could go if its king did not matter.
fn destinations(board: &Board, square: Square) -> Bitboard {
    let Some(piece) = board.piece_at(square) else { return Bitboard::EMPTY };
    if piece.role != Role::Pawn {
        return board.attacks_from(square) & !board.by_color(piece.color);
    }
    let ahead = square.offset(piece.color.fold_wb(8, -8)).map_or(Bitboard::EMPTY, Bitboard::from);
    (board.attacks_from(square) & board.by_color(!piece.color)) | (ahead & !board.occupied())
}

/// Shows at the capture. The targets are the piece in front, where it stood, and the one behind it.
pub(super) fn skewer(turn: &Turn) -> Option<Squares> {
    let ours = turn.ours;
    let reply = turn.earlier(1)?;
    let victim = ours.played.capture()?;
    let takes_through = attacks::between(ours.from(), ours.to()).contains(reply.from());
    let is_skewer = takes_through
        && reply.to() != ours.to()
        && value(reply.played.role()) > value(victim)
        && is_badly_placed(ours.before.board(), ours.to())
        && !ours.after.is_checkmate();
    is_skewer.then(|| Squares { actor: ours.from(), targets: vec![reply.from(), ours.to()] })
}

/// The actor is the uncovered piece, and the target what it checks or takes. A double check has its
/// own name.
pub(super) fn discovered_attack(turn: &Turn) -> Option<Squares> {
    match discovered_check(turn.ours) {
        Some(check) if !turn.ours.after.checkers().more_than_one() => Some(check),
        _ => discovered_capture(turn),
    }
}

fn discovered_check(ours: &HalfMove) -> Option<Squares> {
    let actor = (ours.after.checkers() & ours.before.us()).without(ours.to()).first()?;
    Some(Squares { actor, targets: vec![ours.after.board().king_of(ours.after.turn())?] })
}

fn discovered_capture(turn: &Turn) -> Option<Squares> {
    let ours = turn.ours;
    let opener = turn.earlier(2)?;
    let is_recapture = |turn: Turn| turn.earlier(1).is_some_and(|reply| turn.ours.captures_on(reply.to()));
    let has_recaptured = turn.line.turns().take_while(|other| other.ply <= turn.ply).any(is_recapture);
    let is_discovery = ours.played.is_capture()
        && attacks::between(ours.from(), ours.to()).contains(opener.from())
        && opener.to() != ours.from()
        && opener.to() != ours.to()
        && !opener.played.is_castle()
        && !has_recaptured;
    is_discovery.then(|| Squares { actor: ours.from(), targets: vec![ours.to()] })
}

/// The actor is the checker that did not move, and the target the king.
pub(super) fn double_check(turn: &Turn) -> Option<Squares> {
    if turn.ours.after.checkers().more_than_one() { discovered_check(turn.ours) } else { None }
}

/// Shows at the capture. The target is the piece where it was trapped, before the reply.
pub(super) fn trapped_piece(turn: &Turn) -> Option<Squares> {
    let ours = turn.ours;
    let reply = turn.earlier(1)?;
    if ours.played.capture()? == Role::Pawn {
        return None;
    }
    let square = if reply.to() == ours.to() { reply.from() } else { ours.to() };
    is_trapped(&reply.before, square).then(|| Squares { actor: ours.from(), targets: vec![square] })
}

pub(in crate::review) fn is_trapped(position: &Chess, square: Square) -> bool {
    let board = position.board();
    if position.is_check()
        || board.pawns().contains(square)
        || pinner(board, square).is_some()
        || !is_badly_placed(board, square)
    {
        return false;
    }
    let mut flights = position.legal_moves().into_iter().filter(|flight| flight.from() == Some(square));
    flights.all(|flight| {
        let is_equal_capture = flight.capture().map_or(0, value) >= value(flight.role());
        !is_equal_capture && is_badly_placed(HalfMove::new(position, flight).after.board(), flight.to())
    })
}
