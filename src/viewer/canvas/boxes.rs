//! The parts that dialogs are made of.

use ratatui::{
    layout::{Margin, Position, Rect},
    text::Span,
    widgets::{Block, BorderType, Widget},
};
use tui_input::Input;
use unicode_width::UnicodeWidthChar;

use super::{BOLD, Canvas, Ink, clipped};

/// The columns that a box takes for its frame and the margins inside it.
pub(crate) const BORDERS: u16 = 4;

/// Draws a box, and returns the room inside it.
pub(crate) fn framed(canvas: &mut Canvas, area: Rect, title: &str) -> Rect {
    canvas.cover(area);
    let title = clipped(title, usize::from(area.width).saturating_sub(4));
    let border = Block::bordered().border_type(BorderType::Rounded).border_style(canvas.ink(Ink::Accent));
    border.title(Span::styled(format!(" {title} "), BOLD)).render(area, canvas.buffer);
    area.inner(Margin::new(2, 1))
}

/// Says on the box's lower edge that rows are hidden.
pub(crate) fn more(canvas: &mut Canvas, inside: Rect, top: usize, rows: usize) {
    let above = if top > 0 { "↑" } else { "" };
    let below = if top + usize::from(inside.height) < rows { "↓" } else { "" };
    if !above.is_empty() || !below.is_empty() {
        let mut edge = Rect { y: inside.bottom(), height: 1, ..inside };
        canvas.put_right(&mut edge, canvas.span(format!(" {above}{below} more "), Ink::Accent));
    }
}

/// A line being typed, scrolled so that the cursor is in it.
pub(crate) fn input_line(canvas: &mut Canvas, row: Rect, input: &Input) {
    let hidden = input.visual_scroll(usize::from(row.width).saturating_sub(2));
    let mut shown = String::new();
    let mut passed = 0;
    for c in input.value().chars() {
        if passed >= hidden {
            shown.push(c);
        }
        passed += c.width().unwrap_or(0);
    }
    canvas.line(row, Span::styled(shown, BOLD));
    canvas.drawn.cursor =
        Some(Position::new(row.x + input.visual_cursor().saturating_sub(hidden) as u16, row.y));
}

pub(crate) fn progress_bar(canvas: &mut Canvas, mut row: Rect, fraction: f64) {
    let part_of = |whole: usize| ((whole as f64 * fraction) as usize).min(whole);
    canvas.put_right(&mut row, canvas.span(format!("{:>3}%", part_of(100)), Ink::Note));
    let width = usize::from(row.width);
    let done = canvas.span("█".repeat(part_of(width)), Ink::Note);
    canvas.line(row, vec![done, canvas.span("░".repeat(width - part_of(width)), Ink::Faint)]);
}
