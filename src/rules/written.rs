//! A move in algebraic notation as someone wrote it, apart from any position.

use shakmaty::{CastlingSide, File, Rank, Role, Square, san::San};

use super::letters::{ANIMALS, ENGLISH, Letters};

/// No move has more characters than this after its piece letter.
const LONGEST: usize = 12;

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
        let text = letters.in_latin(text)?;
        let is_variation_selector = |c| matches!(c, '\u{fe0e}' | '\u{fe0f}');
        let mut symbols =
            text.chars().filter(|&c| !c.is_whitespace() && !is_variation_selector(c)).peekable();
        let role = match *symbols.peek()? {
            // No file has these letters, so they name a piece even without their capital.
            small @ 'i'..='z' => letters.role(small.to_ascii_uppercase()),
            first => letters.role(first),
        };
        if role.is_some() {
            symbols.next();
        }
        let rest: smallvec::SmallVec<[char; LONGEST]> = symbols.take(LONGEST).collect();
        if let [sign, file, rank] = *rest
            && (sign == '@' || (sign == '*' && letters == ANIMALS))
        {
            let to = Square::from_coords(File::from_char(file)?, Rank::from_char(rank)?);
            return Some(Self::Drop { role: role.unwrap_or(Role::Pawn), to });
        }
        Target::parse(role, &rest, letters).map(Self::Move)
    }

    /// Whether this is a pawn's move between files that are not neighbours, as `bb5` or `be7` would be.
    pub(super) fn is_unnatural_for_pawn(self) -> bool {
        match self {
            Self::Move(Target { role: None, file: Some(file), rank: None, to_file, .. }) => {
                file.distance(to_file) != 1
            }
            _ => false,
        }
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

impl Target {
    /// Reads what follows the piece letter, from its end.
    fn parse(role: Option<Role>, symbols: &[char], letters: Letters) -> Option<Self> {
        let (mut way, promotion) = split_promotion(symbols, letters)?;
        let ends_in_colon = pop_sign(&mut way, |c| c == ':');
        let to_rank = pop(&mut way, Rank::from_char);
        let to_file = pop(&mut way, File::from_char)?;
        let has_cross = pop_sign(&mut way, |c| matches!(c, 'x' | 'X' | ':' | '×' | 'х'));
        let has_dash = !has_cross && pop_sign(&mut way, is_dash);
        let rank = pop(&mut way, Rank::from_char);
        let file = pop(&mut way, File::from_char);
        let is_pawn_capture_by_files = role.is_none()
            && rank.is_none()
            && !has_dash
            && file.is_some_and(|file| file.distance(to_file) == 1);
        let starts_with_rank = role.is_none() && rank.is_some() && file.is_none();
        if !way.is_empty() || starts_with_rank || (to_rank.is_none() && !is_pawn_capture_by_files) {
            return None;
        }
        if promotion.is_some() && role.is_some_and(|role| role != Role::Pawn) {
            return None;
        }
        let capture = ends_in_colon || has_cross;
        Some(Self { role, file, rank, capture, to_file, to_rank, promotion })
    }
}

/// Takes the last symbol off, if `read` knows it.
fn pop<T>(symbols: &mut &[char], read: impl Fn(char) -> Option<T>) -> Option<T> {
    let (&last, rest) = symbols.split_last()?;
    let value = read(last)?;
    *symbols = rest;
    Some(value)
}

fn pop_sign(symbols: &mut &[char], is_sign: fn(char) -> bool) -> bool {
    pop(symbols, |c| is_sign(c).then_some(c)).is_some()
}

/// The move without the marks of check, mate and en passant after it.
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
    let is_dashes = text.chars().all(is_dash) && text.chars().nth(1).is_some();
    if is_dashes || matches!(text, "Z0" | "z0" | "0000" | "@@@@" | "<>" | "null" | "pass" | "—") {
        return Some(Written::Null);
    }
    // Latin, digit, Cyrillic and Greek rings all pass for the O.
    let is_ring = |c| matches!(c, 'O' | 'o' | '0' | 'О' | 'о' | 'Ο' | 'ο');
    if !text.starts_with(is_ring) || !text.ends_with(is_ring) {
        return None;
    }
    if !text.chars().all(|c| is_ring(c) || is_dash(c)) {
        return None;
    }
    match text.matches(is_ring).count() {
        2 => Some(Written::Castle(CastlingSide::KingSide)),
        3 => Some(Written::Castle(CastlingSide::QueenSide)),
        _ => None,
    }
}

/// The move before its promotion, and the new piece; none if that letter names no piece.
fn split_promotion(symbols: &[char], letters: Letters) -> Option<(&[char], Option<Role>)> {
    let (way, piece) = match *symbols {
        [ref way @ .., '=', '(', piece, ')']
        | [ref way @ .., '(', piece, ')']
        | [ref way @ .., '=' | '/', piece] => (way, piece),
        [ref way @ .., piece] if matches!(way, [.., '1' | '8']) && may_name_piece(piece) => {
            // In `a1b`, the `b` may be a bishop; nothing else can end a move there.
            (way, piece)
        }
        [ref way @ .., piece] if matches!(way, [_, .., 'a'..='h']) && piece.is_ascii_uppercase() => {
            (way, piece)
        }
        _ => return Some((symbols, None)),
    };
    let capital = piece.to_ascii_uppercase();
    // UCI spells promotions in lower-case English, whatever the language around it.
    let alphabets = if piece == capital { [letters, ENGLISH] } else { [ENGLISH, letters] };
    let role = alphabets.iter().find_map(|letters| letters.role(capital))?;
    Some((way, Some(role)))
}

fn may_name_piece(c: char) -> bool {
    c.is_ascii_alphabetic() || ('♔'..='♟').contains(&c)
}
