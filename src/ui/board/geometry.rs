//! Where the squares of a board lie among the terminal's cells.

use ratatui::layout::{Position, Rect, Size};

/// Rows of the largest square. The art grows no further.
const TALLEST_SQUARE: u16 = 16;
/// A rank's digit and a gap.
const RANK_LABEL_WIDTH: u16 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    /// The columns and rows of one square. A cell is about twice as tall as it is wide.
    pub(crate) square: (u16, u16),
    pub(super) files: u16,
    pub(super) ranks: u16,
    pub(super) coordinates: bool,
    /// The squares start half a row down, so that a glyph is in the middle of a two-row square.
    pub(super) lowered: bool,
}

impl Geometry {
    /// The largest board of these files and ranks that fits.
    pub(crate) fn fit(board: (u32, u32), room: Size, coordinates: bool) -> Option<Self> {
        let (files, ranks) = (u16::try_from(board.0).ok()?, u16::try_from(board.1).ok()?);
        let width = room.width.checked_sub(RANK_LABEL_WIDTH * u16::from(coordinates))?;
        let height = room.height.checked_sub(u16::from(coordinates))?;
        let rows = (width.checked_div(files)? / 2).min(height.checked_div(ranks)?).min(TALLEST_SQUARE);
        let lowered = rows == 2 && height > rows * ranks;
        (rows > 0).then_some(Self { square: (2 * rows, rows), files, ranks, coordinates, lowered })
    }

    /// All the cells used, coordinates included.
    pub(crate) fn size(&self) -> Size {
        let squares = self.squares_area(Position::ORIGIN);
        Size::new(squares.right(), squares.bottom() + u16::from(self.lowered) + u16::from(self.coordinates))
    }

    /// The whole cells that a picture of the squares would cover.
    pub(crate) fn squares_area(&self, origin: Position) -> Rect {
        let left = origin.x.saturating_add(RANK_LABEL_WIDTH * u16::from(self.coordinates));
        Rect::new(left, origin.y, self.files * self.square.0, self.ranks * self.square.1)
    }

    /// The column and row of the square under a cell.
    pub(crate) fn place_at(&self, origin: Position, cell: Position) -> Option<(u32, u32)> {
        let area = self.squares_area(origin);
        let column = cell.x.checked_sub(area.x).filter(|&x| x < area.width)? / self.square.0;
        let y = cell.y.checked_sub(area.y).filter(|&y| y < area.height + u16::from(self.lowered))?;
        Some((column.into(), (y / self.square.1).min(self.ranks - 1).into()))
    }

    /// A square's side in pixels, a pixel being half a cell.
    pub(super) fn side(&self) -> i32 {
        self.square.0.into()
    }

    /// A square's top left pixel, counted from the corner of `squares_area`.
    pub(super) fn corner(&self, (column, row): (u32, u32)) -> (i32, i32) {
        (column as i32 * self.side(), row as i32 * self.side() + i32::from(self.lowered))
    }

    /// The pixel that pieces, dots and arrows are centred on. They are all an odd number of pixels
    /// wide, which allows a point or a cross of one pixel.
    pub(super) fn middle(&self, place: (u32, u32)) -> (i32, i32) {
        let (x, y) = self.corner(place);
        (x + self.side() / 2 - 1, y + self.side() / 2 - 1)
    }

    /// The cell that holds a square's glyph, counted from the corner of `squares_area`.
    pub(super) fn middle_cell(&self, place: (u32, u32)) -> (i32, i32) {
        let (x, y) = self.middle(place);
        (x, y / 2)
    }
}
