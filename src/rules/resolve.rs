//! Matches a written move with the legal moves of a position.

use shakmaty::{Bitboard, CastlingSide, Move, Role, Square, san::San};

use super::{MoveError, Play, Position, Target, Written};

impl Target {
    /// Whether a move fits, the promotion aside. The `x` may be missing or needless.
    #[inline]
    fn fits(&self, m: Move, position: &Position) -> bool {
        if !m.from().is_some_and(|from| self.origins().contains(from)) {
            return false;
        }
        // `d5` is never a capture, and `xd5` never a push. A chick captures straight ahead.
        let is_chess_pawn = m.role() == Role::Pawn && !matches!(position, Position::Dobutsu(_));
        !is_chess_pawn || self.file.is_some() || self.capture == m.is_capture()
    }

    /// The squares on the file and the rank that the move names as its start.
    #[inline]
    pub(super) fn origins(&self) -> Bitboard {
        self.file.map_or(Bitboard::FULL, Bitboard::from_file)
            & self.rank.map_or(Bitboard::FULL, Bitboard::from_rank)
    }

    pub(super) fn origin(&self) -> Option<Square> {
        Some(Square::from_coords(self.file?, self.rank?))
    }

    pub(super) fn mover(&self, position: &Position) -> Role {
        self.role.or_else(|| position.board().role_at(self.origin()?)).unwrap_or(Role::Pawn)
    }
}

impl Position {
    /// A shortcut to [`Self::resolve`] for most moves in standard notation, spelled as they should be.
    #[inline(always)]
    pub(crate) fn everyday_move(&self, san: San) -> Option<Move> {
        let Written::Move(target) = san.into() else { return None };
        super::quick::everyday_move(self.as_chess()?, &target).filter(|m| m.is_capture() == target.capture)
    }

    /// The one legal half-move that fits what was written.
    pub(crate) fn resolve(&self, written: Written) -> Result<Play, MoveError> {
        let found = match written {
            Written::Move(target) => return self.resolve_target(&target).map(Play::Move),
            Written::Null => self.passed().map(|_| Play::Null),
            Written::Castle(side) => self.castling_move(side).map(Play::Move),
            Written::Drop { role, to } => {
                self.moves_to(role, to).into_iter().find(|m| m.is_put()).map(Play::Move)
            }
        };
        found.ok_or_else(|| MoveError::illegal(self, written))
    }

    pub(super) fn resolve_target(&self, target: &Target) -> Result<Move, MoveError> {
        let role = target.mover(self);
        let mut moves = match target.to_rank {
            Some(rank) => self.moves_to(role, Square::from_coords(target.to_file, rank)),
            None => {
                let mut moves = self.legal_moves();
                moves.retain(|m| m.role() == Role::Pawn && m.to().file() == target.to_file);
                moves
            }
        };
        moves.retain(|m| {
            target.fits(*m, self) && target.promotion.is_none_or(|piece| m.promotion() == Some(piece))
        });
        match *moves {
            [only] => Ok(only),
            [] => self
                .castling_by_squares(role, target)
                .ok_or_else(|| MoveError::illegal(self, Written::Move(*target))),
            _ => Err(MoveError::ambiguous(self, &moves)),
        }
    }

    /// Castling written as the king's two squares: `e1g1`, or `e1h1` as in Chess960.
    fn castling_by_squares(&self, role: Role, target: &Target) -> Option<Move> {
        if role != Role::King {
            return None;
        }
        let from = target.origin()?;
        let to = Square::from_coords(target.to_file, target.to_rank?);
        CastlingSide::ALL.into_iter().filter_map(|side| self.castling_move(side)).find(|&m| {
            let lands_there = Play::Move(m).squares() == Some((Some(from), to)) && from != to;
            lands_there || (m.from() == Some(from) && m.to() == to)
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::{Language, parse_fen};

    const BUSY: &str = "r3k2r/1P6/8/3pP3/8/2N3N1/8/R3K2R w KQkq d6 0 1";

    fn read(text: &str, language: Language) -> String {
        let position = parse_fen(BUSY, None).unwrap();
        match position.parse_move(text, language) {
            Ok(play) => position.uci(play),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn every_spelling_gives_the_same_move() {
        for (uci, spellings) in [
            ("e1g1", "O-O 0-0 o-o OO O–O О-О e1g1 e1h1 Ke1-g1 O-O+"),
            ("e1c1", "O-O-O 0—0—0 ooo e1c1"),
            ("e5d6", "exd6 ed6 e:d6 ed6: exd ed e5xd6 e5d6 exd6e.p. exd6ep+ e×d6 Pxd6 ♙exd6"),
            ("b7a8q", "bxa8=Q bxa8Q ba8(Q) bxa8/Q b7a8q bxa8=q++ bxa8=♕ baQ b7xa8=Qch"),
            ("b7b8b", "b8=B b8B b8b b7b8b"),
            ("c3d5", "Nxd5 Nd5 N:d5 nxd5 ♞xd5 Nc3xd5 c3-d5 Ncd5 N3d5 Nxd5!?"),
            ("0000", "-- --- —— Z0 0000"),
        ] {
            for spelling in spellings.split(' ') {
                assert_eq!(read(spelling, Language::English), uci, "{spelling}");
            }
        }
    }

    #[test]
    fn the_users_letters_come_before_english() {
        assert_eq!(read("Rf1", Language::Spanish), "e1f1");
        assert_eq!(read("Rf1", Language::German), "h1f1");
        assert_eq!(read("b8=D", Language::French), "b7b8q");
    }

    #[test]
    fn a_refusal_says_why() {
        for (text, why) in [
            ("Ne4", "ambiguous: the knights on c3 and g3 can both go there"),
            ("b8", "ambiguous: name the piece to promote to"),
            ("Qd1", "illegal: White has no queen"),
            ("Ra8=Q", "not a move"),
            ("Nc4", "illegal: no white knight can reach c4"),
            ("Re1", "illegal: White's own king stands on e1"),
            ("d6", "illegal: no white pawn can reach d6"),
            ("Nf9", "not a move"),
            ("Rcc1", "illegal: White has no rook on the c file"),
            ("R2d1", "illegal: White has no rook on rank 2"),
            ("Raf1", "illegal: no white rook on the a file can reach f1"),
            ("Ra1f1", "illegal: the rook on a1 cannot reach f1"),
            ("cxd6", "illegal: White has no pawn on the c file"),
        ] {
            assert_eq!(read(text, Language::English), why, "{text}");
        }
    }
}
