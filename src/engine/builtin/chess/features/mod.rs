//! What the evaluation sees in a position. Each feature is counted and multiplied by its weight.
//!
//! `benches/fit` compiles this folder with a `tapered` of its own, so it may use nothing else of the crate.

mod chances;
mod officers;
mod pawns;
mod squares;
mod threats;
#[rustfmt::skip]
mod weights;

use shakmaty::{Bitboard, Board, ByColor, ByRole, Chess, Color, Position, Square, attacks};

pub(super) use self::{
    chances::{LEAST_CHANCES, MOST_CHANCES, USUAL_CHANCES, cannot_win, chances},
    pawns::Structure,
    squares::pawn_attacks,
};
use self::{squares::*, weights::*};
use super::tapered::Tapered;

pub(super) const FULL_PHASE: i32 = 24;
/// Danger to a king is worth its square, divided by this.
pub(super) const DANGER_SCALE: i32 = 512;

/// How much of the middlegame is left, up to `FULL_PHASE`.
pub(super) fn phase(board: &Board) -> i32 {
    officer_points(board, board.occupied()).min(FULL_PHASE)
}

/// One side's men, the squares they attack, and their worth so far.
struct Army<'a> {
    board: &'a Board,
    color: Color,
    is_to_move: bool,
    men: Bitboard,
    pawns: Bitboard,
    king: Square,
    attacks_by: ByRole<Bitboard>,
    attacks: Bitboard,
    attacks_twice: Bitboard,
    worth: Tapered,
    /// To the other side's king.
    danger: Tapered,
}

/// Each side's worth, and its danger to the other's king.
pub(super) fn weigh(position: &Chess, structures: &ByColor<Structure>) -> ByColor<(Tapered, Tapered)> {
    // With the methods inlined, each colour gets code of its own that never asks which way is forward.
    let mut white = Army::new(position, Color::White, structures.white.clone());
    let mut black = Army::new(position, Color::Black, structures.black.clone());
    white.weigh_officers(&black);
    black.weigh_officers(&white);
    white.weigh_contact(&black, structures.white.passers);
    black.weigh_contact(&white, structures.black.passers);
    ByColor { white: (white.worth, white.danger), black: (black.worth, black.danger) }
}

impl<'a> Army<'a> {
    #[inline(always)]
    fn new(position: &'a Chess, color: Color, Structure { mut worth, danger, .. }: Structure) -> Self {
        let (board, is_to_move) = (position.board(), position.turn() == color);
        let (pawns, king) = (board.by_piece(color.pawn()), king_of(board, color));
        let (by_pawn, by_king) = (pawn_attacks(pawns, color), attacks::king_attacks(king));
        let by_two_pawns = east(forward(pawns, color)) & west(forward(pawns, color));
        worth.add(TEMPO, is_to_move);
        worth.add(MAY_CASTLE, position.castles().has_color(color));
        Self {
            board,
            color,
            is_to_move,
            men: board.by_color(color),
            pawns,
            king,
            attacks_by: ByRole { pawn: by_pawn, king: by_king, ..ByRole::default() },
            attacks: by_pawn | by_king,
            attacks_twice: by_pawn & by_king | by_two_pawns,
            worth,
            danger,
        }
    }

    /// The features that need the attacks of both sides.
    #[inline(always)]
    fn weigh_contact(&mut self, enemy: &Self, passers: Bitboard) {
        self.weigh_passers(enemy, passers);
        self.weigh_threats(enemy);
        self.weigh_room(enemy);
        self.weigh_king_attack(enemy);
    }

    /// The squares around the king, and one more rank of them towards the enemy.
    #[inline(always)]
    fn king_zone(&self) -> Bitboard {
        self.attacks_by.king | forward(self.attacks_by.king, self.color)
    }
}
