//! Widgets that draw a [`View`]. They change nothing, and tell what they put where.

mod frame;
mod game;
mod list;
mod moves;
mod players;
mod sidebar;
mod start;
mod trays;
mod waiting;

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    style::Style,
};

use super::{
    canvas::{Abilities, Canvas, Drawn, Look},
    view::{Body, View},
};

const SMALLEST: Size = Size::new(48, 15);

/// What drawing keeps between frames: scroll positions, and layouts too dear to redo.
#[derive(Default)]
pub(crate) struct Memory {
    moves: moves::MovesPane,
    list_top: usize,
    start_top: usize,
}

pub(crate) fn draw(view: &View, buffer: &mut Buffer, abilities: Abilities, memory: &mut Memory) -> Drawn {
    let mut area = buffer.area;
    let Abilities { depth, blocks, has_pictures } = abilities;
    let settings = view.settings;
    let look = Look { depth, blocks, pieces: settings.pieces, language: settings.style.language };
    let mut canvas =
        Canvas { buffer, settings, keymap: view.keymap, look, has_pictures, drawn: Drawn::default() };
    if area.width < SMALLEST.width || area.height < SMALLEST.height {
        let words = format!(
            "The terminal is too small: {}x{}. plyback needs {}x{}.",
            area.width, area.height, SMALLEST.width, SMALLEST.height
        );
        canvas.paragraph(&mut area, &words, Style::new());
        return canvas.drawn;
    }
    let body = Rect { y: area.y + 1, height: area.height - 3, ..area };
    // A dialog goes beside the board where it fits, so that the position stays in view.
    let mut beside = body;
    match (view.dialog, &view.body) {
        (Some(dialog), _) if dialog.fills_screen() => {}
        (_, Body::Start(start)) => start::draw(&mut canvas, body, start, view.due, &mut memory.start_top),
        (_, Body::List(list)) => list::draw(&mut canvas, body, list, &mut memory.list_top),
        (_, Body::Board(board)) => {
            beside = game::draw(&mut canvas, body, board, view.panels.as_ref(), &mut memory.moves)
        }
        (_, Body::Nothing) => {}
    }
    if let Some(dialog) = view.dialog {
        dialog.draw(&mut canvas, body, beside);
    }
    if let Some(waiting) = view.waiting {
        waiting::draw(&mut canvas, body, waiting);
    }
    frame::draw(&mut canvas, area, view);
    canvas.drawn
}
