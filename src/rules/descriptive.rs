//! English descriptive notation, as in `P-K4`, `QN-Q2`, `BPxP` and `R(1)xP ch`.
//!
//! Each side counts ranks from its own end. Squares are kept as White would mean them, and are
//! mirrored for Black.

use shakmaty::{Bitboard, CastlingSide, Color, File, Move, Rank, Role, Square};

use super::{Candidate, Play, Position, is_dash};

/// The longest move is shorter than this, spaces included.
const LONGEST: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Descriptive {
    action: Action,
    says_check: bool,
    says_en_passant: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Castles(Option<CastlingSide>),
    Goes { mover: Named, to: Bitboard, taken: Option<Named>, promotion: Option<Role> },
}

/// A piece as a move names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Named {
    role: Role,
    /// The side of the board on which it began the game: the `Q` of `QR`.
    wing: Option<CastlingSide>,
    /// Where it may stand now.
    squares: Bitboard,
}

impl Descriptive {
    /// The move that a text starts with, and its length.
    pub(crate) fn parse_prefix(text: &str) -> Option<(Self, usize)> {
        let capitals = text[..text.floor_char_boundary(LONGEST)].to_ascii_uppercase();
        let mut cursor = Scanner(&capitals);
        let action =
            if cursor.take("CASTLES") { Action::Castles(cursor.castling_side()) } else { cursor.action()? };
        let mut parsed = Self { action, says_check: false, says_en_passant: false };
        loop {
            if cursor.take_word(&["E.P.", "E. P.", "E.P", "EP"]) {
                parsed.says_en_passant = true;
            } else if cursor.take_word(&[
                "CH.", "CH", "CHECK", "MATE", "DIS CH", "DIS. CH", "DIS.CH", "DBL CH", "DBL. CH", "DBL.CH",
            ]) || cursor.take_check_sign()
            {
                parsed.says_check = true;
            } else {
                return Some((parsed, capitals.len() - cursor.0.len()));
            }
        }
    }

    /// The legal moves that fit. Writers leave out what seems plain to them, so there may be several.
    pub(super) fn candidates(&self, position: &Position) -> Vec<Candidate> {
        let fitting = position.legal_moves().into_iter().filter(|&m| self.fits(position.turn(), m));
        let candidate = |m| {
            let gives_check = position.after(Play::Move(m)).checked_king().is_some();
            let is_likely = gives_check == self.says_check && self.wings_fit(position, m);
            Candidate { play: Play::Move(m), is_likely }
        };
        fitting.map(candidate).collect()
    }

    fn fits(&self, turn: Color, m: Move) -> bool {
        let holds =
            |squares: Bitboard, square| turn.fold_wb(squares, squares.flip_vertical()).contains(square);
        let (mover, to, taken, promotion) = match self.action {
            Action::Castles(side) => return m.is_castle() && (side.is_none() || side == m.castling_side()),
            Action::Goes { mover, to, taken, promotion } => (mover, to, taken, promotion),
        };
        let promotes_as_written = match m.promotion() {
            Some(role) => role == promotion.unwrap_or(Role::Queen),
            None => promotion.is_none(),
        };
        holds(to, m.to())
            && m.capture() == taken.map(|taken| taken.role)
            && promotes_as_written
            && !m.is_castle()
            && m.role() == mover.role
            && m.from().is_some_and(|from| holds(mover.squares, from))
            && (m.is_en_passant() || !self.says_en_passant)
    }

    fn wings_fit(&self, position: &Position, m: Move) -> bool {
        let Action::Goes { mover, taken, .. } = self.action else { return true };
        mover.wing_fits(position, m.from().unwrap_or(m.to()))
            && taken.is_none_or(|taken| taken.wing_fits(position, m.to()))
    }
}

impl Named {
    /// A bishop's colour tells where it began. Of two rooks or knights, the one nearer to a wing is
    /// taken to be from there.
    fn wing_fits(self, position: &Position, square: Square) -> bool {
        let (Some(wing), Some(piece)) = (self.wing, position.board().piece_at(square)) else { return true };
        if piece.role == Role::Bishop {
            let home = Square::from_coords(
                if wing.is_king_side() { File::F } else { File::C },
                piece.color.backrank(),
            );
            return home.is_light() == square.is_light();
        }
        position.board().by_piece(piece).into_iter().all(|other| match wing {
            CastlingSide::KingSide => other.file() <= square.file(),
            CastlingSide::QueenSide => other.file() >= square.file(),
        })
    }
}

fn wing_of(role: Role) -> Option<CastlingSide> {
    match role {
        Role::King => Some(CastlingSide::KingSide),
        Role::Queen => Some(CastlingSide::QueenSide),
        _ => None,
    }
}

/// The files that letters such as `K`, `B` or `QN` name. No letters name them all.
fn files(letters: &[Role]) -> Option<Bitboard> {
    let both = |left, right| Bitboard::from_file(left) | Bitboard::from_file(right);
    let queen_side = both(File::A, File::B) | both(File::C, File::D);
    match *letters {
        [] => Some(Bitboard::FULL),
        [Role::King] => Some(Bitboard::from_file(File::E)),
        [Role::Queen] => Some(Bitboard::from_file(File::D)),
        [Role::Bishop] => Some(both(File::C, File::F)),
        [Role::Knight] => Some(both(File::B, File::G)),
        [Role::Rook] => Some(both(File::A, File::H)),
        [wing, role @ (Role::Bishop | Role::Knight | Role::Rook)] => {
            let half = if wing_of(wing)?.is_queen_side() { queen_side } else { !queen_side };
            Some(files(&[role])? & half)
        }
        _ => None,
    }
}

/// The text that is still to be read, in capitals.
#[derive(Clone, Copy)]
struct Scanner<'a>(&'a str);

impl Scanner<'_> {
    fn take(&mut self, start: &str) -> bool {
        let Some(rest) = self.0.strip_prefix(start) else { return false };
        self.0 = rest;
        true
    }

    fn skip_spaces(&mut self) {
        self.0 = self.0.trim_start_matches(' ');
    }

    /// Takes one of `words`, and the spaces before it, if it ends where a word can end.
    fn take_word(&mut self, words: &[&str]) -> bool {
        let text = self.0.trim_start_matches(' ');
        let mut rests = words.iter().filter_map(|word| text.strip_prefix(word));
        let Some(rest) = rests.find(|rest| !rest.starts_with(char::is_alphanumeric)) else { return false };
        self.0 = rest;
        true
    }

    /// The plus of `+-` or `+=` is left, as it belongs to an evaluation.
    fn take_check_sign(&mut self) -> bool {
        let starts_evaluation = |rest: &str| rest.starts_with(|c| is_dash(c) || c == '=' || c == '/');
        let Some(rest) = self.0.strip_prefix(['+', '#', '†']).filter(|rest| !starts_evaluation(rest))
        else {
            return false;
        };
        self.0 = rest;
        true
    }

    fn role(&mut self) -> Option<Role> {
        if self.take("KT") {
            return Some(Role::Knight);
        }
        let role = Role::from_char(self.0.chars().next()?)?;
        self.0 = &self.0[1..];
        Some(role)
    }

    fn roles(&mut self) -> Vec<Role> {
        std::iter::from_fn(|| self.role()).collect()
    }

    fn rank(&mut self) -> Option<Bitboard> {
        let rank = Rank::from_char(self.0.chars().next()?)?;
        self.0 = &self.0[1..];
        Some(Bitboard::from_rank(rank))
    }

    /// `N`, `QR` or `KBP`, with the place that may follow it: `(1)`, `(QB3)` or `/4`.
    fn named(&mut self) -> Option<Named> {
        let mut named = match self.roles()[..] {
            [ref file @ .., Role::Pawn] => Named { role: Role::Pawn, wing: None, squares: files(file)? },
            [role] => Named { role, wing: None, squares: Bitboard::FULL },
            [wing, role @ (Role::Bishop | Role::Knight | Role::Rook)] => {
                Named { role, wing: Some(wing_of(wing)?), squares: Bitboard::FULL }
            }
            _ => return None,
        };
        let mut ahead = *self;
        let in_brackets = ahead.take("(");
        if (in_brackets || ahead.take("/"))
            && let Some(files) = files(&ahead.roles())
            && let Some(rank) = ahead.rank()
            && (!in_brackets || ahead.take(")"))
        {
            named.squares &= files & rank;
            *self = ahead;
        }
        Some(named)
    }

    /// `K4` or `QB3`. Old books write the first rank as `K sq`, or as `K` alone.
    fn destination(&mut self) -> Option<Bitboard> {
        let letters = self.roles();
        if letters.is_empty() {
            return None;
        }
        let rank = self.rank().unwrap_or_else(|| {
            self.take_word(&["SQ.", "SQ"]);
            Bitboard::from_rank(Rank::First)
        });
        Some(files(&letters)? & rank)
    }

    /// `=Q`, `(Q)`, `/Q` or `Q`.
    fn promotion(&mut self) -> Option<Role> {
        let mut ahead = *self;
        let in_brackets = ahead.take("(");
        if !in_brackets && !ahead.take("=") {
            ahead.take("/");
        }
        let role = ahead.role()?;
        if in_brackets && !ahead.take(")") {
            return None;
        }
        *self = ahead;
        Some(role)
    }

    fn action(&mut self) -> Option<Action> {
        let mut mover = self.named()?;
        mover.squares &= self.rank().unwrap_or(Bitboard::FULL);
        self.skip_spaces();
        let joint = self.0.chars().next()?;
        self.0 = &self.0[joint.len_utf8()..];
        self.skip_spaces();
        let (to, taken) = match joint {
            'X' | '×' | ':' => self.named().map(|taken| (taken.squares, Some(taken)))?,
            _ if is_dash(joint) => (self.destination()?, None),
            _ => return None,
        };
        Some(Action::Goes { mover, to, taken, promotion: self.promotion() })
    }

    /// The wing after `Castles`, unless its letter starts the next move.
    fn castling_side(&mut self) -> Option<CastlingSide> {
        if Scanner(self.0.trim_start_matches(' ')).action().is_some() {
            None
        } else if self.take_word(&["KR", "K", "(KR)", "(K)", "KINGSIDE"]) {
            Some(CastlingSide::KingSide)
        } else if self.take_word(&["QR", "Q", "(QR)", "(Q)", "QUEENSIDE"]) {
            Some(CastlingSide::QueenSide)
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::parse_fen;

    #[test]
    fn each_form_names_its_move() {
        let white = "r3k2r/1P6/8/2ppP3/3P4/2N3N1/8/R3K2R w KQkq d6 0 1";
        let black = "r3k2r/8/8/8/8/8/8/4K3 b kq - 0 1";
        for (fen, likely, spellings) in [
            (white, "c3e4", &["QN-K4", "QKt-K4", "N(B3)-K4", "N/QB3 - K4", "qn–k4"][..]),
            (white, "c3e4 g3e4", &["N-K4", "N(3)-K4"]),
            (white, "d4c5", &["QPxP", "PxBP", "PxQBP", "P(4)xP", "P x P(B5)"]),
            (white, "e5d6", &["PxP e.p.", "KPxP", "PxQP"]),
            (white, "b7a8q", &["PxR=Q ch", "PxR(Q)+", "PxQRch"]),
            (white, "b7b8n", &["P-N8=N", "P-QKt8(Kt)", "P-N8/N", "P-N8N"]),
            (white, "a1d1", &["R-Q1", "R-Q sq", "QR-Q"]),
            (white, "e1c1", &["Castles QR", "Castles(Q)"]),
            (black, "a8a1 h8h1", &["R-R8 ch"]),
            (black, "e8d7", &["K-Q2"]),
        ] {
            let position = parse_fen(fen, None).unwrap();
            for spelling in spellings {
                let (parsed, len) = Descriptive::parse_prefix(spelling).unwrap();
                let found = parsed.candidates(&position).into_iter().filter(|found| found.is_likely);
                let found: Vec<_> = found.map(|found| position.uci(found.play)).collect();
                assert_eq!((found.join(" ").as_str(), len), (likely, spelling.len()), "{spelling}");
            }
        }
    }

    #[test]
    fn a_move_ends_before_the_next() {
        for (text, first) in [("NxB P x N", "NxB"), ("Castles Q - K2", "Castles"), ("P-K4+- P-K4", "P-K4")] {
            assert_eq!(&text[..Descriptive::parse_prefix(text).unwrap().1], first);
        }
    }
}
