//! The faults that waste a move: a check or a capture for its own sake, and pieces left at home.

use shakmaty::{Position as _, Role};

use super::Blame;
use crate::{
    review::explain::{
        board::{develops, is_forcing, is_on_central_file, mate_threatened, pieces_on, undeveloped},
        lesson::for_standing_alone,
    },
    rules::color_name,
};

const OPENING_MOVES: u32 = 15;
/// In centipawns. A move that is merely slow costs no more.
const MOST_FALL_FOR_TIME: i32 = 200;

pub(super) fn is_opening(blame: &Blame) -> bool {
    blame.tried().before.fullmoves().get() <= OPENING_MOVES
}

pub(super) fn idle_check(blame: &Blame) -> Option<String> {
    let (case, next) = (blame.case, blame.case.lines.refutation.moves.get(1)?);
    let takes_nothing = [case.tried, case.reply()?, next].iter().all(|half| !half.played.is_capture());
    (case.tried.after.is_check() && takes_nothing && !next.after.is_check() && !case.best.after.is_check())
        .then(|| match case.reply() {
            Some(reply) if reply.played.role() == Role::King => {
                format!("the check only drives the king to {}", reply.to())
            }
            Some(reply) if develops(reply) => {
                format!("the check only helps {} to develop", color_name(!case.mover()))
            }
            _ => "the check leads nowhere".into(),
        })
}

/// The move takes a pawn far from both kings, and the better move leaves it.
pub(super) fn pawn_grab(blame: &Blame) -> Option<String> {
    let (case, tried) = (blame.case, blame.tried());
    let is_a_grab = tried.played.capture() == Some(Role::Pawn)
        && !matches!(tried.played.role(), Role::Pawn | Role::King)
        && tried.gain() > 0;
    let is_far =
        tried.before.board().kings().into_iter().all(|king| king.file().distance(tried.to().file()) > 2);
    (is_a_grab && is_far && case.swing < 1 && !case.best.played.is_capture())
        .then(|| "grabbing the pawn costs time".into())
}

pub(super) fn slow_development(blame: &Blame) -> Option<String> {
    let (case, tried, board) = (blame.case, blame.tried(), blame.tried().before.board());
    let at_home = undeveloped(board, case.mover());
    let is_central_pawn = tried.played.role() == Role::Pawn && is_on_central_file(tried.from());
    let is_idle = !develops(tried)
        && !is_central_pawn
        && !tried.played.is_castle()
        && !tried.played.is_capture()
        && mate_threatened(tried).is_none();
    let was_free = !tried.before.is_check() && blame.was_mover_safe();
    let is_quiet = case.swing < 1
        && case.fall < MOST_FALL_FOR_TIME
        && !is_forcing(case.reply()?)
        && for_standing_alone(case, &case.lines.refutation) <= 0;
    let was_due =
        is_opening(blame) && at_home.more_than_one() && (develops(case.best) || case.best.played.is_castle());
    (is_idle && was_free && is_quiet && was_due)
        .then(|| format!("this loses time, with {} still at home", pieces_on(board, at_home)))
}
