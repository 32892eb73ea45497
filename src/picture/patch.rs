//! A board on the screen, cut into the parts that are sent to the terminal as one image each.

use std::ops::Range;

use ratatui::layout::{Position, Size};
use shakmaty::{Bitboard, Piece};

use super::{
    Scene,
    layout::{Tiling, held_piece},
    sprite::PixelSize,
};

/// A larger square can only come from a terminal that misreports its cells.
const LARGEST_SQUARE: u32 = 2048;

/// A board on the screen. Keep it off the last row, where sixel and iTerm2 images can scroll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Placed {
    pub(crate) scene: Scene,
    /// The column and row of the top left cell, from 0.
    pub(crate) origin: (u16, u16),
    /// The columns and rows of cells that one square takes.
    pub(crate) square: (u16, u16),
    /// In place of the board: one square with so many of this piece in hand.
    pub(crate) held: Option<(Piece, u8)>,
    /// Squares to leave out, because something lies over them.
    pub(crate) hidden: Bitboard,
}

/// A rectangle of squares, with all that decides its image.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Patch {
    pub(super) layout: Tiling,
    pub(super) square_pixels: PixelSize,
    /// What the whole patch covers on the screen.
    pub(super) cells: Size,
}

impl Placed {
    /// Each patch with its top left cell. A patch has as many squares as fit in `most_pixels` a side,
    /// and at least one. One that holds a hidden square is left out.
    pub(super) fn patches(&self, most_pixels: u32, cell_pixels: Size) -> Vec<(Position, Patch)> {
        let square_cells = Size::from(self.square);
        let square_pixels = PixelSize {
            width: u32::from(square_cells.width) * u32::from(cell_pixels.width),
            height: u32::from(square_cells.height) * u32::from(cell_pixels.height),
        };
        let is_drawable = |side| (1..=LARGEST_SQUARE).contains(&side);
        if !is_drawable(square_pixels.width) || !is_drawable(square_pixels.height) {
            return Vec::new();
        }
        let whole = match self.held {
            Some((piece, count)) => Tiling { columns: 1, tiles: vec![held_piece(&self.scene, piece, count)] },
            None => Tiling::of_board(&self.scene),
        };
        let squares_along = |side: u32| (most_pixels / side).max(1);
        let mut patches = Vec::new();
        for rows in runs(whole.rows(), squares_along(square_pixels.height)) {
            for columns in runs(whole.columns, squares_along(square_pixels.width)) {
                let places = rows.clone().flat_map(|row| columns.clone().map(move |column| (column, row)));
                let mut squares =
                    places.clone().filter_map(|(column, row)| self.scene.square_at(column, row));
                if squares.any(|square| self.hidden.contains(square)) {
                    continue;
                }
                let tiles = places.map(|(column, row)| whole.tile_at(column, row).clone()).collect();
                let corner = Position {
                    x: self.origin.0 + columns.start as u16 * square_cells.width,
                    y: self.origin.1 + rows.start as u16 * square_cells.height,
                };
                let cells = Size {
                    width: columns.len() as u16 * square_cells.width,
                    height: rows.len() as u16 * square_cells.height,
                };
                let layout = Tiling { columns: columns.len() as u32, tiles };
                patches.push((corner, Patch { layout, square_pixels, cells }));
            }
        }
        patches
    }
}

/// `0..total` in the fewest even runs that are no longer than `longest`.
fn runs(total: u32, longest: u32) -> impl Iterator<Item = Range<u32>> {
    let count = total.div_ceil(longest);
    (0..count).map(move |index| total * index / count..total * (index + 1) / count)
}
