use std::num::NonZeroU32;

use shakmaty::{
    Bitboard, Board, ByColor, ByRole, CastlingMode, CastlingSide, Chess, Color, EnPassantMode, File, Move,
    MoveList, Position as _, PositionError, Rank, Role, Setup, Square, fen::Fen, variant::VariantPosition,
    zobrist::Zobrist64,
};

use super::{MoveNumber, Variant, dobutsu::Dobutsu};

/// One half-move: a move, or the null move that analysts use to show a threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Play {
    Move(Move),
    Null,
}

impl Play {
    pub(crate) fn as_move(self) -> Option<Move> {
        match self {
            Self::Move(m) => Some(m),
            Self::Null => None,
        }
    }

    /// Where the piece came from (nowhere, for a drop) and where it landed; the king, in castling.
    pub(crate) fn squares(self) -> Option<(Option<Square>, Square)> {
        let m = self.as_move()?;
        let to =
            m.castling_side().map_or(m.to(), |side| Square::from_coords(side.king_to_file(), m.to().rank()));
        Some((m.from(), to))
    }
}

/// A legal position of any game that plyback plays. Nothing above this type knows the rules.
///
/// Two positions are equal when they repeat each other: the move counters do not count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Position {
    Chess(VariantPosition),
    Dobutsu(Dobutsu),
}

impl Default for Position {
    fn default() -> Self {
        Self::Chess(VariantPosition::Chess(Chess::new()))
    }
}

impl From<Chess> for Position {
    #[inline]
    fn from(chess: Chess) -> Self {
        Self::Chess(VariantPosition::Chess(chess))
    }
}

impl Position {
    pub(crate) fn start(variant: Variant) -> Self {
        match (variant, variant.chess_rules()) {
            (Variant::Chess960, _) => Self::chess960(518),
            (_, Some(rules)) => Self::Chess(VariantPosition::new(rules)),
            (_, None) => Self::Dobutsu(Dobutsu::start()),
        }
    }

    /// The Chess960 start with Scharnagl's `number`; 518 is the classical one.
    pub(crate) fn chess960(number: usize) -> Self {
        let board = Board::chess960((number % 960) as u32);
        let setup = Setup { castling_rights: board.rooks(), board, ..Setup::initial() };
        setup.position::<Chess>(CastlingMode::Chess960).unwrap_or_default().into()
    }

    /// Whether it is other than the start of its variant.
    pub(crate) fn is_set_up(&self) -> bool {
        *self != Self::start(self.variant())
    }

    pub(crate) fn variant(&self) -> Variant {
        match self {
            Self::Dobutsu(_) => Variant::Dobutsu,
            Self::Chess(chess) => match chess {
                VariantPosition::Chess(_) if self.castles_freely() => Variant::Chess960,
                VariantPosition::Chess(_) => Variant::Standard,
                VariantPosition::Atomic(_) => Variant::Atomic,
                VariantPosition::Antichess(_) => Variant::Antichess,
                VariantPosition::KingOfTheHill(_) => Variant::KingOfTheHill,
                VariantPosition::ThreeCheck(_) => Variant::ThreeCheck,
                VariantPosition::Crazyhouse(_) => Variant::Crazyhouse,
                VariantPosition::RacingKings(_) => Variant::RacingKings,
                VariantPosition::Horde(_) => Variant::Horde,
            },
        }
    }

    /// Whether castling follows Chess960, which changes how UCI spells it.
    pub(crate) fn castles_freely(&self) -> bool {
        matches!(self, Self::Chess(chess) if chess.castles().mode().is_chess960())
    }

    /// The position as ordinary chess or Chess960, for what only knows those.
    #[inline]
    pub(crate) fn as_chess(&self) -> Option<&Chess> {
        match self {
            Self::Chess(VariantPosition::Chess(chess)) => Some(chess),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn board(&self) -> &Board {
        match self {
            // shakmaty reaches a variant through a virtual call, which bulk reading would feel.
            Self::Chess(VariantPosition::Chess(chess)) => chess.board(),
            Self::Chess(chess) => chess.board(),
            Self::Dobutsu(dobutsu) => &dobutsu.board,
        }
    }

    /// The board's files and ranks.
    pub(crate) fn size(&self) -> (u32, u32) {
        self.variant().size()
    }

    /// The square in this column and row, both from 0 at a1, if the board has one.
    pub(crate) fn square(&self, file: u32, rank: u32) -> Option<Square> {
        let (files, ranks) = self.size();
        (file < files && rank < ranks).then(|| Square::from_coords(File::new(file), Rank::new(rank)))
    }

    /// Every square of the board, from a1 along each rank.
    pub(crate) fn squares(&self) -> impl Iterator<Item = Square> {
        Square::ALL
            .into_iter()
            .filter(|square| self.square(square.file().into(), square.rank().into()).is_some())
    }

    /// The pieces in hand, in games that have drops.
    pub(crate) fn pockets(&self) -> Option<&ByColor<ByRole<u8>>> {
        match self {
            Self::Chess(chess) => chess.pockets(),
            Self::Dobutsu(dobutsu) => Some(&dobutsu.hands),
        }
    }

    /// The checks that `color` still has to give in Three-check.
    pub(crate) fn checks_left(&self, color: Color) -> Option<u32> {
        match self {
            Self::Chess(chess) => chess.remaining_checks().map(|left| left[color].into()),
            Self::Dobutsu(_) => None,
        }
    }

    #[inline]
    pub(crate) fn turn(&self) -> Color {
        match self {
            Self::Chess(VariantPosition::Chess(chess)) => chess.turn(),
            Self::Chess(chess) => chess.turn(),
            Self::Dobutsu(dobutsu) => dobutsu.turn,
        }
    }

    /// The number of the move about to be played.
    #[inline]
    pub(crate) fn move_number(&self) -> MoveNumber {
        let number = match self {
            Self::Chess(VariantPosition::Chess(chess)) => chess.fullmoves(),
            Self::Chess(chess) => chess.fullmoves(),
            Self::Dobutsu(dobutsu) => dobutsu.fullmoves,
        };
        MoveNumber { number: number.get(), side: self.turn() }
    }

    /// Half-moves since a capture or pawn move, where the fifty-move rule applies.
    pub(crate) fn quiet_plies(&self) -> u32 {
        match self {
            Self::Chess(chess) => chess.halfmoves(),
            Self::Dobutsu(_) => 0,
        }
    }

    pub(crate) fn legal_moves(&self) -> MoveList {
        match self {
            Self::Chess(chess) => chess.legal_moves(),
            Self::Dobutsu(dobutsu) => dobutsu.legal_moves(),
        }
    }

    /// The legal moves and drops of a `role` to one square, castling aside.
    #[inline]
    pub(crate) fn moves_to(&self, role: Role, to: Square) -> MoveList {
        match self {
            Self::Chess(chess) => chess.san_candidates(role, to),
            Self::Dobutsu(dobutsu) => {
                let mut moves = dobutsu.legal_moves();
                moves.retain(|m| m.role() == role && m.to() == to);
                moves
            }
        }
    }

    pub(crate) fn castling_move(&self, side: CastlingSide) -> Option<Move> {
        match self {
            Self::Chess(chess) => chess.castling_moves(side).first().copied(),
            Self::Dobutsu(_) => None,
        }
    }

    /// The square of the king that is in check, or of the lion that is attacked.
    #[inline]
    pub(crate) fn checked_king(&self) -> Option<Square> {
        let attacked = match self {
            Self::Chess(chess) => chess.is_check(),
            Self::Dobutsu(dobutsu) => dobutsu.lion_attacked(dobutsu.turn),
        };
        if attacked { self.board().king_of(self.turn()) } else { None }
    }

    /// Plays a half-move that is known to be legal here.
    #[inline]
    pub(crate) fn play(&mut self, play: Play) {
        match (&mut *self, play) {
            (Self::Chess(VariantPosition::Chess(chess)), Play::Move(m)) => chess.play_unchecked(m),
            _ => self.play_rarer(play),
        }
    }

    #[inline(never)]
    fn play_rarer(&mut self, play: Play) {
        match (&mut *self, play) {
            (Self::Chess(chess), Play::Move(m)) => chess.play_unchecked(m),
            (Self::Dobutsu(dobutsu), Play::Move(m)) => dobutsu.play(m),
            (_, Play::Null) => {
                if let Some(passed) = self.passed() {
                    *self = passed;
                }
            }
        }
    }

    pub(crate) fn after(&self, play: Play) -> Self {
        let mut next = self.clone();
        next.play(play);
        next
    }

    pub(crate) fn after_line(&self, plays: &[Play]) -> Self {
        plays.iter().fold(self.clone(), |position, &play| position.after(play))
    }

    /// The position after a null move; none in check, where the king could then be taken.
    pub(crate) fn passed(&self) -> Option<Self> {
        match self {
            Self::Dobutsu(dobutsu) => dobutsu.passed().map(Self::Dobutsu),
            Self::Chess(chess) => {
                let mut setup = chess.to_setup(EnPassantMode::Legal);
                setup.halfmoves = setup.halfmoves.saturating_add(1);
                setup.fullmoves = next_fullmoves(setup.fullmoves, setup.turn);
                setup.swap_turn();
                VariantPosition::from_setup(chess.variant(), setup, chess.castles().mode())
                    .or_else(PositionError::ignore_too_much_material)
                    .or_else(PositionError::ignore_impossible_check)
                    .ok()
                    .map(Self::Chess)
            }
        }
    }

    pub(crate) fn fen(&self) -> String {
        match self {
            Self::Chess(chess) => Fen::from_position(chess, EnPassantMode::Legal).to_string(),
            Self::Dobutsu(dobutsu) => dobutsu.fen(),
        }
    }

    /// A hash on which equal positions agree. Confirm a match with `==`.
    pub(crate) fn key(&self) -> u64 {
        match self {
            Self::Chess(chess) => chess.zobrist_hash::<Zobrist64>(EnPassantMode::Legal).0,
            Self::Dobutsu(dobutsu) => dobutsu.key(),
        }
    }

    /// The squares whose piece differs between two positions.
    pub(crate) fn differences(&self, other: &Self) -> Bitboard {
        let ours = self.board();
        let theirs = other.board();
        let mut changed = ours.white() ^ theirs.white();
        for role in Role::ALL {
            changed |= ours.by_role(role) ^ theirs.by_role(role);
        }
        changed
    }
}

pub(super) fn next_fullmoves(fullmoves: NonZeroU32, mover: Color) -> NonZeroU32 {
    fullmoves.saturating_add(mover.is_black().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_stays_small() {
        assert!(size_of::<Position>() < 170, "{}", size_of::<Position>());
    }

    #[test]
    fn the_classical_start_is_one_of_chess960() {
        assert_eq!(Position::start(Variant::Chess960).fen(), Position::default().fen());
    }

    #[test]
    fn a_null_move_counts_as_a_half_move() {
        let passed = Position::default().after(Play::Null).after(Play::Null);
        assert!(passed.fen().ends_with(" w KQkq - 2 2"));
    }
}
