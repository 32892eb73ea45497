//! Several lines of text to type.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui_textarea::{CursorMove, TextArea, WrapMode};

use super::{is_plain, is_save_key};
use crate::{
    app::{Context, Done},
    text::printable,
};

/// What the user has just done with the text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::app) enum Editing {
    Typed,
    Accepted,
    Cancelled,
}

type Listener = Box<dyn FnMut(&mut Context, &str, Editing) -> Done>;

pub(crate) struct Editor {
    pub(crate) title: String,
    pub(crate) area: TextArea<'static>,
    listener: Listener,
}

impl Editor {
    pub(in crate::app) fn new(
        title: String,
        text: &str,
        listener: impl FnMut(&mut Context, &str, Editing) -> Done + 'static,
    ) -> Self {
        let mut area = TextArea::from(text.lines());
        area.set_wrap_mode(WrapMode::WordOrGlyph);
        area.set_cursor_line_style(Default::default());
        area.move_cursor(CursorMove::Bottom);
        area.move_cursor(CursorMove::End);
        Self { title, area, listener: Box::new(listener) }
    }

    /// The editor stays open after a failure, so that what was typed is not lost.
    fn tell(mut self, context: &mut Context, editing: Editing) -> Done {
        let text = printable(&self.area.lines().join("\n")).into_owned();
        let done = (self.listener)(context, &text, editing);
        if editing == Editing::Typed || (editing == Editing::Accepted && done.is_err()) {
            context.open_dialog(self)?;
        }
        done
    }

    pub(super) fn key(mut self, context: &mut Context, key: KeyEvent) -> Done {
        if is_save_key(context, key) {
            self.tell(context, Editing::Accepted)?;
            return context.then_run("w");
        }
        let is_bare = is_plain(key) && !key.modifiers.contains(KeyModifiers::SHIFT);
        let is_changed = match key.code {
            KeyCode::Enter if is_bare => return self.tell(context, Editing::Accepted),
            KeyCode::Enter => self.area.insert_str("\n"),
            KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => self.area.insert_str("\n"),
            _ => self.area.input(key),
        };
        if is_changed { self.tell(context, Editing::Typed) } else { context.open_dialog(self) }
    }

    pub(super) fn cancel(self, context: &mut Context) -> Done {
        self.tell(context, Editing::Cancelled)
    }

    pub(super) fn paste(mut self, context: &mut Context, text: &str) -> Done {
        self.area.insert_str(printable(text));
        self.tell(context, Editing::Typed)
    }

    pub(super) fn answer(mut self, context: &mut Context, line: &str) -> Done {
        if !line.is_empty() {
            self.area.insert_str(format!("\n{line}"));
        }
        self.tell(context, Editing::Accepted)
    }
}
