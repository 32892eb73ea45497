//! A piece as one character.

use ratatui::{style::Style, text::Span};
use shakmaty::{Color, Piece};

use super::{
    Look,
    animals::tile_color,
    palette::{Palette, solid},
};
use crate::{
    picture::Theme,
    rules::{Variant, figurine},
    store::PieceStyle,
    ui::depth::ColorDepth,
};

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
    let mut glyph = String::from(figurine(piece.role.of(Color::Black)));
    if glyph == "♟" {
        // Or some terminals would draw an emoji, which ignores the colour.
        glyph.push('\u{FE0E}');
    }
    glyph
}

/// A piece in its side's colour, for a mid-tone background.
pub(super) fn symbol(variant: Variant, piece: Piece, look: Look) -> (String, Style) {
    let style = Style::new().fg(look.depth.color(solid(piece.color)));
    (piece_symbol(variant, piece, look), if uses_letters(variant, look) { style.bold() } else { style })
}

/// The style of a letter on its owner's tile.
pub(super) fn on_tile(owner: Color, look: Look) -> Style {
    Style::new().fg(look.depth.color(solid(!owner))).bg(look.depth.color(tile_color(owner))).bold()
}

/// A piece in two cells with a background of its own, for pockets and captured material.
pub(crate) fn piece_badge(variant: Variant, piece: Piece, theme: Theme, look: Look) -> Span<'static> {
    let (symbol, style) = symbol(variant, piece, look);
    let ground = Palette::new(theme, look.depth, true).square(piece.color.is_black(), None);
    Span::styled(symbol + " ", style.bg(look.depth.color(ground)))
}
