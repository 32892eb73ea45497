//! The frame that the terminal shows, the next one, and what must be sent between them.

use ratatui::{
    buffer::{Buffer, Cell, CellWidth},
    layout::{Position, Rect, Size},
};

/// A cell to write, after its column and row, as ratatui's backends take it.
type Change<'a> = (u16, u16, &'a Cell);

pub(super) struct Frames {
    shown: Buffer,
    /// Blank until it is drawn on.
    pub(super) next: Buffer,
}

impl Frames {
    /// For a blank screen.
    pub(super) fn new(size: Size) -> Self {
        let blank = Buffer::empty(Rect::from((Position::ORIGIN, size)));
        Self { shown: blank.clone(), next: blank }
    }

    pub(super) fn changes(&self) -> Vec<Change<'_>> {
        self.narrow_changes().unwrap_or_else(|| self.shown.diff(&self.next))
    }

    /// ratatui measures the text of every cell, which is a fifth of a step on a large screen. This
    /// measures only around a change, and gives up where it finds a wide character.
    fn narrow_changes(&self) -> Option<Vec<Change<'_>>> {
        let width = usize::from(self.next.area.width).max(1);
        let rows = self.shown.content.chunks(width).zip(self.next.content.chunks(width));
        let mut changes = Vec::new();
        for (y, (old_row, new_row)) in (0..).zip(rows) {
            for (x, (old, new)) in old_row.iter().zip(new_row).enumerate() {
                if looks_same(old, new) {
                    continue;
                }
                let before = &new_row[x.saturating_sub(1)];
                if [old, new, before].iter().any(|cell| cell.cell_width() != 1) {
                    return None;
                }
                changes.push((x as u16, y, new));
            }
        }
        Some(changes)
    }

    /// Notes that the changes have been sent.
    pub(super) fn advance(&mut self) {
        std::mem::swap(&mut self.shown, &mut self.next);
        self.next.content.fill_with(|| Cell::EMPTY);
    }
}

#[inline]
fn looks_same(old: &Cell, new: &Cell) -> bool {
    // Symbols are a few bytes long, so a loop is quicker than the call that `==` makes.
    old.bg == new.bg
        && old.fg == new.fg
        && old.modifier == new.modifier
        && old.symbol().bytes().eq(new.symbol().bytes())
}

#[cfg(test)]
mod tests {
    use ratatui::style::{Color, Style};

    use super::*;

    #[test]
    fn the_changes_are_those_that_ratatui_finds() {
        let mut rng = fastrand::Rng::with_seed(5);
        let mut frames = Frames::new(Size::new(12, 3));
        let styles =
            [Style::new(), Style::new().bg(Color::Red), Style::new().fg(Color::Red), Style::new().bold()];
        let mut narrow = 0;
        for _ in 0..3000 {
            frames.next.clone_from(&frames.shown);
            if rng.u8(..4) == 0 {
                frames.next.reset();
            }
            let text = rng.choice(["a", "  ", "e4 e5", "♞▄", "将棋", "❤\u{fe0f}"]).unwrap();
            frames.next.set_string(rng.u16(..12), rng.u16(..3), text, rng.choice(styles).unwrap());
            assert_eq!(frames.changes(), frames.shown.diff(&frames.next));
            narrow += usize::from(frames.narrow_changes().is_some());
            frames.advance();
        }
        assert!((1000..2500).contains(&narrow), "{narrow}");
    }
}
