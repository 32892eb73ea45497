//! A move as someone wrote it, apart from any position, and its match among the legal moves.

use shakmaty::{CastlingSide, File, Move, Rank, Role, Square, san::San};

use super::{Language, MoveError, Play, Position, Variant, letters::Letters};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Written {
    Null,
    Castle(CastlingSide),
    Drop { role: Role, to: Square },
    Move(Target),
}

/// What a written move says of a piece and its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    /// With no letter: a pawn, or whatever stands on a fully named origin.
    pub(crate) role: Option<Role>,
    pub(crate) file: Option<File>,
    pub(crate) rank: Option<Rank>,
    pub(crate) capture: bool,
    pub(crate) to_file: File,
    /// Old books write a pawn capture by its files alone: `exd`.
    pub(crate) to_rank: Option<Rank>,
    pub(crate) promotion: Option<Role>,
}

pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '-' | '‐'..='―' | '−')
}

impl From<San> for Written {
    #[inline]
    fn from(san: San) -> Self {
        match san {
            San::Null => Self::Null,
            San::Castle(side) => Self::Castle(side),
            San::Put { role, to } => Self::Drop { role, to },
            San::Normal { role, file, rank, capture, to, promotion } => Self::Move(Target {
                role: (role != Role::Pawn).then_some(role),
                file,
                rank,
                capture,
                to_file: to.file(),
                to_rank: Some(to.rank()),
                promotion,
            }),
        }
    }
}

impl Written {
    /// Reads short, long, UCI and figurine notation, with any marks of check and en passant.
    pub(crate) fn parse(text: &str, letters: Letters) -> Option<Self> {
        let text = without_marks(text);
        if let Some(special) = castling_or_null(text) {
            return Some(special);
        }
        let mut symbols =
            text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '\u{fe0e}' | '\u{fe0f}')).peekable();
        let first = *symbols.peek()?;
        let role = match first {
            'i'..='z' => letters.role(first.to_ascii_uppercase()),
            _ => letters.role(first),
        };
        if role.is_some() {
            symbols.next();
        }
        let rest: smallvec::SmallVec<[char; 12]> = symbols.take(12).collect();
        if let ['@' | '*', file, rank] = *rest
            && (rest[0] == '@' || letters.role('L') == Some(Role::King))
        {
            let to = Square::from_coords(File::from_char(file)?, Rank::from_char(rank)?);
            return Some(Self::Drop { role: role.unwrap_or(Role::Pawn), to });
        }
        let (way, promotion) = split_promotion(&rest, letters)?;
        let (way, capture_after) = match way {
            [way @ .., ':'] => (way, true),
            _ => (way, false),
        };
        let (way, to_rank) = pop(way, Rank::from_char);
        let (way, to_file) = pop(way, File::from_char);
        let (way, joint) = pop(way, |c| match c {
            'x' | 'X' | ':' | '×' | 'х' => Some(true),
            _ => is_dash(c).then_some(false),
        });
        let (way, rank) = pop(way, Rank::from_char);
        let (way, file) = pop(way, File::from_char);
        let to_file = to_file?;
        let files_alone = role.is_none()
            && rank.is_none()
            && joint != Some(false)
            && file.is_some_and(|file| file.distance(to_file) == 1);
        let is_pawn = role.is_none_or(|role| role == Role::Pawn);
        let rank_alone = role.is_none() && rank.is_some() && file.is_none();
        let whole = way.is_empty() && (to_rank.is_some() || files_alone) && !rank_alone;
        let capture = capture_after || joint == Some(true);
        let target = Target { role, file, rank, capture, to_file, to_rank, promotion };
        (whole && (is_pawn || promotion.is_none())).then_some(Self::Move(target))
    }

    /// The nearest standard notation. A missing rank has none, and becomes the fourth.
    pub(crate) fn to_san(self) -> San {
        match self {
            Self::Null => San::Null,
            Self::Castle(side) => San::Castle(side),
            Self::Drop { role, to } => San::Put { role, to },
            Self::Move(Target { role, file, rank, capture, to_file, to_rank, promotion }) => {
                let to = Square::from_coords(to_file, to_rank.unwrap_or(Rank::Fourth));
                let role = role.unwrap_or(Role::Pawn);
                San::Normal { role, file, rank, capture, to, promotion }
            }
        }
    }
}

fn pop<T>(symbols: &[char], read: impl Fn(char) -> Option<T>) -> (&[char], Option<T>) {
    match symbols.split_last().and_then(|(&last, rest)| Some((rest, read(last)?))) {
        Some((rest, value)) => (rest, Some(value)),
        None => (symbols, None),
    }
}

fn without_marks(mut text: &str) -> &str {
    loop {
        let before = text.len();
        text = text.trim_end_matches(['+', '#', '†', '‡', ' ']);
        for mark in ["e.p.", "e.p", "ep.", "ep", "ch", "mate"] {
            let stem = text.strip_suffix(mark);
            let is_whole_move = |stem: &&str| stem.ends_with(|c: char| !c.is_lowercase());
            text = stem.filter(is_whole_move).unwrap_or(text);
        }
        if text.len() == before {
            return text;
        }
    }
}

fn castling_or_null(text: &str) -> Option<Written> {
    if matches!(text, "--" | "Z0" | "z0" | "0000" | "@@@@" | "<>" | "null" | "pass" | "––" | "—") {
        return Some(Written::Null);
    }
    // Latin, digit, Cyrillic and Greek rings all pass for the O.
    let is_ring = |c| matches!(c, 'O' | 'o' | '0' | 'О' | 'о' | 'Ο' | 'ο');
    if !text.starts_with(is_ring) || !text.ends_with(is_ring) {
        return None;
    }
    let rings = text.chars().filter(|&c| !is_dash(c));
    match rings.map(|c| is_ring(c).then_some(1)).sum::<Option<usize>>()? {
        2 => Some(Written::Castle(CastlingSide::KingSide)),
        3 => Some(Written::Castle(CastlingSide::QueenSide)),
        _ => None,
    }
}

fn split_promotion(symbols: &[char], letters: Letters) -> Option<(&[char], Option<Role>)> {
    let (way, piece) = match *symbols {
        [ref way @ .., '=', '(', piece, ')']
        | [ref way @ .., '(', piece, ')']
        | [ref way @ .., '=' | '/', piece] => (way, piece),
        [ref way @ .., piece] if matches!(way, [.., '1' | '8']) && letter_like(piece) => {
            // In `a1b`, the `b` may be a bishop; nothing else can end a move there.
            (way, piece)
        }
        [ref way @ .., piece] if matches!(way, [_, .., 'a'..='h']) && piece.is_ascii_uppercase() => {
            (way, piece)
        }
        _ => return Some((symbols, None)),
    };
    let english = Language::English.letters(Variant::Standard);
    let capital = piece.to_ascii_uppercase();
    // UCI spells promotions in lower-case English, whatever the language around it.
    let (first, second) = if piece == capital { (letters, english) } else { (english, letters) };
    Some((way, Some(first.role(capital).or(second.role(capital))?)))
}

fn letter_like(c: char) -> bool {
    c.is_ascii_alphabetic() || ('♔'..='♟').contains(&c)
}

impl Target {
    /// Whether a move fits, the promotion aside. The `x` may be missing or needless.
    #[inline]
    fn fits(&self, m: Move, variant_names_pawns: bool) -> bool {
        let Some(from) = m.from() else { return false };
        let names_no_file = self.file.is_none() && m.role() == Role::Pawn && !variant_names_pawns;
        self.file.is_none_or(|file| file == from.file())
            && self.rank.is_none_or(|rank| rank == from.rank())
            // `d5` is never a capture, and `xd5` never a push.
            && (!names_no_file || self.capture == m.is_capture())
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
        let is_dobutsu = matches!(self, Self::Dobutsu(_));
        moves.retain(|m| {
            target.fits(*m, is_dobutsu) && target.promotion.is_none_or(|piece| m.promotion() == Some(piece))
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
        let from = target.origin().filter(|_| role == Role::King)?;
        let to = Square::from_coords(target.to_file, target.to_rank?);
        CastlingSide::ALL.into_iter().filter_map(|side| self.castling_move(side)).find(|&m| {
            let lands_there = Play::Move(m).squares() == Some((Some(from), to)) && from != to;
            lands_there || (m.from() == Some(from) && m.to() == to)
        })
    }

    /// Reads a typed move in the user's letters, or else in English.
    pub(crate) fn parse_move(&self, text: &str, language: Language) -> Result<Play, MoveError> {
        let text = text.trim().trim_end_matches(['!', '?']);
        let read = |language: Language| Written::parse(text, language.letters(self.variant()));
        self.resolve(read(language).or_else(|| read(Language::English)).ok_or(MoveError::Unreadable)?)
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
            ("0000", "-- Z0 0000"),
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
        ] {
            assert_eq!(read(text, Language::English), why, "{text}");
        }
    }
}
