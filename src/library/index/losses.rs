//! How few of each piece a side has had, which rules most games out of a search for an ending.

use shakmaty::{Color, Piece, Role};

const PIECES: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// Two bits for each side's knights, bishops, rooks and queens: whether the side has at some time
/// had at most one of them, and none. A later promotion does not undo that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Losses(pub(super) u16);

impl Losses {
    /// Those of a board with this many of each piece.
    pub(crate) fn of(count: impl Fn(Piece) -> usize) -> Self {
        let mut losses = Self::default();
        for color in Color::ALL {
            for role in PIECES {
                losses.note(role.of(color), count(role.of(color)));
            }
        }
        losses
    }

    #[inline]
    pub(super) fn note(&mut self, piece: Piece, left: usize) {
        if let Some(place) = PIECES.iter().position(|&role| role == piece.role) {
            let bits = u16::from(left <= 1) | u16::from(left == 0) << 1;
            self.0 |= bits << (2 * place + piece.color.fold_wb(8, 0));
        }
    }

    #[inline]
    pub(crate) fn include(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}
