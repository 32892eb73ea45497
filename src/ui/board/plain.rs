//! The board with no colour at all. Solid and hollow shapes swap their meaning between dark and
//! light terminals, so pieces are letters, with White in upper case.

use ratatui::style::{Color, Style};
use shakmaty::{Piece, Square};

use super::{Geometry, Look, animals, arrows, canvas::Cells, palette::Highlight, symbols};
use crate::{picture::Scene, rules::Variant};

const PLAIN: Style = Style::new().fg(Color::Reset).bg(Color::Reset);

pub(super) fn draw(scene: &Scene, geometry: Geometry, look: Look, cells: &mut Cells) {
    for square in scene.squares() {
        shade(scene, geometry, square, cells);
        write_contents(scene, geometry, square, look, cells);
    }
    for (cell, arrow) in arrows::arrows(scene).flat_map(|mark| arrows::trail(scene, geometry, mark)) {
        cells.write_char(cell, arrow, PLAIN.bold());
    }
}

fn shade(scene: &Scene, geometry: Geometry, square: Square, cells: &mut Cells) {
    let (left, top) = geometry.corner(scene.place_of(square));
    let side = geometry.side();
    for y in top / 2..top / 2 + side / 2 {
        for x in left..left + side {
            cells.write((x, y), if square.is_light() { " " } else { "░" }, PLAIN);
        }
    }
}

fn brackets(highlight: Highlight) -> [char; 2] {
    match highlight {
        Highlight::Selected => ['>', '<'],
        Highlight::Capture => ['(', ')'],
        Highlight::Check => ['!', '!'],
        Highlight::Marked(_) => ['*', '*'],
        Highlight::Changed => ['{', '}'],
        Highlight::LastMove => ['[', ']'],
    }
}

fn write_contents(scene: &Scene, geometry: Geometry, square: Square, look: Look, cells: &mut Cells) {
    let (x, y) = geometry.middle_cell(scene.place_of(square));
    let (piece, highlight) = (scene.board.piece_at(square), Highlight::of(scene, square, true));
    let symbol = match piece {
        Some(piece) => symbols::letter(scene.variant, piece, look),
        None if scene.targets.contains(square) => '•',
        None if highlight.is_some() => ' ',
        None => return,
    };
    if let Some(piece) = piece.filter(|_| geometry.side() >= 6) {
        write_frame(scene, piece, (x, y), cells);
    }
    let urgent = matches!(highlight, Some(Highlight::Selected | Highlight::Check));
    let style = if urgent { PLAIN.bold().reversed() } else { PLAIN.bold() };
    let [open, close] = highlight.map_or([' ', ' '], brackets);
    cells.write_char((x, y), symbol, style);
    if geometry.side() > 2 {
        cells.write_char((x - 1, y), open, style);
    }
    if geometry.side() > 2 || highlight.is_some() {
        cells.write_char((x + 1, y), close, style);
    }
}

/// A box that gives a letter the weight of a piece: light for White and heavy for Black.
fn write_frame(scene: &Scene, piece: Piece, (x, y): (i32, i32), cells: &mut Cells) {
    let frame = piece.color.fold_wb(["╭───╮", "│   │", "╰───╯"], ["┏━━━┓", "┃   ┃", "┗━━━┛"]);
    for (row, line) in (y - 1..).zip(frame) {
        for (column, symbol) in (x - 2..).zip(line.chars()) {
            cells.write_char((column, row), symbol, PLAIN);
        }
    }
    if scene.variant == Variant::Dobutsu {
        for step in animals::screen_steps(piece, scene.bottom) {
            cells.write_char((x + 2 * step.0, y + step.1), arrows::pointing(step), PLAIN);
        }
    }
}
