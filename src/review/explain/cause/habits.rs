//! The causes that lie in a move that looks active and is not: a check, an attack or a capture for its own sake.

use shakmaty::{Bitboard, Position as _, Role};

use super::{Case, Finding, NEAR_PLIES};
use crate::review::{
    explain::{
        board::{develops, newly_attacked, pieces_on, undeveloped},
        words::{piece_on, role_name},
    },
    motif::{HalfMove, safety::exchange_gain},
};

/// Whether the mover goes on with a check or a capture.
fn has_a_sequel(case: &Case) -> bool {
    case.refutation.moves.get(1).is_none_or(|next| next.after.is_check() || next.played.is_capture())
}

pub(super) fn idle_check(case: &Case) -> Option<Finding> {
    let reply = case.reply().filter(|reply| !reply.played.is_capture())?;
    if !case.tried.after.is_check() || case.best.after.is_check() || has_a_sequel(case) {
        return None;
    }
    let attacked = newly_attacked(reply) & !reply.after.board().pawns();
    let effect = match reply.played.role() {
        _ if attacked.any() => format!("meets it by attacking {}", pieces_on(reply.after.board(), attacked)),
        Role::King => "only improves the king".into(),
        _ if develops(reply) => "blocks it and brings a piece out".into(),
        _ => "simply blocks it".into(),
    };
    Finding::fault(format!("The check wastes a move: {} {effect}.", case.follows(1)))
}

/// The move attacks a piece, which goes to a square where it does more.
pub(super) fn idle_attack(case: &Case) -> Option<Finding> {
    let (tried, reply) = (case.tried, case.reply().filter(|reply| !reply.played.is_capture())?);
    let board = tried.after.board();
    let is_driven = (newly_attacked(tried) & !board.pawns()).contains(reply.from());
    let reach = |half: &HalfMove| half.after.board().attacks_from(half.to()) & half.after.us();
    let targets = reach(reply) & !board.attacks_from(reply.from());
    let drives_it_too = newly_attacked(case.best).contains(reply.from());
    let (piece, square) = (piece_on(board, reply.from()), reply.to());
    let targets = pieces_on(reply.after.board(), Some(targets).filter(|targets| targets.any())?);
    Finding::fault(format!("This only drives {piece} to {square}, where it bears on {targets}."))
        .filter(|_| is_driven && !drives_it_too && !tried.played.is_capture() && !has_a_sequel(case))
}

/// The move takes a pawn on the far wing, and the better move leaves it.
pub(super) fn pawn_grab(case: &Case) -> Option<Finding> {
    let (tried, board) = (case.tried, case.tried.before.board());
    let is_a_grab = tried.played.capture() == Some(Role::Pawn)
        && !matches!(tried.played.role(), Role::Pawn | Role::King)
        && exchange_gain(&tried.before, tried.played) > 0;
    let is_far = board.kings().into_iter().all(|king| king.file().distance(tried.to().file()) > 2);
    if !is_a_grab || !is_far || case.best.captures_on(tried.to()) {
        return None;
    }
    let at_home: Bitboard = undeveloped(board, case.mover());
    let also = if at_home.any() {
        format!(", with {} still at home", pieces_on(board, at_home))
    } else {
        String::new()
    };
    let (piece, opponent) = (role_name(tried.played.role()), case.opponent());
    Finding::fault(format!(
        "Grabbing the pawn takes the {piece} out of play{also}, and gives {opponent} time for {}.",
        case.follows(1)
    ))
}

/// Whether anything is won in the first moves after the error.
pub(super) fn is_sharp(case: &Case) -> bool {
    let near = case.refutation.cut(NEAR_PLIES + 1);
    let is_taken_back = |ply: usize, half: &HalfMove| {
        let last = ply.checked_sub(1).map_or(case.tried, |last| &near.moves[last]);
        last.captures_on(half.to())
    };
    near.moves.iter().enumerate().any(|(ply, half)| {
        half.played.is_capture() && exchange_gain(&half.before, half.played) > 0 && !is_taken_back(ply, half)
    })
}
