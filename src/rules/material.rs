//! Material, counted from the position and never from the moves.

use std::iter::repeat_n;

use shakmaty::{Color, Role};

use super::Position;

/// The pieces of `color` that have left the board, strongest first. A surplus piece is a promoted
/// pawn, not a lost one. Games with pockets show those instead.
pub(crate) fn captured(position: &Position, color: Color) -> Vec<Role> {
    if position.pockets().is_some() {
        return Vec::new();
    }
    let full = Position::start(position.variant()).board().material_side(color);
    let left = position.board().material_side(color);
    let pieces = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
    let promoted: u8 = pieces.iter().map(|&role| left[role].saturating_sub(full[role])).sum();
    let mut lost = Vec::new();
    for role in pieces {
        lost.extend(repeat_n(role, full[role].saturating_sub(left[role]).into()));
    }
    lost.extend(repeat_n(Role::Pawn, full.pawn.saturating_sub(left.pawn + promoted).into()));
    lost
}

/// White's lead in pawns, pieces in hand included.
pub(crate) fn material_lead(position: &Position) -> i32 {
    let total = |color: Color| -> i32 {
        let on_board = position.board().material_side(color);
        let in_hand = position.pockets().map(|pockets| pockets[color]).unwrap_or_default();
        let values = Role::ALL.into_iter().zip([1, 3, 3, 5, 9, 0]);
        values.map(|(role, value)| value * (i32::from(on_board[role]) + i32::from(in_hand[role]))).sum()
    };
    total(Color::White) - total(Color::Black)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::parse_fen;

    #[test]
    fn a_promoted_pawn_is_not_a_captured_one() {
        let position = parse_fen("rnbqkbn1/pppppppp/8/8/Q7/8/PPPPPPP1/RNBQKBNR b", None).unwrap();
        assert_eq!(captured(&position, Color::White), []);
        assert_eq!(captured(&position, Color::Black), [Role::Rook]);
        assert_eq!(material_lead(&position), 13);
    }
}
