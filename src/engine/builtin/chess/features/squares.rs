//! Sets of squares, seen from one side.

use shakmaty::{Bitboard, Board, Color, File, Square};

#[inline(always)]
pub(super) fn count(squares: Bitboard) -> i32 {
    squares.count() as i32
}

/// 1 for a minor piece, 2 for a rook and 4 for a queen.
#[inline(always)]
pub(super) fn officer_points(board: &Board, men: Bitboard) -> i32 {
    count(men & (board.knights() | board.bishops()))
        + 2 * count(men & board.rooks())
        + 4 * count(men & board.queens())
}

/// A legal position has both kings.
#[inline(always)]
pub(super) fn king_of(board: &Board, color: Color) -> Square {
    board.by_piece(color.king()).first().unwrap_or(Square::A1)
}

/// From 0, the home rank.
#[inline(always)]
pub(super) fn rank(square: Square, color: Color) -> usize {
    color.relative_rank(square.rank()) as usize
}

#[inline(always)]
pub(super) fn from_edge(file: File) -> usize {
    (file as usize).min(7 - file as usize)
}

/// A square's number from the home rank up, mirrored so that `king` is on the right.
#[inline(always)]
pub(super) fn place(square: Square, color: Color, king: Square) -> usize {
    square as usize ^ color.fold_wb(0, 56) ^ if king.file() < File::E { 7 } else { 0 }
}

/// How a square lies from a king, as a number: up to 7 ranks, each of up to 7 files.
#[inline(always)]
pub(super) fn offset(square: Square, king: Square) -> usize {
    (8 * square.rank().distance(king.rank()) + square.file().distance(king.file())) as usize
}

#[inline(always)]
pub(super) fn shade(square: Square) -> Bitboard {
    if square.is_light() { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES }
}

#[inline(always)]
pub(super) fn forward(squares: Bitboard, color: Color) -> Bitboard {
    Bitboard(color.fold_wb(squares.0 << 8, squares.0 >> 8))
}

#[inline(always)]
pub(super) fn east(squares: Bitboard) -> Bitboard {
    Bitboard(squares.0 << 1) & !Bitboard::from_file(File::A)
}

#[inline(always)]
pub(super) fn west(squares: Bitboard) -> Bitboard {
    Bitboard(squares.0 >> 1) & !Bitboard::from_file(File::H)
}

#[inline(always)]
pub(super) fn beside(squares: Bitboard) -> Bitboard {
    east(squares) | west(squares)
}

#[inline(always)]
pub(crate) fn pawn_attacks(pawns: Bitboard, color: Color) -> Bitboard {
    beside(forward(pawns, color))
}

/// The squares in front of this one on its file.
#[inline(always)]
pub(super) fn road(square: Square, color: Color) -> Bitboard {
    const A_FILE: u64 = Bitboard::from_file(File::A).0;
    let index = u32::from(square);
    Bitboard(color.fold_wb(A_FILE << 8 << index, A_FILE >> 1 >> (63 - index)))
}

#[inline(always)]
pub(super) fn roads(squares: Bitboard, color: Color) -> Bitboard {
    let spread = |all: u64, step: u32| all | color.fold_wb(all << step, all >> step);
    Bitboard(spread(spread(spread(forward(squares, color).0, 8), 16), 32))
}
