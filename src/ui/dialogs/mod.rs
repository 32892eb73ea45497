//! Menus, prompts, forms, the editor and sheets of text.

mod form;
mod menu;
mod outline;
mod prompt;
mod sheet;
pub(super) mod waiting;

use ratatui::{
    layout::{Margin, Position, Rect},
    text::Span,
    widgets::{Block, BorderType, Widget},
};
use tui_input::Input;
use unicode_width::UnicodeWidthChar;

use super::{
    areas::centred,
    canvas::{BOLD, Canvas, Ink},
    text::clipped,
};
use crate::app::{Dialog, PromptKind};

const NARROWEST: u16 = 40;
const EDITOR_ROWS: u16 = 14;

/// A dialog goes in `beside` if it fits there, and else over the whole body.
pub(super) fn draw(canvas: &mut Canvas, body: Rect, beside: Rect, dialog: &Dialog) {
    let room = |width: u16| if width <= beside.width { beside } else { body };
    let usual_width = beside.width.clamp(NARROWEST, 64);
    match dialog {
        Dialog::Menu(menu) => {
            let width = menu::width(menu, usual_width);
            menu::draw(canvas, room(width), width, menu);
        }
        Dialog::Prompt(prompt) => match prompt.kind {
            PromptKind::Command => prompt::commands(canvas, room(NARROWEST), prompt),
            PromptKind::Palette => prompt::commands(canvas, body, prompt),
            PromptKind::Text | PromptKind::Path => {
                prompt::draw(canvas, room(usual_width), usual_width, prompt)
            }
        },
        Dialog::Form(form) => {
            let width = usual_width.max(form::NARROWEST);
            form::draw(canvas, room(width), width, form);
        }
        Dialog::Editor(editor) => {
            let width = beside.width.clamp(NARROWEST, 76);
            let inside = framed(canvas, centred(room(width), width, EDITOR_ROWS), &editor.title);
            editor.area.render(inside, canvas.buffer);
        }
        Dialog::Sheet(sheet) => sheet::draw(canvas, body, sheet),
        Dialog::Outline(outline) => outline::draw(canvas, body, outline),
        Dialog::Setup(_) | Dialog::Overview(_) => {}
    }
}

/// Draws a box, and returns the room inside it.
fn framed(canvas: &mut Canvas, area: Rect, title: &str) -> Rect {
    canvas.cover(area);
    let title = clipped(title, usize::from(area.width).saturating_sub(4));
    Block::bordered()
        .border_type(BorderType::Rounded)
        .border_style(canvas.ink(Ink::Accent))
        .title(Span::styled(format!(" {title} "), BOLD))
        .render(area, canvas.buffer);
    area.inner(Margin::new(2, 1))
}

/// Says on the box's lower edge that rows are hidden.
fn more(canvas: &mut Canvas, inside: Rect, top: usize, rows: usize) {
    let above = if top > 0 { "↑" } else { "" };
    let below = if top + usize::from(inside.height) < rows { "↓" } else { "" };
    if !above.is_empty() || !below.is_empty() {
        let mut edge = Rect { y: inside.bottom(), height: 1, ..inside };
        canvas.put_right(&mut edge, canvas.span(format!(" {above}{below} more "), Ink::Accent));
    }
}

/// A line being typed, scrolled so that the cursor is in it.
pub(super) fn input_line(canvas: &mut Canvas, row: Rect, input: &Input) {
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
