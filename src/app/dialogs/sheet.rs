//! Text to read, which scrolls.

use std::cell::Cell;

use crossterm::event::KeyCode;

use crate::app::{Context, Done, PromptKind, commands::open_command_line};

const PAGE: isize = 15;

pub(crate) struct Sheet {
    pub(crate) title: String,
    pub(crate) text: String,
    /// Only the drawing knows how far the wrapped text goes, so it keeps this in bounds.
    pub(crate) scroll: Cell<usize>,
}

impl Sheet {
    pub(in crate::app) fn new(title: &str, text: String) -> Self {
        Self { title: title.into(), text, scroll: Cell::new(0) }
    }

    /// Any key that does not scroll closes the sheet.
    pub(super) fn key(self, context: &mut Context, code: KeyCode) -> Done {
        let rows = match code {
            KeyCode::Up => -1,
            KeyCode::Down => 1,
            KeyCode::PageUp => -PAGE,
            KeyCode::PageDown | KeyCode::Char(' ') => PAGE,
            KeyCode::Home => isize::MIN,
            KeyCode::End => isize::MAX,
            KeyCode::Char(':') => return open_command_line(context, PromptKind::Command),
            _ => return Ok(()),
        };
        self.scroll.set(self.scroll.get().saturating_add_signed(rows));
        context.open_dialog(self)
    }
}
