//! A piece as one character.

use ratatui::{style::Style, text::Span};
use shakmaty::{Color, Piece, Role, Square};

use super::{
    Look,
    palette::{Palette, piece_shade},
};
use crate::{picture::Theme, rules::Variant, store::PieceStyle, viewer::canvas::ColorDepth};

/// Without it some terminals draw the pawn as an emoji, which ignores the colour.
const AS_TEXT: char = '\u{FE0E}';

/// Upper case for White, which holds on any background.
pub(super) fn letter(variant: Variant, piece: Piece, look: Look) -> char {
    match look.language.letters(variant).piece_letter(piece) {
        // Dutch has no letter for the pawn, and its P is the knight.
        ' ' => piece.color.fold_wb('O', 'o'),
        letter => letter,
    }
}

pub(super) fn uses_letters(variant: Variant, look: Look) -> bool {
    look.pieces == PieceStyle::Letters || look.depth == ColorDepth::None || variant == Variant::Dobutsu
}

/// A piece's letter or figurine. Many fonts let a figurine spill into the next cell, so leave that blank.
pub(crate) fn piece_symbol(variant: Variant, piece: Piece, look: Look) -> String {
    if uses_letters(variant, look) {
        return letter(variant, piece, look).into();
    }
    // Both sides take the solid figurines: the hollow ones are too thin to carry a colour.
    let mut symbol = String::from(piece.role.of(Color::Black).unicode_char());
    if piece.role == Role::Pawn {
        symbol.push(AS_TEXT);
    }
    symbol
}

/// Its side's colour, for a symbol that stands on a square.
pub(super) fn piece_style(variant: Variant, piece: Piece, look: Look) -> Style {
    let style = Style::new().fg(piece_shade(piece.color).at(look.depth));
    if uses_letters(variant, look) { style.bold() } else { style }
}

/// A piece on two cells of a square's colour, for where nothing else says whose it is.
pub(crate) fn piece_badge(variant: Variant, piece: Piece, theme: Theme, look: Look) -> Span<'static> {
    let dark_square = Square::A1;
    let light_square = Square::H1;
    let ground = Palette::new(theme, look.depth).ground(piece.color.fold_wb(dark_square, light_square), None);
    Span::styled(piece_symbol(variant, piece, look) + " ", piece_style(variant, piece, look).bg(ground))
}
