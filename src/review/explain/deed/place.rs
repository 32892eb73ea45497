//! The deeds that win nothing at once: a better place for a piece, or a worse one for the enemy's.

use shakmaty::{Bitboard, File, Position as _, Rank, Role, Square, attacks};

use super::{Found, Step, aimed_at, found};
use crate::review::explain::{
    board::{
        develops, doubled_pawns, is_on_central_file, pawns, pieces_on, reaches_seventh_rank, undeveloped,
    },
    words::role_name,
};

fn own_rooks(step: &Step) -> Bitboard {
    step.board().by_piece(Role::Rook.of(step.side()))
}

pub(super) fn doubles_on_seventh(step: &Step) -> Option<Found> {
    reaches_seventh(step)?;
    found("doubles the rooks on the seventh rank")
        .filter(|_| (own_rooks(step) & Bitboard::from_rank(step.half.to().rank())).more_than_one())
}

pub(super) fn reaches_seventh(step: &Step) -> Option<Found> {
    let rank = Bitboard::from_rank(step.half.to().rank());
    let has_prey = (pawns(step.board(), !step.side()) & rank).any();
    found("brings the rook to the seventh rank")
        .filter(|_| reaches_seventh_rank(step.half) && has_prey && !step.is_taken_at_once())
}

/// The file without pawns that a rook has come to.
fn open_file(step: &Step) -> Option<File> {
    let (half, board) = (step.half, step.board());
    let file =
        Some(half.to().file()).filter(|&file| (board.pawns() & Bitboard::from_file(file)).is_empty())?;
    (half.played.role() == Role::Rook && half.from().file() != file && board.pawns().count() >= 8)
        .then_some(file)
}

pub(super) fn contests_file(step: &Step) -> Option<Found> {
    let file = open_file(step)?;
    let faced = step.board().attacks_from(step.half.to()) & Bitboard::from_file(file) & step.board().rooks();
    found(format!("contests the open {file}-file")).filter(|_| (faced & step.half.after.us()).any())
}

pub(super) fn takes_open_file(step: &Step) -> Option<Found> {
    let file = open_file(step)?;
    let sees_far = (step.board().attacks_from(step.half.to()) & Bitboard::from_file(file)).count() > 3;
    found(format!("takes the open {file}-file"))
        .filter(|_| sees_far && !step.is_taken_at_once() && !step.half.played.is_capture())
}

pub(super) fn doubles_on_open_file(step: &Step) -> Option<Found> {
    let file = takes_open_file(step).and(open_file(step))?;
    found(format!("doubles the rooks on the open {file}-file"))
        .filter(|_| (own_rooks(step) & Bitboard::from_file(file)).more_than_one())
}

pub(super) fn takes_outpost(step: &Step) -> Option<Found> {
    let (side, to) = (step.side(), step.half.to());
    let can_drive_off = |pawn: Square| {
        pawn.file().distance(to.file()) == 1
            && side.relative_rank(pawn.rank()) > side.relative_rank(to.rank())
    };
    let is_held = (attacks::pawn_attacks(!side, to) & pawns(step.board(), side)).any();
    let is_deep = (File::B..=File::G).contains(&to.file())
        && (Rank::Fourth..=Rank::Sixth).contains(&side.relative_rank(to.rank()));
    if step.half.played.role() != Role::Knight
        || !is_deep
        || step.board().pawns().count() < 8
        || step.is_taken_at_once()
    {
        return None;
    }
    found("posts the knight where no pawn can drive it off")
        .filter(|_| is_held && !pawns(step.board(), !side).into_iter().any(can_drive_off))
}

pub(super) fn strikes(step: &Step) -> Option<Found> {
    let half =
        Some(step.half).filter(|half| half.played.role() == Role::Pawn && !half.played.is_capture())?;
    let struck = attacks::pawn_attacks(step.side(), half.to()) & half.after.us();
    // Where a piece is hit too, the pawn beside it is not the point.
    aimed_at(struck, format!("strikes at {}", pieces_on(step.board(), struck)))
        .filter(|_| struck.any() && struck.is_subset(step.board().pawns()))
}

/// The same, where the file that this opens has a rook of the side's on it.
pub(super) fn opens_file(step: &Step) -> Option<Found> {
    let (strike, file) = (strikes(step)?, step.half.to().file());
    let is_the_only_pawn = !doubled_pawns(step.board(), step.side()).contains(step.half.to());
    let is_backed = (own_rooks(step) & Bitboard::from_file(file))
        .into_iter()
        .any(|rook| step.board().attacks_from(rook).contains(step.half.to()));
    let mut own_moves = step.own_moves().skip(1).take(4);
    let is_used = step.is_taken_at_once()
        || own_moves.any(|own| own.from() == step.half.to() && own.played.is_capture());
    aimed_at(strike.targets, format!("{}, to open the {file}-file for the rook", strike.words))
        .filter(|_| is_the_only_pawn && is_backed && is_used)
}

/// A pawn comes to stand before a centre pawn that has not moved, and so keeps a bishop at home.
pub(super) fn drives_wedge(step: &Step) -> Option<Found> {
    let (half, board, victim) = (step.half, step.board(), !step.side());
    let blocked = step.square_ahead().filter(|&at| is_on_central_file(at))?;
    let bishops = undeveloped(board, victim) & board.bishops() & attacks::king_attacks(blocked);
    let bishop = bishops.first().filter(|_| pawns(board, victim).contains(blocked))?;
    let is_unmoved = victim.relative_rank(blocked.rank()) == Rank::Second;
    found(format!("blocks {}, hemming in {}", step.name(blocked), step.name(bishop)))
        .filter(|_| half.played.role() == Role::Pawn && is_unmoved && !half.after.is_check())
}

pub(super) fn brings_out(step: &Step) -> Option<Found> {
    found(format!("develops the {}", role_name(step.half.played.role())))
        .filter(|_| develops(step.half) && !step.is_taken_at_once() && !step.half.played.is_capture())
}
