//! ChessBase names a piece by its kind and number, such as "the second rook".

use shakmaty::{Board, ByColor, ByRole, CastlingSide, Color, Move, Role, Square};

use super::setup::square;

/// Only eight pawns and three of another kind can be named, but the others move up in their turn.
const MOST_OF_A_KIND: usize = 16;
/// A place that holds no piece.
const GONE: u8 = u8::MAX;

/// The squares of one side's pieces of one kind, in the order of their numbers.
#[derive(Clone, Copy)]
struct Roster([u8; MOST_OF_A_KIND]);

impl Default for Roster {
    fn default() -> Self {
        Self([GONE; MOST_OF_A_KIND])
    }
}

impl Roster {
    #[inline]
    fn number_of(&self, square: u8) -> Option<usize> {
        self.0.iter().position(|&own| own == square)
    }

    #[inline]
    fn replace(&mut self, old: u8, new: u8) {
        if let Some(number) = self.number_of(old) {
            self.0[number] = new;
        }
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Pieces(ByColor<ByRole<Roster>>);

impl Pieces {
    pub(super) fn of_board(board: &Board) -> Self {
        let mut pieces = Self::default();
        for square in (0..64).map(square) {
            if let Some(piece) = board.piece_at(square) {
                pieces.0[piece.color][piece.role].replace(GONE, square.into());
            }
        }
        pieces
    }

    /// `number` counts from 0.
    #[inline]
    pub(super) fn square_of(&self, color: Color, role: Role, number: u8) -> Option<Square> {
        Square::try_from(*self.0[color][role].0.get(usize::from(number))?).ok()
    }

    /// Pawns keep their numbers. Other pieces close the gap.
    fn remove(&mut self, color: Color, role: Role, square: Square) {
        let kind = &mut self.0[color][role];
        if let Some(number) = kind.number_of(square.into()) {
            kind.0[number] = GONE;
            if role != Role::Pawn {
                kind.0[number..].rotate_left(1);
            }
        }
    }

    #[inline]
    pub(super) fn play(&mut self, color: Color, played: Move) {
        match played {
            Move::Normal { role, from, capture, to, promotion } => {
                if let Some(captured) = capture {
                    self.remove(!color, captured, to);
                }
                match promotion {
                    None => self.0[color][role].replace(from.into(), to.into()),
                    Some(promoted) => {
                        self.remove(color, role, from);
                        self.0[color][promoted].replace(GONE, to.into());
                    }
                }
            }
            Move::EnPassant { from, to } => {
                self.remove(!color, Role::Pawn, Square::from_coords(to.file(), from.rank()));
                self.0[color].pawn.replace(from.into(), to.into());
            }
            Move::Castle { king, rook } => {
                let side = CastlingSide::from_king_side(king < rook);
                self.0[color].king.replace(king.into(), side.king_to(color).into());
                self.0[color].rook.replace(rook.into(), side.rook_to(color).into());
            }
            Move::Put { .. } => {}
        }
    }
}
