//! The board in text cells: pieces made of block characters, or figurines where there is no room for those.

mod animals;
mod art;
mod blocks;
mod cells;
mod chessmen;
mod colored;
mod geometry;
mod marks;
mod mosaic;
mod palette;
mod plain;
mod square;
mod symbols;
#[cfg(test)]
mod tests;
mod trail;

use cells::Cells;
use ratatui::{
    buffer::Buffer,
    layout::{Offset, Position, Rect, Size},
    style::Style,
};

use super::ColorDepth;
use crate::{
    picture::Scene,
    rules::Language,
    store::{Blocks, PieceStyle},
};

pub(crate) use geometry::Geometry;
pub(crate) use symbols::{piece_badge, piece_symbol};

/// A printed board fits on the smallest usual terminal, with its caption.
const PRINTED_ROOM: Size = Size::new(36, 18);

/// What the terminal can show and what the user prefers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) depth: ColorDepth,
    pub(crate) blocks: Blocks,
    pub(crate) pieces: PieceStyle,
    pub(crate) language: Language,
}

/// Draws the squares, the pieces and the coordinates, but not the pockets.
pub(crate) fn draw(scene: &Scene, geometry: Geometry, origin: Position, look: Look, buffer: &mut Buffer) {
    let mut cells = Cells { buffer, corner: geometry.squares_area(origin).as_position() };
    match look.depth {
        ColorDepth::None => plain::draw(scene, geometry, look, &mut cells),
        ColorDepth::Ansi256 | ColorDepth::True => colored::draw(scene, geometry, look, &mut cells),
    }
    if geometry.has_coordinates {
        write_coordinates(scene, geometry, look, &mut cells);
    }
}

/// A board alone, for printing.
pub(crate) fn board_alone(scene: &Scene, depth: ColorDepth) -> Buffer {
    let look =
        Look { depth, blocks: Blocks::Quadrants, pieces: PieceStyle::Auto, language: Language::default() };
    let Some(geometry) = Geometry::fit_text(scene.size(), PRINTED_ROOM, true, look) else {
        return Buffer::default();
    };
    let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, geometry.size())));
    draw(scene, geometry, Position::ORIGIN, look, &mut buffer);
    buffer
}

fn write_coordinates(scene: &Scene, geometry: Geometry, look: Look, cells: &mut Cells) {
    let style = Style::new().fg(palette::COORDINATES.at(look.depth));
    let rank_column = -i32::from(geometry::RANK_LABEL_WIDTH);
    let file_row = i32::from(geometry.size().height) - 1;
    for square in scene.squares() {
        let (column, row) = scene.place_of(square);
        let middle = geometry.middle_cell((column, row));
        if column == 0 {
            cells.write_char(Offset { x: rank_column, ..middle }, square.rank().char(), style);
        }
        if row == 0 {
            cells.write_char(Offset { y: file_row, ..middle }, square.file().char(), style);
        }
    }
}
