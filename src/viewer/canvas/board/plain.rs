//! The board with no colour at all. Solid and hollow shapes swap their meaning between dark and
//! light terminals, so pieces are letters, with White in upper case.

use ratatui::{
    layout::Offset,
    style::{Color, Style},
};
use shakmaty::{Piece, Square};

use super::{
    Geometry, Look, animals,
    cells::Cells,
    palette::Highlight,
    symbols,
    trail::{pointing, trail},
};
use crate::{picture::Scene, rules::Variant};

const PLAIN: Style = Style::new().fg(Color::Reset).bg(Color::Reset);
/// A box that gives a letter the weight of a piece.
const WHITE_FRAME: [&str; 3] = ["╭───╮", "│   │", "╰───╯"];
const BLACK_FRAME: [&str; 3] = ["┏━━━┓", "┃   ┃", "┗━━━┛"];

pub(super) fn draw(scene: &Scene, geometry: Geometry, look: Look, cells: &mut Cells) {
    for square in scene.squares() {
        shade(scene, geometry, square, cells);
        write_contents(scene, geometry, square, look, cells);
    }
    for pointer in scene.arrows().flat_map(|arrow| trail(scene, geometry, arrow)) {
        cells.write_char(pointer.cell, pointer.symbol, PLAIN.bold());
    }
}

fn shade(scene: &Scene, geometry: Geometry, square: Square, cells: &mut Cells) {
    let corner = geometry.corner_cell(scene.place_of(square));
    let size = geometry.square_size();
    let symbol = if square.is_light() { ' ' } else { '░' };
    for y in corner.y..corner.y + i32::from(size.height) {
        for x in corner.x..corner.x + i32::from(size.width) {
            cells.write_char(Offset { x, y }, symbol, PLAIN);
        }
    }
}

fn brackets(highlight: Option<Highlight>) -> [char; 2] {
    match highlight {
        None => [' ', ' '],
        Some(Highlight::Selected) => ['>', '<'],
        Some(Highlight::Capture) => ['(', ')'],
        Some(Highlight::Check) => ['!', '!'],
        Some(Highlight::Marked(_)) => ['*', '*'],
        Some(Highlight::Changed) => ['{', '}'],
        Some(Highlight::LastMove) => ['[', ']'],
    }
}

fn write_contents(scene: &Scene, geometry: Geometry, square: Square, look: Look, cells: &mut Cells) {
    let middle = geometry.middle_cell(scene.place_of(square));
    let size = geometry.square_size();
    let piece = scene.board.piece_at(square);
    let highlight = Highlight::of(scene, square, &scene.marks);
    let symbol = match piece {
        Some(piece) => symbols::letter(scene.variant, piece, look),
        None if scene.targets.contains(square) => '•',
        None if highlight.is_some() => ' ',
        None => return,
    };
    if let Some(piece) = piece
        && usize::from(size.height) >= WHITE_FRAME.len()
    {
        write_frame(scene, piece, middle, cells);
    }
    let is_urgent = matches!(highlight, Some(Highlight::Selected | Highlight::Check));
    let style = if is_urgent { PLAIN.bold().reversed() } else { PLAIN.bold() };
    let [opening, closing] = brackets(highlight);
    let has_room_for_both = size.width > 2;
    cells.write_char(middle, symbol, style);
    if has_room_for_both {
        cells.write_char(Offset { x: middle.x - 1, ..middle }, opening, style);
    }
    if has_room_for_both || highlight.is_some() {
        cells.write_char(Offset { x: middle.x + 1, ..middle }, closing, style);
    }
}

fn write_frame(scene: &Scene, piece: Piece, middle: Offset, cells: &mut Cells) {
    for (y, line) in (middle.y - 1..).zip(piece.color.fold_wb(WHITE_FRAME, BLACK_FRAME)) {
        for (x, symbol) in (middle.x - 2..).zip(line.chars()) {
            cells.write_char(Offset { x, y }, symbol, PLAIN);
        }
    }
    if scene.variant == Variant::Dobutsu {
        for step in animals::screen_steps(piece, scene.bottom) {
            cells.write_char(
                Offset { x: middle.x + 2 * step.x, y: middle.y + step.y },
                pointing(step),
                PLAIN,
            );
        }
    }
}
