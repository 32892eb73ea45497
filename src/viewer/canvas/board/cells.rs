//! The terminal's buffer as seen from the top left of the squares.

use ratatui::{
    buffer::Buffer,
    layout::{Offset, Position},
    style::{Modifier, Style},
};

/// What falls outside the buffer is dropped.
pub(super) struct Cells<'a> {
    pub(super) buffer: &'a mut Buffer,
    pub(super) corner: Position,
}

impl Cells<'_> {
    fn position(&self, at: Offset) -> Option<Position> {
        let x = u16::try_from(i32::from(self.corner.x) + at.x).ok()?;
        let y = u16::try_from(i32::from(self.corner.y) + at.y).ok()?;
        Some(Position { x, y }).filter(|&position| self.buffer.area.contains(position))
    }

    /// Writes on the background that is already there, unless the style has its own.
    pub(super) fn write_char(&mut self, at: Offset, symbol: char, style: Style) {
        if let Some(position) = self.position(at) {
            let cell = &mut self.buffer[position];
            cell.modifier = Modifier::empty();
            cell.set_char(symbol).set_style(style);
        }
    }

    pub(super) fn paste(&mut self, corner: Offset, source: &Buffer) {
        let area = self.buffer.area;
        for (y, row) in (corner.y..).zip(source.content.chunks(source.area.width.into())) {
            let Some(start) = self.position(Offset { y, ..corner }) else { continue };
            let first = self.buffer.index_of(start.x, start.y);
            let room = usize::from(area.right() - start.x);
            for (cell, source_cell) in self.buffer.content[first..first + room].iter_mut().zip(row) {
                cell.clone_from(source_cell);
            }
        }
    }
}
