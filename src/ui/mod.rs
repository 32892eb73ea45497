//! Widgets that draw a [`View`]. They change nothing, and tell what they put where.

mod areas;
mod board;
mod canvas;
mod depth;
mod dialogs;
mod drawn;
mod frame;
mod game;
mod list;
mod moves;
mod overview;
mod panel;
mod players;
mod setup;
mod start;
mod text;
mod trays;

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    style::Style,
};

use self::{board::Look, canvas::Canvas};
pub(crate) use self::{
    board::board_alone,
    depth::{Abilities, ColorDepth},
    drawn::Drawn,
};
use crate::app::{
    Dialog,
    view::{Body, View},
};

const SMALLEST: Size = Size::new(48, 15);

/// What drawing keeps between frames: scroll positions, and layouts too dear to redo.
#[derive(Default)]
pub(crate) struct Memory {
    moves: moves::MovesPane,
    list_top: usize,
    start: start::StartPane,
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
        (Some(Dialog::Setup(setup)), _) => setup::draw(&mut canvas, body, setup),
        (Some(Dialog::Overview(overview)), _) => overview::draw(&mut canvas, body, overview),
        (_, Body::Start(start)) => memory.start.draw(&mut canvas, body, start),
        (_, Body::List(list)) => list::draw(&mut canvas, body, list, &mut memory.list_top),
        (_, Body::Board(board)) => beside = game::draw(&mut canvas, body, board, &mut memory.moves),
        (_, Body::Nothing) => {}
    }
    if let Some(dialog) = view.dialog {
        dialogs::draw(&mut canvas, body, beside, dialog);
    }
    if let Some(waiting) = view.waiting {
        dialogs::waiting::draw(&mut canvas, body, waiting);
    }
    frame::draw(&mut canvas, area, view);
    canvas.drawn
}
