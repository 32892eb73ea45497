//! A line of moves, with the board before and after each.

use shakmaty::{Board, Chess, Color, Move, Position as _, Role, Square};

use super::safety::material_gain;
use crate::rules::Play;

#[derive(Clone, Debug)]
pub(in crate::review) struct HalfMove {
    pub(in crate::review) before: Chess,
    pub(in crate::review) played: Move,
    pub(in crate::review) after: Chess,
}

impl HalfMove {
    /// The move must be legal.
    pub(in crate::review) fn new(before: &Chess, played: Move) -> Self {
        let mut after = before.clone();
        after.play_unchecked(played);
        Self { before: before.clone(), played, after }
    }

    /// The same move from another position, if it can be played there.
    pub(in crate::review) fn replayed(&self, position: &Chess) -> Option<Self> {
        let parts = |of: Move| (of.from(), of.to(), of.role(), of.capture(), of.promotion());
        let same = position.legal_moves().into_iter().find(|&legal| parts(legal) == parts(self.played))?;
        Some(Self::new(position, same))
    }

    pub(in crate::review) fn from(&self) -> Square {
        self.played.from().unwrap_or(self.played.to())
    }

    /// Where the piece lands; the king, in castling.
    pub(in crate::review) fn to(&self) -> Square {
        match self.played.castling_side() {
            Some(side) => side.king_to(self.before.turn()),
            None => self.played.to(),
        }
    }

    /// Where the piece stands that the move takes, if it takes one.
    pub(in crate::review) fn victim_square(&self) -> Square {
        if self.played.is_en_passant() {
            Square::from_coords(self.to().file(), self.from().rank())
        } else {
            self.to()
        }
    }

    /// What the moved piece is once it has landed.
    pub(in crate::review) fn landed(&self) -> Role {
        self.played.promotion().unwrap_or(self.played.role())
    }

    /// The points that the move wins, or loses, once the exchange on its square has ended.
    pub(in crate::review) fn gain(&self) -> i32 {
        super::safety::exchange_gain(&self.before, self.played)
    }

    pub(in crate::review) fn captures_on(&self, square: Square) -> bool {
        self.played.is_capture() && self.to() == square
    }
}

/// Our moves and the opponent's replies in turn.
#[derive(Clone, Debug)]
pub(in crate::review) struct Combination {
    pub(in crate::review) start: Chess,
    /// The opponent's move that led to the start, if it is known.
    pub(in crate::review) lead_in: Option<HalfMove>,
    pub(in crate::review) moves: Vec<HalfMove>,
}

impl Combination {
    /// It ends before the first move that is a pass, or is not legal.
    pub(in crate::review) fn new(start: &Chess, lead_in: Option<HalfMove>, plays: &[Play]) -> Self {
        let mut line = Self { start: start.clone(), lead_in, moves: Vec::new() };
        for play in plays {
            match play.as_move() {
                Some(played) if line.end().is_legal(played) => line.push(played),
                _ => break,
            }
        }
        line
    }

    pub(in crate::review) fn push(&mut self, played: Move) {
        self.moves.push(HalfMove::new(self.end(), played));
    }

    pub(in crate::review) fn end(&self) -> &Chess {
        self.moves.last().map_or(&self.start, |last| &last.after)
    }

    pub(in crate::review) fn us(&self) -> Color {
        self.start.turn()
    }

    /// The first `plies` half-moves.
    pub(in crate::review) fn cut(&self, plies: usize) -> Self {
        let mut line = self.clone();
        line.moves.truncate(plies);
        line
    }

    /// Motifs are defined on such a line.
    pub(in crate::review) fn up_to_our_last_move(&self) -> Self {
        let plies = self.moves.len();
        self.cut(if plies.is_multiple_of(2) { plies.saturating_sub(1) } else { plies })
    }

    /// The points of material that we have gained between the start and `board`.
    pub(in crate::review) fn gain(&self, board: &Board) -> i32 {
        material_gain(self.start.board(), board, self.us())
    }

    pub(super) fn turns(&self) -> impl Iterator<Item = Turn<'_>> {
        self.moves.iter().enumerate().step_by(2).map(|(ply, ours)| Turn { line: self, ply, ours })
    }
}

/// One of our moves, in its place in the line.
pub(super) struct Turn<'a> {
    pub(super) line: &'a Combination,
    pub(super) ply: usize,
    pub(super) ours: &'a HalfMove,
}

impl Turn<'_> {
    /// The half-move so many before this one, inside the line: 1 is the opponent's, 2 is ours.
    pub(super) fn earlier(&self, plies: usize) -> Option<&HalfMove> {
        self.line.moves.get(self.ply.checked_sub(plies)?)
    }

    /// Like [`Self::earlier`], but it reaches the move that led to the line too.
    pub(super) fn earlier_or_lead_in(&self, plies: usize) -> Option<&HalfMove> {
        if plies == self.ply + 1 { self.line.lead_in.as_ref() } else { self.earlier(plies) }
    }

    pub(super) fn later(&self, plies: usize) -> Option<&HalfMove> {
        self.line.moves.get(self.ply + plies)
    }

    pub(super) fn is_our_last(&self) -> bool {
        self.later(2).is_none()
    }
}
