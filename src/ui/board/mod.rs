//! The board in text cells: figurines when it is small, and pixel art in half blocks when there is room.

mod animals;
mod arrows;
mod canvas;
mod chessmen;
mod colored;
mod geometry;
mod palette;
mod plain;
mod sprite;
mod symbols;
#[cfg(test)]
mod tests;

use canvas::Cells;
pub(crate) use geometry::Geometry;
use ratatui::{
    buffer::Buffer,
    layout::{Position, Rect, Size},
    style::Style,
};
pub(crate) use symbols::{piece_badge, piece_symbol};

use crate::{
    picture::{Rgb, Scene},
    rules::Language,
    store::{Blocks, PieceStyle},
    ui::depth::ColorDepth,
};

/// Readable on black and on white.
const LABEL_GREY: Rgb = [132, 132, 132];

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
    if geometry.coordinates {
        write_coordinates(scene, geometry, look, &mut cells);
    }
}

/// A board alone, for printing.
pub(crate) fn board_alone(scene: &Scene, depth: ColorDepth) -> Buffer {
    let look =
        Look { depth, blocks: Blocks::Quadrants, pieces: PieceStyle::Auto, language: Language::default() };
    let Some(geometry) = Geometry::fit(scene.size(), PRINTED_ROOM, true) else { return Buffer::default() };
    let mut buffer = Buffer::empty(Rect::from((Position::ORIGIN, geometry.size())));
    draw(scene, geometry, Position::ORIGIN, look, &mut buffer);
    buffer
}

fn write_coordinates(scene: &Scene, geometry: Geometry, look: Look, cells: &mut Cells) {
    let style = Style::new().fg(look.depth.color(LABEL_GREY));
    let last_row = i32::from(geometry.size().height) - 1;
    for square in scene.squares() {
        let place = scene.place_of(square);
        let (x, y) = geometry.middle_cell(place);
        if place.0 == 0 {
            cells.write_char((-2, y), square.rank().char(), style);
        }
        if place.1 == 0 {
            cells.write_char((x, last_row), square.file().char(), style);
        }
    }
}
