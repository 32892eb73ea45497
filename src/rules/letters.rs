//! The letters that each language gives the pieces.

use std::borrow::Cow;

use shakmaty::{Piece, Role};
use strum::VariantArray;

use super::Variant;

/// A language's piece letters. Reading tries the languages in this order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub(crate) enum Language {
    #[default]
    English,
    Dutch,
    Spanish,
    German,
    French,
    Italian,
    Portuguese,
    Russian,
    Polish,
    Czech,
    Hungarian,
    Swedish,
    Danish,
    Norwegian,
    Finnish,
    Icelandic,
}

struct Description {
    code: &'static str,
    name: &'static str,
    letters: &'static [u8; 6],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Letters {
    /// For pawn, knight, bishop, rook, queen and king. A space stands for no letter.
    latin: [u8; 6],
    /// Russian moves have letters of their own. Boards and keys need one Latin letter for each
    /// piece, so they keep the English ones.
    is_russian: bool,
}

pub(super) const ANIMALS: Letters = Letters { latin: *b"C EGHL", is_russian: false };
pub(super) const ENGLISH: Letters = Letters { latin: *b"PNBRQK", is_russian: false };
const RUSSIAN: [&str; 6] = ["П", "К", "С", "Л", "Ф", "Кр"];

impl Language {
    fn description(self) -> Description {
        let row = |code, name, letters| Description { code, name, letters };
        match self {
            Self::English => row("en", "English", b"PNBRQK"),
            Self::Dutch => row("nl", "Dutch", b" PLTDK"),
            Self::Spanish => row("es", "Spanish", b"PCATDR"),
            Self::German => row("de", "German", b" SLTDK"),
            Self::French => row("fr", "French", b"PCFTDR"),
            Self::Italian => row("it", "Italian", b"PCATDR"),
            Self::Portuguese => row("pt", "Portuguese", b"PCBTDR"),
            Self::Russian => row("ru", "Russian", b"PNBRQK"),
            Self::Polish => row("pl", "Polish", b"PSGWHK"),
            Self::Czech => row("cs", "Czech", b"PJSVDK"),
            Self::Hungarian => row("hu", "Hungarian", b" HFBVK"),
            Self::Swedish => row("sv", "Swedish", b" SLTDK"),
            Self::Danish => row("da", "Danish", b" SLTDK"),
            Self::Norwegian => row("no", "Norwegian", b" SLTDK"),
            Self::Finnish => row("fi", "Finnish", b" RLTDK"),
            Self::Icelandic => row("is", "Icelandic", b"PRBHDK"),
        }
    }

    pub(crate) fn code(self) -> &'static str {
        self.description().code
    }

    pub(crate) fn name(self) -> &'static str {
        self.description().name
    }

    pub(crate) fn from_code(code: &str) -> Option<Self> {
        Self::VARIANTS.iter().copied().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    /// Dōbutsu has one set of letters in every language.
    pub(crate) fn letters(self, variant: Variant) -> Letters {
        if variant == Variant::Dobutsu {
            return ANIMALS;
        }
        Letters { latin: *self.description().letters, is_russian: self == Self::Russian }
    }
}

impl Letters {
    /// The piece's letter on a board or a key.
    pub(crate) fn letter(self, role: Role) -> char {
        char::from(self.latin[role as usize - 1])
    }

    /// Upper case for White, as in a FEN.
    pub(crate) fn piece_letter(self, piece: Piece) -> char {
        let letter = self.letter(piece.role);
        piece.color.fold_wb(letter, letter.to_ascii_lowercase())
    }

    /// The role of a capital on a board or a key, or of a figurine of either colour.
    pub(crate) fn role(self, symbol: char) -> Option<Role> {
        let index = match symbol {
            'A'..='Z' => self.latin.iter().position(|&letter| char::from(letter) == symbol)?,
            '♔'..='♟' => 5 - (symbol as usize - '♔' as usize) % 6,
            _ => return None,
        };
        Some(Role::ALL[index])
    }

    /// The role of a capital or a figurine in a move.
    pub(crate) fn role_in_move(self, symbol: char) -> Option<Role> {
        let latin = self.in_latin(symbol.encode_utf8(&mut [0; 4]))?.chars().next()?;
        self.role(latin)
    }

    /// Appends the piece's letter as a move has it.
    pub(super) fn write(self, role: Role, out: &mut String) {
        if self.is_russian {
            out.push_str(RUSSIAN[role as usize - 1]);
        } else {
            out.push(self.letter(role));
        }
    }

    /// A move in the letters that [`Self::role`] knows; none for an English move read as Russian.
    /// Typists mix up the Latin and Cyrillic letters that look alike, so both count.
    pub(super) fn in_latin(self, text: &str) -> Option<Cow<'_, str>> {
        if text.is_ascii() && !self.is_russian {
            return Some(Cow::Borrowed(text));
        }
        if self.is_russian && text.starts_with(['N', 'B', 'R', 'Q']) {
            return None;
        }
        let mut latin = String::new();
        let mut chars = text.chars().peekable();
        while let Some(c) = chars.next() {
            latin.push(match c {
                'а' => 'a',
                'с' => 'c',
                'е' => 'e',
                _ if !self.is_russian => c,
                'К' | 'K' if chars.next_if(|next| matches!(next, 'р' | 'p')).is_some() => 'K',
                'К' | 'K' => 'N',
                'С' | 'C' => 'B',
                'Л' => 'R',
                'Ф' => 'Q',
                'П' => 'P',
                _ => c,
            });
        }
        Some(Cow::Owned(latin))
    }
}
