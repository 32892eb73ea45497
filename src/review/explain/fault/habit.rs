//! The faults that waste a move: a check or a capture for its own sake, a piece that is driven back or in the
//! way, and pieces left at home.

use shakmaty::{Bitboard, Position as _, Role, Square, attacks};

use super::Blame;
use crate::{
    review::{
        explain::{
            board::{
                develops, is_forced_retreat, is_forcing, is_on_central_file, mate_threatened, newly_attacked,
                pieces_on, undeveloped,
            },
            deed::TELLING,
            lesson::for_standing_alone,
            words::{piece_on, role_name},
        },
        motif::HalfMove,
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
            Some(reply) if develops(reply) && is_opening(blame) => {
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

fn is_quiet_piece_move(half: &HalfMove) -> bool {
    !matches!(half.played.role(), Role::Pawn | Role::King)
        && !half.played.is_capture()
        && !half.after.is_check()
}

/// Where the piece that moved goes next, if the reply drives it off.
fn driven_to(blame: &Blame) -> Option<Square> {
    let (tried, again) = (blame.tried(), blame.case.lines.refutation.moves.get(1)?);
    let is_driven = newly_attacked(blame.reply()?).contains(tried.to()) && again.from() == tried.to();
    let is_quiet = [tried, again].into_iter().all(is_quiet_piece_move) && again.gain() >= 0;
    (is_driven && is_quiet && blame.case.swing <= 1).then(|| again.to())
}

pub(super) fn driven_back(blame: &Blame) -> Option<String> {
    let (square, piece) = (driven_to(blame)?, role_name(blame.tried().played.role()));
    let is_forced = is_forced_retreat(blame.case.lines.refutation.moves.get(1)?);
    (square == blame.tried().from() && is_forced)
        .then(|| format!("this loses time, as the {piece} is driven back to {square}"))
}

/// The piece that moved is driven to where the better move puts it.
pub(super) fn lost_move(blame: &Blame) -> Option<String> {
    let (tried, best, square) = (blame.tried(), blame.case.best, driven_to(blame)?);
    (best.from() == tried.from() && best.to() == square).then(|| {
        format!(
            "this loses a move, as the {} has to go to {square} after all",
            role_name(tried.played.role())
        )
    })
}

/// The piece stays where the better line soon puts a pawn or a minor piece, or before a bishop that has yet to come out.
pub(super) fn in_the_way(blame: &Blame) -> Option<String> {
    let (case, tried, square) = (blame.case, blame.tried(), blame.tried().to());
    let (before, after) = (tried.before.board(), tried.after.board());
    let needs_the_square = |half: &&HalfMove| {
        let role = half.played.role();
        let path =
            if role == Role::Pawn { attacks::between(half.from(), half.to()) } else { Bitboard::EMPTY };
        let is_another_kind =
            before.role_at(half.from()) == Some(role) && role != tried.played.role() && role <= Role::Bishop;
        path.with(half.to()).contains(square) && is_another_kind && !half.played.is_capture()
    };
    let is_shut_in = |&at: &Square| {
        let [had, has] = [before, after].map(|board| (board.attacks_from(at) & !board.occupied()).count());
        had > 2 && has == 0 && case.best.to() != square
    };
    let wanted = case.lines.better.moves.iter().step_by(2).take(2).find(needs_the_square).map(HalfMove::from);
    let bishops = undeveloped(after, case.mover()) & after.bishops();
    let other = wanted.or_else(|| bishops.into_iter().find(is_shut_in))?;
    let stays =
        case.lines.refutation.moves.iter().take(4).all(|half| ![half.from(), half.to()].contains(&square));
    let is_only_slow = blame.reply()?.gain() <= 0
        && case.fall <= MOST_FALL_FOR_TIME
        && blame.harm.is_none_or(|harm| harm.weight < TELLING);
    let (piece, other) = (role_name(tried.played.role()), piece_on(before, other));
    (is_quiet_piece_move(tried) && stays && is_only_slow)
        .then(|| format!("on {square} the {piece} is in the way of {other}"))
}
