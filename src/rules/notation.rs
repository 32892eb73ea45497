//! Writing moves and their numbers.

use std::{fmt, str::FromStr};

use shakmaty::{
    CastlingMode, Color, File, Move, Position as _, Rank, Role, san::San, variant::VariantPosition,
};

use super::{Language, Play, Position, Variant, letters::ANIMALS, quick};
use crate::{order::OrderBy, text::capitalised};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray, strum::IntoStaticStr, strum::EnumString,
)]
#[strum(const_into_str, serialize_all = "lowercase")]
pub(crate) enum Notation {
    #[default]
    Short,
    Long,
    Uci,
    Figurine,
}

/// How moves are written. The default is standard PGN.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Style {
    pub(crate) notation: Notation,
    pub(crate) language: Language,
}

impl Style {
    fn write_letter(self, role: Role, variant: Variant, out: &mut String) {
        match self.notation {
            Notation::Figurine if variant != Variant::Dobutsu => {
                out.push(role.of(Color::White).unicode_char())
            }
            _ => self.language.letters(variant).write(role, out),
        }
    }

    /// A sentence of plyback's own about chess, with this style's piece letters in its moves.
    pub(crate) fn applied_to(self, sentence: &str) -> String {
        let mut text = String::new();
        for word in sentence.split_inclusive(' ') {
            let is_move = is_a_move(word);
            for c in word.chars() {
                match Role::from_char(c).filter(|_| is_move && c.is_uppercase()) {
                    Some(role) => self.write_letter(role, Variant::Standard, &mut text),
                    None => text.push(c),
                }
            }
        }
        text
    }

    /// Undoes [`Self::applied_to`].
    pub(crate) fn taken_from(self, sentence: &str) -> String {
        let letters = self.language.letters(Variant::Standard);
        let in_english = |word: &str| {
            let english = |c: char| letters.role(c).map_or(c, Role::upper_char);
            let word = String::from_iter(letters.in_latin(word)?.chars().map(english));
            is_a_move(&word).then_some(word)
        };
        sentence.split_inclusive(' ').map(|word| in_english(word).unwrap_or(word.into())).collect()
    }

    /// The same as [`Self::applied_to`] for one part of a text, such as plyback's words within a user's comment.
    pub(crate) fn applied_to_part(self, text: &str, part: &str) -> String {
        text.replacen(part, &self.applied_to(part), 1)
    }
}

fn is_a_move(word: &str) -> bool {
    word.trim_matches(|c: char| !c.is_alphanumeric()).parse::<San>().is_ok()
}

/// What is known of the play after a move. Knowing that it goes on spares looking for mate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sequel {
    GoesOn,
    Unknown,
}

/// A move's place in the game: `27` is White's 27th, `27b` Black's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveNumber {
    pub(crate) number: u32,
    pub(crate) side: Color,
}

impl MoveNumber {
    /// Half-moves before this one, in a game that starts at White's first.
    pub(crate) fn plies_before(self) -> i64 {
        (i64::from(self.number) - 1) * 2 + i64::from(self.side.is_black())
    }

    /// As printed before a move: `27.` or `27...`.
    pub(crate) fn dotted(self) -> String {
        format!("{}{}", self.number, self.side.fold_wb(".", "..."))
    }
}

/// Drops a move number such as `12.` or `12...`.
pub(crate) fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, self.side.fold_wb("", "b"))
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("expected a move number such as 27, or 27b for Black's move")]
pub(crate) struct BadMoveNumber;

impl FromStr for MoveNumber {
    type Err = BadMoveNumber;

    fn from_str(text: &str) -> Result<Self, BadMoveNumber> {
        let digits = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
        let side = match &text[digits..] {
            "" | "." | "w" | "W" if digits > 0 => Color::White,
            "b" | "B" | "..." | "…" if digits > 0 => Color::Black,
            _ => return Err(BadMoveNumber),
        };
        Ok(Self { number: text[..digits].parse().unwrap_or(u32::MAX), side })
    }
}

impl Position {
    /// The move in standard notation.
    pub(crate) fn san(&self, play: Play) -> String {
        self.spell(play, Style::default())
    }

    pub(crate) fn spell(&self, play: Play, style: Style) -> String {
        let mut text = String::new();
        self.write_move(play, &self.after(play), Sequel::Unknown, style, &mut text);
        text
    }

    /// The move with its number: `27. Nf3` or `27... Nf6`.
    pub(crate) fn spell_numbered(&self, play: Play, style: Style) -> String {
        format!("{} {}", self.move_number().dotted(), self.spell(play, style))
    }

    /// A line of moves from here, numbered.
    pub(crate) fn spell_line(&self, line: &[Play], style: Style) -> String {
        let mut position = self.clone();
        let mut words = Vec::new();
        for &play in line {
            if words.is_empty() || position.turn().is_white() {
                words.push(position.spell_numbered(play, style));
            } else {
                words.push(position.spell(play, style));
            }
            position.play(play);
        }
        words.join(" ")
    }

    pub(crate) fn uci(&self, play: Play) -> String {
        match (self, play) {
            (_, Play::Null) => "0000".into(),
            (Self::Chess(_), Play::Move(m)) => {
                m.to_uci(CastlingMode::from_chess960(self.castles_freely())).to_string()
            }
            (Self::Dobutsu(_), Play::Move(m)) => match m.from() {
                Some(from) => format!("{from}{}{}", m.to(), if m.is_promotion() { "+" } else { "" }),
                None => format!("{}@{}", ANIMALS.letter(m.role()), m.to()),
            },
        }
    }

    /// Appends a move that leads from here to `after`, which callers often have at hand.
    #[inline(always)]
    pub(crate) fn write_move(
        &self,
        play: Play,
        after: &Self,
        sequel: Sequel,
        style: Style,
        out: &mut String,
    ) {
        let Play::Move(m) = play else { return out.push_str("--") };
        if style == Style::default()
            && let Some(chess) = self.as_chess()
            && let Some(next) = after.as_chess()
            && quick::write_everyday_move(chess, m, out)
        {
            if quick::is_check(next) {
                out.push(if sequel == Sequel::Unknown && next.is_checkmate() { '#' } else { '+' });
            }
        } else {
            self.write_rarer_move(m, after, style, out);
        }
    }

    #[inline(never)]
    fn write_rarer_move(&self, m: Move, after: &Self, style: Style, out: &mut String) {
        if style.notation == Notation::Uci {
            out.push_str(&self.uci(Play::Move(m)));
        } else {
            self.write_without_check(m, style, out);
            out.extend(after.check_mark());
        }
    }

    fn write_without_check(&self, m: Move, style: Style, out: &mut String) {
        let variant = self.variant();
        let is_dobutsu = variant == Variant::Dobutsu;
        let write_letter = |role: Role, out: &mut String| style.write_letter(role, variant, out);
        if (m.role() != Role::Pawn || is_dobutsu) && !m.is_castle() {
            write_letter(m.role(), out);
        }
        match San::disambiguate(m, &self.moves_to(m.role(), m.to())) {
            San::Normal { file, rank, capture, to, promotion, .. } => {
                let is_long = style.notation == Notation::Long;
                let is_chick = is_dobutsu && m.role() == Role::Pawn;
                if is_long && let Some(from) = m.from() {
                    out.extend([from.file().char(), from.rank().char()]);
                } else {
                    if !is_chick {
                        out.extend(file.map(File::char));
                    }
                    out.extend(rank.map(Rank::char));
                }
                if capture {
                    out.push('x');
                } else if is_long {
                    out.push('-');
                }
                out.extend([to.file().char(), to.rank().char()]);
                match promotion {
                    Some(_) if is_dobutsu => out.push('+'),
                    Some(role) => {
                        out.push('=');
                        write_letter(role, out);
                    }
                    None => {}
                }
            }
            San::Put { to, .. } => out.extend(['@', to.file().char(), to.rank().char()]),
            castling => castling.append_to_string(out),
        }
    }

    fn check_mark(&self) -> Option<char> {
        match self {
            Self::Dobutsu(_) => None,
            // Looking for mate only in check saves generating every position's moves.
            Self::Chess(VariantPosition::Chess(chess)) if !chess.is_check() => None,
            Self::Chess(chess) => shakmaty::san::Suffix::from_position(chess).map(|s| s.char()),
        }
    }

    /// The legal moves that a partly typed one could become, in the user's notation.
    pub(crate) fn completions(&self, typed: &str, style: Style) -> Vec<(Play, String)> {
        let found = self.moves_starting_with(typed, style);
        // A rank after the first letter makes it a file.
        if !found.is_empty() || typed.chars().nth(1).is_some_and(|second| second.is_ascii_digit()) {
            return found;
        }
        self.moves_starting_with(&capitalised(typed), style)
    }

    fn moves_starting_with(&self, typed: &str, style: Style) -> Vec<(Play, String)> {
        let bare = |text: &str| text.replace(['x', '-', '=', '+', '#'], "").replace(['0', 'o'], "O");
        let wanted = bare(typed);
        let shown = Style { notation: Notation::Short, ..style };
        // One letter is a piece or a pawn's file, not yet the start of a square pair.
        let notations: &[Notation] = if wanted.len() < 2 {
            &[Notation::Short]
        } else {
            &[Notation::Short, Notation::Long, Notation::Uci]
        };
        let mut found = Vec::new();
        for play in self.legal_moves().into_iter().map(Play::Move) {
            let fits = |&notation| bare(&self.spell(play, Style { notation, ..style })).starts_with(&wanted);
            if notations.iter().any(fits) {
                found.push((play, self.spell(play, shown)));
            }
        }
        found.order_by_key(|(_, text)| (!bare(text).starts_with(&wanted), text.clone()));
        found
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn only_the_moves_of_a_sentence_get_other_letters() {
        let german = Style { language: Language::German, ..Style::default() };
        assert_eq!(german.applied_to("Black had Nbd7 (5. Qxe5+, e8=Q)."), "Black had Sbd7 (5. Dxe5+, e8=D).");
    }

    #[test]
    fn each_notation_spells_a_move_its_own_way() {
        let start = Position::default();
        let knight = start.parse_move("Nf3", Language::English).unwrap();
        let spell = |&notation| start.spell(knight, Style { notation, language: Language::German });
        assert_eq!(Vec::from_iter(Notation::VARIANTS.iter().map(spell)), ["Sf3", "Sg1-f3", "g1f3", "♘f3"]);
    }

    #[test]
    fn completions_follow_what_is_typed() {
        let offered = |typed| {
            let found = Position::default().completions(typed, Style::default());
            found.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(offered("N"), "Na3 Nc3 Nf3 Nh3");
        assert_eq!(offered("g"), "g3 g4");
        assert_eq!(offered("g1"), "Nf3 Nh3");
        assert_eq!(offered("nf"), "Nf3");
        assert_eq!(offered("Q"), "");
    }
}
