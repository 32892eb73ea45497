//! Dōbutsu's pieces: an animal on a tile of its owner's colour, with a pointer for each way it moves.
//!
//! An animal has many colours, so it is made of half cells, each of which can have its own.

use std::ops::RangeInclusive;

use ratatui::{
    buffer::Buffer,
    layout::{Offset, Position},
    style::{Color, Style},
};
use shakmaty::{Piece, Role};

use super::{
    art::{self, Drawing},
    blocks::Mask,
    mosaic::{Layer, Mosaic},
    palette::{piece_shade, tile_shade},
};
use crate::{
    rules::dobutsu_steps,
    viewer::canvas::{ColorDepth, Shade, shade},
};

/// The rows of the smallest square with room for an animal and its pointers.
pub(super) const DRAWN_FROM: u16 = 4;
/// The side, in pixels, from which an animal is plain without its letter.
const UNLETTERED_FROM: i32 = 16;

const WHITES_POINTERS: Shade = shade([200, 40, 60], 160);

/// The art's order: chick, elephant, giraffe, hen and lion.
const ROLES: [Role; 5] = [Role::Pawn, Role::Bishop, Role::Rook, Role::Queen, Role::King];

/// The steps of a piece as they go on the screen.
pub(super) fn screen_steps(piece: Piece, bottom: shakmaty::Color) -> impl Iterator<Item = Offset> {
    let forward = if piece.color == bottom { -1 } else { 1 };
    dobutsu_steps(piece.role).iter().map(move |&(files, ranks)| Offset { x: files, y: ranks * forward })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Tile {
    pub(super) piece: Piece,
    pub(super) letter: char,
    pub(super) shows_animal: bool,
    pub(super) bottom: shakmaty::Color,
    /// The square's side in pixels, a pixel being half a cell.
    pub(super) side: i32,
    pub(super) depth: ColorDepth,
}

/// The pixels that a tile covers along either axis of its square.
#[derive(Clone, Copy)]
struct Span {
    first: i32,
    last: i32,
}

impl Span {
    fn width(self) -> i32 {
        self.last - self.first + 1
    }

    /// Along one axis, the pixels of a pointer's row that lies `depth` in from its tip.
    fn pointer(self, step: i32, depth: i32) -> RangeInclusive<i32> {
        match step {
            ..0 => self.first + depth..=self.first + depth,
            0 => (self.first + self.last) / 2 - depth..=(self.first + self.last + 1) / 2 + depth,
            1.. => self.last - depth..=self.last - depth,
        }
    }
}

impl Tile {
    fn face(self) -> Color {
        tile_shade(self.piece.color).at(self.depth)
    }

    /// The largest that leaves room for the pointers, and a pixel between tiles.
    fn drawing(self) -> Option<Drawing> {
        let place = ROLES.iter().position(|&role| role == self.piece.role)?;
        let drawings = art::drawings(include_str!("art/animals.txt"), place);
        drawings.into_iter().rfind(|drawing| drawing.width() as i32 + 3 <= self.side)
    }

    /// The square shows all around the tile, unless the animal needs that room.
    fn span(self, animal: &Drawing) -> Span {
        let has_room = animal.width() as i32 + 4 <= self.side;
        Span { first: i32::from(has_room), last: self.side - 2 }
    }

    pub(super) fn paint(self, mosaic: &mut Mosaic) {
        let Some(animal) = self.drawing() else { return };
        let span = self.span(&animal);
        for y in span.first..=span.last {
            for x in span.first..=span.last {
                set_pixel(mosaic, x, y, self.face());
            }
        }
        let has_arrowheads = animal.width() as i32 + 4 <= span.width();
        let pointers = self.piece.color.fold_wb(WHITES_POINTERS, piece_shade(shakmaty::Color::White));
        for step in screen_steps(self.piece, self.bottom) {
            let mut paint = |depth_across, depth_down| {
                for y in span.pointer(step.y, depth_down) {
                    for x in span.pointer(step.x, depth_across) {
                        set_pixel(mosaic, x, y, pointers.at(self.depth));
                    }
                }
            };
            paint(0, 0);
            if has_arrowheads && step.x != 0 && step.y != 0 {
                paint(1, 0);
                paint(0, 1);
            } else if has_arrowheads {
                paint(1, 1);
            }
        }
        if self.shows_animal {
            self.paint_animal(mosaic, &animal, span);
        }
    }

    fn paint_animal(self, mosaic: &mut Mosaic, animal: &Drawing, span: Span) {
        let start = span.first + (span.width() - animal.width() as i32 + 1) / 2;
        for (y, line) in (start..).zip(&animal.lines) {
            for (x, &letter) in (start..).zip(line) {
                if letter != art::BLANK {
                    set_pixel(mosaic, x, y, animal_shade(letter).at(self.depth));
                }
            }
        }
    }

    pub(super) fn write_letter(self, buffer: &mut Buffer) {
        let Some(animal) = self.drawing() else { return };
        let span = self.span(&animal);
        let style = Style::new().fg(piece_shade(!self.piece.color).at(self.depth)).bg(self.face()).bold();
        if !self.shows_animal {
            let middle = (span.first + span.last) as u16 / 2;
            buffer[(middle, middle / 2)].set_char(self.letter).set_style(style);
        } else if self.side < UNLETTERED_FROM {
            // At the left edge, just above the corner's pointer.
            let cell = Position::new(span.first as u16, span.last as u16 / 2 - 1);
            buffer[cell].set_char(self.letter).set_style(style);
        }
    }
}

fn set_pixel(mosaic: &mut Mosaic, x: i32, y: i32, color: Color) {
    let half = if y % 2 == 0 { Mask::UPPER_HALF } else { !Mask::UPPER_HALF };
    mosaic.paint_cell(Position::new(x as u16, y as u16 / 2), half, color, Layer::Piece);
}

fn animal_shade(letter: char) -> Shade {
    match letter {
        'y' => shade([252, 200, 44], 220),  // yellow
        'g' => shade([226, 164, 20], 178),  // gold
        'o' => shade([244, 120, 24], 208),  // orange
        'm' => shade([208, 98, 24], 166),   // mane
        'h' => shade([206, 134, 80], 173),  // hen
        'n' => shade([140, 80, 32], 94),    // nut brown
        'c' => shade([250, 220, 164], 223), // cream
        'b' => shade([136, 178, 224], 110), // blue
        'd' => shade([92, 134, 192], 67),   // dark blue
        'p' => shade([250, 150, 156], 211), // pink
        'r' => shade([228, 48, 48], 196),   // red
        'w' => shade([232, 228, 216], 254), // white
        _ => shade([24, 20, 24], 16),       // black
    }
}
