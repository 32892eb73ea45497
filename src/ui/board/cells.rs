//! The terminal's buffer as seen from the top left of the squares.

use ratatui::{
    buffer::{Buffer, Cell},
    layout::{Offset, Position},
    style::{Modifier, Style},
};

/// What falls outside the buffer is dropped.
pub(super) struct Cells<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) corner: Position,
}

impl Cells<'_> {
    fn get(&mut self, at: Offset) -> Option<&mut Cell> {
        let x = u16::try_from(i32::from(self.corner.x) + at.x).ok()?;
        let y = u16::try_from(i32::from(self.corner.y) + at.y).ok()?;
        self.buffer.cell_mut((x, y))
    }

    /// Writes on the background that is already there, unless the style has its own.
    pub(super) fn write_char(&mut self, at: Offset, symbol: char, style: Style) {
        if let Some(cell) = self.get(at) {
            cell.modifier = Modifier::empty();
            cell.set_char(symbol).set_style(style);
        }
    }

    pub(super) fn paste(&mut self, corner: Offset, source: &Buffer) {
        for (y, row) in (corner.y..).zip(source.content.chunks(source.area.width.into())) {
            for (x, source_cell) in (corner.x..).zip(row) {
                if let Some(cell) = self.get(Offset { x, y }) {
                    cell.clone_from(source_cell);
                }
            }
        }
    }
}
