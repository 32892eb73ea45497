//! A main line played on a bare board, several times as fast as on a position that knows the rules.

use std::sync::LazyLock;

use shakmaty::{Bitboard, Board, CastlingSide, Color, Move, Piece, Role, Square};

use super::{
    MainLine, Packed,
    packed::{CASTLE, EN_PASSANT, NORMAL, NULL},
};
use crate::rules::Position;

/// Slot 0 stands for an empty square. A piece's slot is its role, plus 8 if it is White's.
pub(crate) const SLOTS: usize = 16;
const WHITE_SLOTS: u8 = 8;

#[inline]
pub(crate) fn slot_of(piece: Piece) -> usize {
    usize::from(u8::from(piece.role) + piece.color.fold_wb(WHITE_SLOTS, 0))
}

/// Where the pieces stand.
#[derive(Clone)]
pub(crate) struct Placement {
    slots: [u8; 64],
    squares: [Bitboard; SLOTS],
    counts: [u8; SLOTS],
}

impl Placement {
    pub(crate) fn of(board: &Board) -> Self {
        let mut placement = Self { slots: [0; 64], squares: [Bitboard::EMPTY; SLOTS], counts: [0; SLOTS] };
        for (square, piece) in board {
            placement.put(square, slot_of(piece) as u8);
            placement.counts[slot_of(piece)] += 1;
        }
        placement
    }

    #[inline]
    pub(crate) fn squares(&self, slot: usize) -> Bitboard {
        self.squares[slot % SLOTS]
    }

    /// How many pieces each slot has.
    #[inline]
    pub(crate) fn counts(&self) -> &[u8; SLOTS] {
        &self.counts
    }

    #[inline]
    fn put(&mut self, square: Square, slot: u8) {
        self.slots[usize::from(square)] = slot;
        self.squares[usize::from(slot) % SLOTS].add(square);
    }

    /// Empties a square, and tells what stood on it.
    #[inline]
    fn lift(&mut self, square: Square) -> u8 {
        let slot = std::mem::take(&mut self.slots[usize::from(square)]);
        self.squares[usize::from(slot) % SLOTS].discard(square);
        slot
    }

    #[inline(always)]
    fn play(&mut self, packed: Packed) -> Step {
        if packed.kind() != NORMAL {
            return self.play_rarer(packed);
        }
        let (from, to) = (packed.origin(), packed.target());
        let mover = self.lift(from);
        let taken = self.lift(to);
        self.put(to, mover);
        self.counts[usize::from(taken) % SLOTS] -= u8::from(taken != 0);
        Step { role: role_in(mover), from, to, taken: role_in(taken), promotion: None, castles: None }
    }

    #[inline(never)]
    fn play_rarer(&mut self, packed: Packed) -> Step {
        let (from, to) = (packed.origin(), packed.target());
        let kind = packed.kind();
        if kind == NULL {
            return Step::NULL;
        }
        let mover = self.lift(from);
        let mut taken = self.lift(to);
        let mut step = Step { role: role_in(mover), from, to, taken: None, promotion: None, castles: None };
        let on_own_rank = |file| Square::from_coords(file, from.rank());
        match kind {
            CASTLE => {
                let side = CastlingSide::from_king_side(from < to);
                self.put(on_own_rank(side.king_to_file()), mover);
                self.put(on_own_rank(side.rook_to_file()), taken);
                step.castles = Some(side);
                return step;
            }
            EN_PASSANT => {
                taken = self.lift(on_own_rank(to.file()));
                self.put(to, mover);
            }
            // Chess has no drops, so this is a promotion, whose kind is the new role.
            _ => {
                let promoted = mover & WHITE_SLOTS | kind as u8;
                self.put(to, promoted);
                self.counts[usize::from(mover) % SLOTS] -= 1;
                self.counts[usize::from(promoted) % SLOTS] += 1;
                step.promotion = role_in(promoted);
            }
        }
        self.counts[usize::from(taken) % SLOTS] -= u8::from(taken != 0);
        step.taken = role_in(taken);
        step
    }
}

#[inline]
fn role_in(slot: u8) -> Option<Role> {
    const ROLES: [Option<Role>; WHITE_SLOTS as usize] = {
        let [pawn, knight, bishop, rook, queen, king] = Role::ALL;
        [None, Some(pawn), Some(knight), Some(bishop), Some(rook), Some(queen), Some(king), None]
    };
    ROLES[usize::from(slot % WHITE_SLOTS)]
}

/// A half-move, as patterns look at it.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    /// None for a null move.
    pub(crate) role: Option<Role>,
    pub(crate) from: Square,
    pub(crate) to: Square,
    pub(crate) taken: Option<Role>,
    pub(crate) promotion: Option<Role>,
    pub(crate) castles: Option<CastlingSide>,
}

impl Step {
    const NULL: Self =
        Self { role: None, from: Square::A1, to: Square::A1, taken: None, promotion: None, castles: None };

    fn of(played: Move) -> Self {
        Self {
            role: Some(played.role()),
            from: played.from().unwrap_or(played.to()),
            to: played.to(),
            taken: played.capture(),
            promotion: played.promotion(),
            castles: played.castling_side(),
        }
    }

    /// Whether it changes the material.
    #[inline]
    pub(crate) fn changes_counts(&self) -> bool {
        self.taken.is_some() | self.promotion.is_some()
    }
}

/// The slots of the white and the black pawns.
pub(crate) fn pawn_slots() -> [usize; 2] {
    [Color::White, Color::Black].map(|color| slot_of(color.pawn()))
}

pub(crate) struct Replay<'a> {
    line: MainLine<'a>,
    pub(crate) placement: Placement,
    /// How many half-moves have been played.
    pub(crate) ply: usize,
    /// A variant's moves can do more than a bare board knows, so its whole position is kept.
    variant: Option<Box<Position>>,
}

impl<'a> Replay<'a> {
    /// Dōbutsu has no replay, and another variant only if `counts_variants`.
    #[inline]
    pub(crate) fn new(line: MainLine<'a>, counts_variants: bool) -> Option<Self> {
        static USUAL_START: LazyLock<Placement> = LazyLock::new(|| Placement::of(&Board::new()));
        if line.outline.is_standard {
            return Some(Self { line, placement: USUAL_START.clone(), ply: 0, variant: None });
        }
        let start = line.start().filter(|start| matches!(start, Position::Chess(_)))?;
        let placement = Placement::of(start.board());
        let variant = start.as_chess().is_none().then(|| Box::new(start));
        (variant.is_none() || counts_variants).then_some(Self { line, placement, ply: 0, variant })
    }

    pub(crate) fn is_chess(&self) -> bool {
        self.variant.is_none()
    }

    /// Plays the next half-move, if there is one.
    #[inline(always)]
    pub(crate) fn advance(&mut self) -> Option<Step> {
        let packed = self.line.move_at(self.ply)?;
        self.ply += 1;
        if self.variant.is_some() { self.advance_variant(packed) } else { Some(self.placement.play(packed)) }
    }

    #[cold]
    fn advance_variant(&mut self, packed: Packed) -> Option<Step> {
        let position = self.variant.as_mut()?;
        let play = packed.unpack(position.board())?;
        position.play(play);
        self.placement = Placement::of(position.board());
        Some(play.as_move().map_or(Step::NULL, Step::of))
    }
}
