//! `structure`: exactly these pawns.

use shakmaty::{Bitboard, Board, Color};

use super::value::BadValue;
use crate::{
    library::index::{GonePawns, Placement, pawn_slots},
    rules::{Position, parse_position},
};

const EXAMPLE: &str = "8/pp3ppp/2p5/3p4/3P4/4P3/PP3PPP/8";

/// White's pawns and Black's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Structure(pub(super) [Bitboard; 2]);

impl Structure {
    fn of(board: &Board) -> Self {
        Self([Color::White, Color::Black].map(|color| board.by_piece(color.pawn())))
    }

    /// Takes the pawns of any position, or of a FEN's first field with or without kings.
    pub(super) fn read(text: &str) -> Result<Self, BadValue> {
        let placement = text.split([' ', '_', '[']).find(|field| !field.is_empty()).unwrap_or_default();
        if let Ok(board) = placement.parse() {
            return Ok(Self::of(&board));
        }
        match parse_position(text) {
            Ok(position @ Position::Chess(_)) => Ok(Self::of(position.board())),
            Ok(Position::Dobutsu(_)) => Err("Dōbutsu has no pawn structures".into()),
            Err(error) => Err(format!("{error}; a right one is \"{EXAMPLE}\"").into()),
        }
    }

    pub(super) fn mirrored(self) -> Self {
        let [white, black] = self.0;
        Self([black.flip_vertical(), white.flip_vertical()])
    }

    pub(super) fn gone_pawns(self) -> GonePawns {
        let [white, black] = self.0;
        GonePawns::new(u16::from_le_bytes([(white.0 >> 8) as u8, (black.0 >> 48) as u8]))
    }

    #[inline]
    pub(super) fn holds(&self, placement: &Placement) -> bool {
        pawn_slots().map(|slot| placement.squares(slot)) == self.0
    }
}

/// The typed filter for games that come to have this position's pawns. Dōbutsu has none.
pub(crate) fn structure_term(position: &Position) -> Option<String> {
    let mut pawns = position.board().clone();
    for square in pawns.occupied() & !pawns.pawns() {
        pawns.discard_piece_at(square);
    }
    super::term_in_variant(position, &format!("structure:{pawns}"))
}
