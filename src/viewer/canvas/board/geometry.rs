//! Where the squares of a board lie among the terminal's cells.

use ratatui::layout::{Offset, Position, Rect, Size};

use super::{Look, chessmen};
use crate::{rules::Variant, viewer::canvas::ColorDepth};

const TALLEST_SQUARE: u16 = 16;
/// A figurine with a blank on each side.
const FIGURINE_SQUARE_WIDTH: u16 = 3;
const STAGGERED_SQUARE: (u16, u16) = (5, 2);
/// From this many rows on, a user who chose figurines or letters gets large squares all the same.
const ROOMY_SQUARE: u16 = 3;
/// A rank's digit and a gap.
pub(super) const RANK_LABEL_WIDTH: u16 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    /// The columns and rows of one square. A cell is about twice as tall as it is wide.
    pub(crate) square: (u16, u16),
    files: u16,
    ranks: u16,
    pub(super) has_coordinates: bool,
    /// Whether the ranks meet in the middle of a row, so that a figurine stands in the centre of two rows.
    pub(super) is_staggered: bool,
}

impl Geometry {
    /// The largest board of these files and ranks that fits, with squares that look square.
    pub(crate) fn fit((files, ranks): (u32, u32), room: Size, has_coordinates: bool) -> Option<Self> {
        let files = u16::try_from(files).ok()?;
        let ranks = u16::try_from(ranks).ok()?;
        let width = room.width.checked_sub(RANK_LABEL_WIDTH * u16::from(has_coordinates))?;
        let height = room.height.checked_sub(u16::from(has_coordinates))?;
        let rows = (width.checked_div(files)? / 2).min(height.checked_div(ranks)?).min(TALLEST_SQUARE);
        (rows > 0).then_some(Self {
            square: (2 * rows, rows),
            files,
            ranks,
            has_coordinates,
            is_staggered: false,
        })
    }

    /// The same for a board that no picture will replace. Chess squares that are too small for drawn
    /// pieces get a size that has a middle cell for a figurine.
    pub(crate) fn fit_text(board: (u32, u32), room: Size, has_coordinates: bool, look: Look) -> Option<Self> {
        let largest = Self::fit(board, room, has_coordinates)?;
        let rows = largest.square_size().height;
        let is_chess = board != Variant::Dobutsu.size();
        if !is_chess
            || look.depth == ColorDepth::None
            || rows >= ROOMY_SQUARE
            || chessmen::are_drawn(rows, look)
        {
            return Some(largest);
        }
        let staggered = Self { square: STAGGERED_SQUARE, is_staggered: true, ..largest };
        if staggered.size().width <= room.width && staggered.size().height <= room.height {
            return Some(staggered);
        }
        let snug = Self { square: (FIGURINE_SQUARE_WIDTH, 1), ..largest };
        Some(if snug.size().width <= room.width { snug } else { largest })
    }

    /// All the cells used, coordinates included.
    pub(crate) fn size(&self) -> Size {
        let squares = self.squares_area(Position::ORIGIN);
        Size::new(
            squares.right(),
            squares.bottom() + u16::from(self.is_staggered) + u16::from(self.has_coordinates),
        )
    }

    pub(crate) fn squares_area(&self, origin: Position) -> Rect {
        let left = origin.x.saturating_add(RANK_LABEL_WIDTH * u16::from(self.has_coordinates));
        let square = self.square_size();
        Rect::new(left, origin.y, self.files * square.width, self.ranks * square.height)
    }

    /// The column and row of the square under a cell.
    pub(crate) fn place_at(&self, origin: Position, cell: Position) -> Option<(u32, u32)> {
        let area = self.squares_area(origin);
        if !area.contains(cell) {
            return None;
        }
        let square = self.square_size();
        Some((((cell.x - area.x) / square.width).into(), ((cell.y - area.y) / square.height).into()))
    }

    pub(crate) fn square_size(&self) -> Size {
        self.square.into()
    }

    /// A square's top left cell, counted from the corner of `squares_area`.
    pub(super) fn corner_cell(&self, (column, row): (u32, u32)) -> Offset {
        let square = self.square_size();
        Offset { x: column as i32 * i32::from(square.width), y: row as i32 * i32::from(square.height) }
    }

    /// The cell that holds a square's figurine or letter, counted in the same way.
    pub(super) fn middle_cell(&self, place: (u32, u32)) -> Offset {
        let corner = self.corner_cell(place);
        let middle = middle_of(self.square_size());
        Offset { x: corner.x + i32::from(middle.x), y: corner.y + i32::from(middle.y) }
    }
}

/// A square's middle cell, or the one to the left of and below its centre.
pub(super) fn middle_of(square: Size) -> Position {
    Position::new((square.width - 1) / 2, square.height / 2)
}
