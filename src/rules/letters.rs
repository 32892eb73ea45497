use shakmaty::{Piece, Role};

use super::Variant;

/// A language's piece letters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Language {
    #[default]
    English,
    Dutch,
    Spanish,
    German,
    French,
    Italian,
    Portuguese,
}

/// The letters of pawn, knight, bishop, rook, queen and king. A space stands for no letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Letters([u8; 6]);

pub(super) const ANIMALS: Letters = Letters(*b"C EGHL");

impl Language {
    /// In the order that reading tries them.
    pub(crate) const ALL: [Self; 7] = [
        Self::English,
        Self::Dutch,
        Self::Spanish,
        Self::German,
        Self::French,
        Self::Italian,
        Self::Portuguese,
    ];

    pub(crate) fn code(self) -> &'static str {
        ["en", "nl", "es", "de", "fr", "it", "pt"][self as usize]
    }

    pub(crate) fn name(self) -> &'static str {
        ["English", "Dutch", "Spanish", "German", "French", "Italian", "Portuguese"][self as usize]
    }

    pub(crate) fn from_code(code: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.code().eq_ignore_ascii_case(code))
    }

    /// Dōbutsu has one set of letters in every language.
    pub(crate) fn letters(self, variant: Variant) -> Letters {
        match self {
            _ if variant == Variant::Dobutsu => ANIMALS,
            Self::English => Letters(*b"PNBRQK"),
            Self::Dutch => Letters(*b" PLTDK"),
            Self::Spanish | Self::Italian => Letters(*b"PCATDR"),
            Self::German => Letters(*b" SLTDK"),
            Self::French => Letters(*b"PCFTDR"),
            Self::Portuguese => Letters(*b"PCBTDR"),
        }
    }
}

impl Letters {
    pub(crate) fn letter(self, role: Role) -> char {
        char::from(self.0[role as usize - 1])
    }

    /// Upper case for White, as in a FEN.
    pub(crate) fn piece_letter(self, piece: Piece) -> char {
        let letter = self.letter(piece.role);
        piece.color.fold_wb(letter, letter.to_ascii_lowercase())
    }

    /// The role of a capital letter or a figurine of either colour.
    pub(crate) fn role(self, symbol: char) -> Option<Role> {
        let index = match symbol {
            'A'..='Z' => self.0.iter().position(|&letter| char::from(letter) == symbol)?,
            '♔'..='♟' => 5 - (symbol as usize - '♔' as usize) % 6,
            _ => return None,
        };
        Some(Role::ALL[index])
    }
}

pub(crate) fn figurine(piece: Piece) -> char {
    let set = piece.color.fold_wb(['♙', '♘', '♗', '♖', '♕', '♔'], ['♟', '♞', '♝', '♜', '♛', '♚']);
    set[piece.role as usize - 1]
}
