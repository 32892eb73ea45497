//! One square in colour. A step changes only a few, so each is drawn once and then copied.

use std::{cell::RefCell, collections::HashMap};

use ratatui::{
    buffer::Buffer,
    layout::{Offset, Size},
    style::{Color, Style},
};
use shakmaty::Role;

use super::{
    animals::Tile,
    cells::Cells,
    chessmen::Silhouette,
    geometry::middle_of,
    marks::{self, Arrow},
    mosaic::{Layer, Mosaic},
};
use crate::store::Blocks;

/// Arrows and resizes keep making new squares, so the cache starts afresh at this many.
const CACHE_LIMIT: usize = 1024;
/// As a share of the square's side.
const COUNTER_RADIUS: f32 = 0.38;

/// What stands on a square.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Figure {
    Chessman {
        role: Role,
        color: Color,
    },
    Animal(Tile),
    /// A figurine, a letter or a dot, in the middle cell.
    Symbol {
        text: String,
        style: Style,
    },
    /// A letter on a disc, since a letter alone is lost in a large square.
    Counter {
        letter: char,
        ink: Color,
        disc: Color,
    },
    /// A place that the picked piece can go to.
    Dot(Color),
}

/// How a marked square is shown.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Ring {
    Line(Color),
    /// A disc behind the piece, where a line would run into it and spoil its shape.
    Filled(Color),
}

/// All that decides how a square looks.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Design {
    pub(super) size: Size,
    pub(super) blocks: Blocks,
    pub(super) ground: Color,
    pub(super) ring: Option<Ring>,
    pub(super) figure: Option<Figure>,
    pub(super) arrows: Vec<Arrow>,
}

impl Design {
    pub(super) fn draw(self, corner: Offset, cells: &mut Cells) {
        thread_local! {
            static DRAWN: RefCell<HashMap<Design, Buffer>> = RefCell::default();
        }
        DRAWN.with_borrow_mut(|drawn| {
            if drawn.len() >= CACHE_LIMIT {
                drawn.clear();
            }
            cells.paste(corner, drawn.entry(self).or_insert_with_key(Self::render));
        });
    }

    fn render(&self) -> Buffer {
        let mut mosaic = Mosaic::new(self.size, self.ground);
        match self.ring {
            Some(Ring::Line(color)) => marks::paint_ring(&mut mosaic, self.size, color),
            Some(Ring::Filled(color)) => marks::paint_disc(&mut mosaic, self.size, 0.5, color, Layer::Mark),
            None => {}
        }
        // An arrow passes behind a chess piece, since its shaft is wide enough to hide a pawn.
        let has_chessman = matches!(self.figure, Some(Figure::Chessman { .. }));
        let (behind, in_front): (Vec<&Arrow>, Vec<&Arrow>) =
            self.arrows.iter().partition(|arrow| has_chessman && !arrow.ends_here());
        for arrow in behind {
            arrow.paint(&mut mosaic, self.size, self.blocks);
        }
        if let Some(figure) = &self.figure {
            self.paint_figure(figure, &mut mosaic);
        }
        for arrow in in_front {
            arrow.paint(&mut mosaic, self.size, self.blocks);
        }
        if let Some(Figure::Dot(color)) = self.figure {
            marks::paint_dot(&mut mosaic, self.size, color);
        }
        let mut buffer = mosaic.into_buffer(self.blocks);
        if let Some(figure) = &self.figure {
            self.write_figure(figure, &mut buffer);
        }
        buffer
    }

    fn paint_figure(&self, figure: &Figure, mosaic: &mut Mosaic) {
        match *figure {
            Figure::Chessman { role, color } => {
                Silhouette { role, square: self.size, blocks: self.blocks }.paint(mosaic, color);
            }
            Figure::Animal(tile) => tile.paint(mosaic),
            Figure::Counter { disc, .. } => {
                marks::paint_disc(mosaic, self.size, COUNTER_RADIUS, disc, Layer::Piece)
            }
            Figure::Symbol { .. } | Figure::Dot(_) => {}
        }
    }

    fn write_figure(&self, figure: &Figure, buffer: &mut Buffer) {
        let middle = middle_of(self.size);
        match *figure {
            Figure::Symbol { ref text, style } => {
                let style = style.bg(self.ground);
                buffer[middle].set_symbol(text).set_style(style);
                // Many fonts let a figurine spill into the next cell.
                buffer[(middle.x + 1, middle.y)].set_char(' ').set_style(style);
            }
            Figure::Counter { letter, ink, disc } => {
                buffer[middle].set_char(letter).set_style(Style::new().fg(ink).bg(disc).bold());
            }
            Figure::Animal(tile) => tile.write_letter(buffer),
            Figure::Chessman { .. } | Figure::Dot(_) => {}
        }
    }
}
