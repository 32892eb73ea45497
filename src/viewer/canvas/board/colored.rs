//! The board in colour: what each square of a scene is to show.

use ratatui::{
    layout::{Offset, Size},
    style::Modifier,
    style::Style,
};
use shakmaty::{Piece, Square};

use super::{
    Geometry, Look,
    animals::{self, Tile},
    cells::Cells,
    chessmen,
    marks::Arrow,
    palette::{self, Highlight, Palette},
    square::{Design, Figure, Ring},
    symbols,
    trail::trail,
};
use crate::{game::Mark, picture::Scene, rules::Variant, store::PieceStyle};

/// The rows of the smallest square with room for a disc around a letter, and for shaped marks around
/// anything but a drawn piece.
const ROOMY_FROM: u16 = 3;
/// The rows of the smallest square in which a ring does not run into the piece.
const RING_AROUND_PIECE_FROM: u16 = 6;

struct Designer<'a> {
    scene: &'a Scene,
    look: Look,
    palette: Palette,
    size: Size,
    /// Whether arrows, rings and dots are shapes. Else they are characters and tinted squares.
    has_shapes: bool,
}

pub(super) fn draw(scene: &Scene, geometry: Geometry, look: Look, cells: &mut Cells) {
    let size = geometry.square_size();
    let has_chessmen = scene.variant != Variant::Dobutsu && chessmen::are_drawn(size.height, look);
    let has_shapes = has_chessmen || size.height >= ROOMY_FROM;
    let designer = Designer { scene, look, palette: Palette::new(scene.theme, look.depth), size, has_shapes };
    for square in scene.squares() {
        designer.design(square).draw(geometry.corner_cell(scene.place_of(square)), cells);
    }
    if !has_shapes {
        designer.write_marks(geometry, cells);
    }
    if geometry.is_staggered {
        designer.join_ranks(geometry, cells);
    }
}

impl Designer<'_> {
    fn highlight(&self, square: Square) -> Option<Highlight> {
        if !self.has_shapes {
            return Highlight::of(self.scene, square, &self.scene.marks);
        }
        // A tile would hide a ring, so its square is tinted.
        let has_tile = self.scene.variant == Variant::Dobutsu && self.scene.board.occupied().contains(square);
        let ring = if has_tile { self.ring_mark(square) } else { None };
        Highlight::of(self.scene, square, ring.as_slice())
    }

    /// Gives the upper half of each square's first row to the square above, and ends the board with half a row.
    fn join_ranks(&self, geometry: Geometry, cells: &mut Cells) {
        let (files, ranks) = self.scene.size();
        let ground = |column, row: Option<u32>| {
            let square = row.filter(|&row| row < ranks).and_then(|row| self.scene.square_at(column, row))?;
            Some(self.palette.ground(square, self.highlight(square)))
        };
        for (column, row) in (0..files).flat_map(|column| (0..=ranks).map(move |row| (column, row))) {
            let (symbol, style) = match (ground(column, row.checked_sub(1)), ground(column, Some(row))) {
                // Many fonts leave a gap above the upper half block, which would show as a line.
                (Some(above), None) => ('▄', Style::reset().fg(above).add_modifier(Modifier::REVERSED)),
                (above, below) => {
                    ('▄', Style::reset().fg(below.unwrap_or_default()).bg(above.unwrap_or_default()))
                }
            };
            let corner = geometry.corner_cell((column, row));
            for x in corner.x..corner.x + i32::from(self.size.width) {
                cells.write_char(Offset { x, ..corner }, symbol, style);
            }
        }
    }

    fn design(&self, square: Square) -> Design {
        let ground = self.palette.ground(square, self.highlight(square));
        let figure = match self.scene.board.piece_at(square) {
            Some(piece) => Some(self.figure(piece)),
            None if self.scene.targets.contains(square) => Some(self.dot()),
            None => None,
        };
        let (ring, arrows) = (self.ring(square), self.arrows(square));
        Design { size: self.size, blocks: self.look.blocks, ground, ring, figure, arrows }
    }

    fn figure(&self, piece: Piece) -> Figure {
        let Self { scene, look, size, .. } = *self;
        let is_dobutsu = scene.variant == Variant::Dobutsu;
        let capital = || symbols::letter(scene.variant, piece, look).to_ascii_uppercase();
        if is_dobutsu && size.height >= animals::DRAWN_FROM {
            Figure::Animal(Tile {
                piece,
                letter: capital(),
                shows_animal: look.pieces != PieceStyle::Letters,
                bottom: scene.bottom,
                side: size.width.into(),
                depth: look.depth,
            })
        } else if !is_dobutsu && chessmen::are_drawn(size.height, look) {
            Figure::Chessman { role: piece.role, color: palette::piece_shade(piece.color).at(look.depth) }
        } else if size.height >= ROOMY_FROM && symbols::uses_letters(scene.variant, look) {
            Figure::Counter {
                letter: capital(),
                ink: palette::piece_shade(!piece.color).at(look.depth),
                disc: palette::tile_shade(piece.color).at(look.depth),
            }
        } else {
            Figure::Symbol {
                text: symbols::piece_symbol(scene.variant, piece, look),
                style: symbols::piece_style(scene.variant, piece, look),
            }
        }
    }

    fn dot(&self) -> Figure {
        let color = self.palette.dot();
        if self.has_shapes {
            Figure::Dot(color)
        } else {
            Figure::Symbol { text: "●".into(), style: Style::new().fg(color) }
        }
    }

    fn ring_mark(&self, square: Square) -> Option<Mark> {
        self.scene.marks.iter().copied().rfind(|mark| mark.from == square && mark.to == square)
    }

    fn ring(&self, square: Square) -> Option<Ring> {
        if !self.has_shapes || matches!(self.highlight(square), Some(Highlight::Marked(_))) {
            return None;
        }
        let brush = self.ring_mark(square)?.brush;
        if self.size.height < RING_AROUND_PIECE_FROM && self.scene.board.occupied().contains(square) {
            Some(Ring::Filled(self.palette.ground(square, Some(Highlight::Marked(brush)))))
        } else {
            Some(Ring::Line(self.palette.brush(brush)))
        }
    }

    fn arrows(&self, square: Square) -> Vec<Arrow> {
        if !self.has_shapes {
            return Vec::new();
        }
        let occupied = self.scene.board.occupied();
        let arrows = self.scene.arrows().map(|mark| Arrow {
            from: self.scene.offset(square, mark.from),
            to: self.scene.offset(square, mark.to),
            color: self.palette.brush(mark.brush),
            starts_on_piece: occupied.contains(mark.from),
            ends_on_piece: occupied.contains(mark.to),
        });
        arrows.filter(Arrow::is_near).collect()
    }

    /// A ring becomes a pair of brackets, which tells a square marked in red from a check.
    fn write_marks(&self, geometry: Geometry, cells: &mut Cells) {
        let on_tint = Style::new().fg(palette::ON_TINT.at(self.look.depth)).bold();
        for ring in self.scene.marks.iter().filter(|mark| !mark.is_arrow()) {
            let middle = geometry.middle_cell(self.scene.place_of(ring.from));
            if self.size.width > 2 {
                cells.write_char(Offset { x: middle.x - 1, ..middle }, '(', on_tint);
            }
            cells.write_char(Offset { x: middle.x + 1, ..middle }, ')', on_tint);
        }
        for arrow in self.scene.arrows() {
            let on_plain = on_tint.fg(self.palette.brush(arrow.brush));
            for pointer in trail(self.scene, geometry, arrow) {
                let style = if self.highlight(pointer.square).is_some() { on_tint } else { on_plain };
                cells.write_char(pointer.cell, pointer.symbol, style);
            }
        }
    }
}
