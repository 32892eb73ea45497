//! A half-move in two bytes.

use shakmaty::{Bitboard, Board, CastlingSide, Move, Role, Square};

use crate::rules::Play;

pub(super) const NORMAL: u16 = 0;
/// Kinds 1 to 6 are promotions to that role.
pub(super) const EN_PASSANT: u16 = 7;
pub(super) const CASTLE: u16 = 8;
const DROP: u16 = 9;
pub(super) const NULL: u16 = 10;

/// What can be told of a half-move without a board, beside its squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sort {
    Plain,
    Promotion,
    ShortCastling,
    LongCastling,
}

impl Sort {
    pub(crate) const ALL: [Self; 4] = [Self::Plain, Self::Promotion, Self::ShortCastling, Self::LongCastling];
}

/// Six bits for the origin, six for the target and four for the kind. A drop has its role in place
/// of an origin, and castling has the rook's square as its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Packed(u16);

impl Packed {
    #[inline(always)]
    pub(crate) fn new(play: Play) -> Self {
        let Play::Move(played) = play else { return Self(NULL << 12) };
        let kind = match played {
            Move::Normal { promotion, .. } => promotion.map_or(NORMAL, u16::from),
            Move::EnPassant { .. } => EN_PASSANT,
            Move::Castle { .. } => CASTLE,
            Move::Put { .. } => DROP,
        };
        let origin = played.from().map_or(played.role().into(), u16::from);
        Self(origin | u16::from(played.to()) << 6 | kind << 12)
    }

    /// Two zeros stand for no move, since none goes from a1 to a1.
    #[inline]
    pub(crate) fn from_bytes(bytes: [u8; 2]) -> Option<Self> {
        let bits = u16::from_le_bytes(bytes);
        (bits != 0).then_some(Self(bits))
    }

    pub(crate) fn to_bytes(self) -> [u8; 2] {
        self.0.to_le_bytes()
    }

    #[inline]
    pub(crate) fn origin(self) -> Square {
        Square::new(u32::from(self.0 & 63))
    }

    #[inline]
    pub(crate) fn target(self) -> Square {
        Square::new(u32::from(self.0 >> 6 & 63))
    }

    #[inline]
    pub(super) fn kind(self) -> u16 {
        self.0 >> 12
    }

    #[inline]
    pub(crate) fn sort(self) -> Sort {
        match self.kind() {
            NORMAL | EN_PASSANT | DROP | NULL => Sort::Plain,
            CASTLE if self.origin() < self.target() => Sort::ShortCastling,
            CASTLE => Sort::LongCastling,
            _ => Sort::Promotion,
        }
    }

    #[inline]
    pub(crate) fn unpack(self, board: &Board) -> Option<Play> {
        let (from, to) = (self.origin(), self.target());
        Some(Play::Move(match self.kind() {
            EN_PASSANT => Move::EnPassant { from, to },
            CASTLE => Move::Castle { king: from, rook: to },
            DROP => Move::Put { role: Role::try_from(self.0 & 63).ok()?, to },
            NULL => return Some(Play::Null),
            kind => Move::Normal {
                role: board.role_at(from)?,
                from,
                capture: board.role_at(to),
                to,
                promotion: Role::try_from(kind).ok(),
            },
        }))
    }

    /// Whether it takes a piece on its target square, in standard chess.
    #[inline]
    pub(crate) fn lands_on(self, occupied: Bitboard) -> bool {
        self.kind() < EN_PASSANT && occupied.contains(self.target())
    }

    /// The occupied squares after this move, in standard chess.
    #[inline]
    pub(crate) fn occupy(self, occupied: Bitboard) -> Bitboard {
        let (from, to) = (self.origin(), self.target());
        let on_own_rank = |file| Square::from_coords(file, from.rank());
        match self.kind() {
            ..EN_PASSANT => occupied.without(from).with(to),
            EN_PASSANT => occupied.without(from).without(on_own_rank(to.file())).with(to),
            CASTLE => {
                let side = CastlingSide::from_king_side(from < to);
                let lifted = occupied.without(from).without(to);
                lifted.with(on_own_rank(side.king_to_file())).with(on_own_rank(side.rook_to_file()))
            }
            _ => occupied,
        }
    }
}
