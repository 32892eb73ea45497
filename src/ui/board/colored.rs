//! The board in colour: pixels first, then characters over them.

use ratatui::style::Style;
use shakmaty::{Piece, Square};

use super::{
    Geometry, Look,
    animals::{self, Tile},
    arrows,
    canvas::{Canvas, Cells},
    chessmen,
    palette::{BLACK, Highlight, Palette, WHITE, mix},
    symbols,
};
use crate::{
    picture::{Rgb, Scene},
    rules::Variant,
    store::PieceStyle,
};

/// The side of the smallest square on which a target's dot is made of pixels.
const ROUND_DOTS_FROM: i32 = 8;
/// The side of the smallest square whose animal is plain without its letter.
const UNLETTERED_FROM: i32 = 16;

/// What stands for a piece.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Figure {
    Symbol,
    /// A letter on a disc, since a letter alone is lost in a large square.
    Counter,
    Chessman,
    Animal,
    LetteredTile,
}

impl Figure {
    fn choose(variant: Variant, style: PieceStyle, side: i32) -> Self {
        let tiles = variant == Variant::Dobutsu && side >= animals::DRAWN_FROM;
        match style {
            PieceStyle::Letters if tiles => Self::LetteredTile,
            _ if tiles => Self::Animal,
            _ if side < 6 => Self::Symbol,
            _ if style == PieceStyle::Letters || variant == Variant::Dobutsu => Self::Counter,
            PieceStyle::Drawn => Self::Chessman,
            PieceStyle::Auto | PieceStyle::Pictures if side >= 8 => Self::Chessman,
            _ => Self::Symbol,
        }
    }
}

struct Painter<'a> {
    scene: &'a Scene,
    geometry: Geometry,
    look: Look,
    figure: Figure,
    palette: Palette,
}

pub(super) fn draw(scene: &Scene, geometry: Geometry, look: Look, cells: &mut Cells) {
    let side = geometry.side();
    let figure = Figure::choose(scene.variant, look.pieces, side);
    let outlined = figure == Figure::Chessman && side >= chessmen::OUTLINED_FROM;
    let palette = Palette::new(scene.theme, look.depth, !outlined);
    let painter = Painter { scene, geometry, look, figure, palette };

    let mut canvas = Canvas::new(geometry);
    scene.squares().for_each(|square| painter.paint_square(&mut canvas, square));
    if side >= arrows::SHAPED_FROM {
        arrows::arrows(scene).for_each(|mark| arrows::paint(&mut canvas, scene, geometry, mark));
    }
    canvas.show(look.depth, cells);

    scene.squares().for_each(|square| painter.write_square(cells, square));
    if side < arrows::SHAPED_FROM {
        painter.write_arrows(cells);
    }
}

impl Painter<'_> {
    fn highlight(&self, square: Square) -> Option<Highlight> {
        Highlight::of(self.scene, square, self.geometry.side() < arrows::SHAPED_FROM)
    }

    fn ground(&self, square: Square) -> Rgb {
        self.palette.square(square.is_light(), self.highlight(square))
    }

    fn paint_square(&self, canvas: &mut Canvas, square: Square) {
        let (place, side) = (self.scene.place_of(square), self.geometry.side());
        let middle = self.geometry.middle(place);
        let (left, top) = self.geometry.corner(place);
        match self.highlight(square) {
            // A frame tells a square marked in red from a check.
            Some(Highlight::Marked(brush)) if side >= arrows::SHAPED_FROM => {
                let inside = mix(self.palette.square(square.is_light(), None), self.ground(square), 0.5);
                canvas.fill_square((left, top), side, self.scene.theme.brush(brush));
                canvas.fill_square((left + 1, top + 1), side - 2, inside);
            }
            _ => canvas.fill_square((left, top), side, self.ground(square)),
        }
        if let Some(piece) = self.scene.board.piece_at(square) {
            self.paint_piece(canvas, piece, square, middle);
        } else if self.scene.targets.contains(square) && side >= ROUND_DOTS_FROM {
            let radius = (side + 2) / 7;
            disc(middle, radius).for_each(|pixel| canvas.tint(pixel, self.dot_color(), 1.0, 0.0));
        }
    }

    fn dot_color(&self) -> Rgb {
        mix(self.scene.theme.selection(), BLACK, if self.palette.has_mid_tones() { 0.4 } else { 0.1 })
    }

    fn paint_piece(&self, canvas: &mut Canvas, piece: Piece, square: Square, middle: (i32, i32)) {
        let side = self.geometry.side();
        match self.figure {
            Figure::Symbol => {}
            Figure::Counter => disc(middle, (side / 3).max(2))
                .for_each(|pixel| canvas.set_piece_pixel(pixel, animals::tile_color(piece.color))),
            Figure::Chessman => chessmen::paint(canvas, piece, middle, side, self.ground(square)),
            Figure::Animal | Figure::LetteredTile => {
                let tile = Tile::new(piece, middle, side);
                tile.paint(canvas, self.scene.bottom, self.rim(piece, square));
                if self.figure == Figure::Animal {
                    tile.paint_animal(canvas);
                }
            }
        }
    }

    /// A highlighted tile's edge keeps some of its owner's colour, so that its dots still show.
    fn rim(&self, piece: Piece, square: Square) -> Option<Rgb> {
        self.highlight(square).map(|_| mix(self.ground(square), animals::tile_color(piece.color), 0.3))
    }

    fn write_square(&self, cells: &mut Cells, square: Square) {
        let (place, side) = (self.scene.place_of(square), self.geometry.side());
        let (cell, look) = (self.geometry.middle_cell(place), self.look);
        let Some(piece) = self.scene.board.piece_at(square) else {
            if self.scene.targets.contains(square) && side < ROUND_DOTS_FROM {
                cells.write(cell, "●", Style::new().fg(look.depth.color(self.dot_color())));
            }
            return;
        };
        let letter = symbols::letter(self.scene.variant, piece, look);
        match self.figure {
            Figure::Symbol => {
                let (symbol, style) = symbols::symbol(self.scene.variant, piece, look);
                let style = style.bg(look.depth.color(self.ground(square)));
                cells.write(cell, &symbol, style);
                // Many fonts let a figurine spill into the next cell.
                cells.write((cell.0 + 1, cell.1), " ", style);
            }
            Figure::Counter | Figure::LetteredTile => {
                cells.write_char(cell, letter.to_ascii_uppercase(), symbols::on_tile(piece.color, look));
            }
            Figure::Animal if side < UNLETTERED_FROM => {
                let cell = Tile::new(piece, self.geometry.middle(place), side).letter_cell();
                let ground = self.rim(piece, square).unwrap_or(animals::tile_color(piece.color));
                let style = symbols::on_tile(piece.color, look).bg(look.depth.color(ground));
                cells.write_char(cell, letter.to_ascii_uppercase(), style);
            }
            Figure::Animal | Figure::Chessman => {}
        }
    }

    fn write_arrows(&self, cells: &mut Cells) {
        for mark in arrows::arrows(self.scene) {
            let color = mix(self.scene.theme.brush(mark.brush), WHITE, 0.7);
            for (cell, arrow) in arrows::trail(self.scene, self.geometry, mark) {
                cells.write_char(cell, arrow, Style::new().fg(self.look.depth.color(color)).bold());
            }
        }
    }
}

fn disc(middle: (i32, i32), radius: i32) -> impl Iterator<Item = (i32, i32)> {
    let offsets = (-radius..=radius).flat_map(move |y| (-radius..=radius).map(move |x| (x, y)));
    let inside = offsets.filter(move |(x, y)| x * x + y * y <= radius * (radius + 1));
    inside.map(move |(x, y)| (middle.0 + x, middle.1 + y))
}
