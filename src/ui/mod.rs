//! Widgets that draw an `&App`. They change nothing, and tell what they put where.

mod board;
mod canvas;
mod depth;
mod dialogs;
mod engine;
mod explorer;
mod frame;
mod game;
mod list;
mod moves;
mod notes;
mod overview;
mod panel;
mod players;
mod setup;
mod start;
mod text;
mod timeline;

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    text::Line,
};

use self::{board::Look, canvas::Canvas};
pub(crate) use self::{
    board::board_alone,
    canvas::Drawn,
    depth::{Abilities, ColorDepth},
};
use crate::app::{App, Dialog, Screen};

const SMALLEST: Size = Size::new(48, 15);

/// What drawing keeps between frames: scroll positions, and layouts too dear to redo.
#[derive(Default)]
pub(crate) struct Memory {
    moves: moves::Tree,
    list_top: usize,
    start_top: usize,
    sample: Option<(&'static str, crate::game::Game)>,
    summary: Option<(u64, [crate::review::Side; 2])>,
}

pub(crate) fn draw(app: &App, buffer: &mut Buffer, abilities: Abilities, memory: &mut Memory) -> Drawn {
    let area = buffer.area;
    let Abilities { depth, blocks, has_pictures } = abilities;
    let look = Look { depth, blocks, pieces: app.settings.pieces, language: app.style().language };
    let mut canvas = Canvas { buffer, look, has_pictures, drawn: Drawn::default() };
    if area.width < SMALLEST.width || area.height < SMALLEST.height {
        let words = format!(
            "The terminal is too small: {}x{}. plyback needs {}x{}.",
            area.width, area.height, SMALLEST.width, SMALLEST.height
        );
        canvas.lines(area, text::wrap(&words, area.width).into_iter().map(Line::from));
        return canvas.drawn;
    }
    let body = Rect { y: area.y + 1, height: area.height - 3, ..area };
    // A dialog goes beside the board where it fits, so that the position stays in view.
    let mut beside = body;
    match (app.dialogs.last(), app.screen) {
        (Some(Dialog::Setup(setup)), _) => setup::draw(&mut canvas, body, setup),
        (Some(Dialog::Overview(points, selected)), _) => {
            overview::draw(&mut canvas, body, app, points, *selected)
        }
        (_, Screen::Start) => start::draw(&mut canvas, body, app, memory),
        (_, Screen::List) => list::draw(&mut canvas, body, app, memory),
        (_, Screen::Board) => beside = game::draw(&mut canvas, body, app, memory),
    }
    if let Some(dialog) = app.dialogs.last() {
        dialogs::draw(&mut canvas, body, beside, dialog);
    }
    frame::draw(&mut canvas, area, app);
    canvas.drawn
}
