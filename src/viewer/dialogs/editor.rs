//! Several lines of text to type.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;
use ratatui_textarea::{CursorMove, TextArea, WrapMode};

use super::{NARROWEST, accept_or_cancel, is_plain, is_save_key, room_for};
use crate::{
    text::printable,
    viewer::{
        canvas::{Canvas, centred, framed},
        command::Command,
        context::{Context, Dialog, Done},
        keymap::Keymap,
        pointer::Target,
        remark::Hint,
    },
};

/// What the user has just done with the text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Editing {
    Typed,
    Accepted,
    Cancelled,
}

type Listener = Box<dyn FnMut(&mut Context, &str, Editing) -> Done>;

pub(crate) struct Editor {
    title: String,
    area: TextArea<'static>,
    listener: Listener,
}

impl Editor {
    pub(crate) fn new(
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
}

impl Dialog for Editor {
    fn key(mut self: Box<Self>, context: &mut Context, key: KeyEvent) -> Done {
        if is_save_key(context, key) {
            self.tell(context, Editing::Accepted)?;
            return context.then_run(Command::Save);
        }
        let is_bare = is_plain(key) && !key.modifiers.contains(KeyModifiers::SHIFT);
        let is_changed = match key.code {
            KeyCode::Enter if is_bare => return self.tell(context, Editing::Accepted),
            KeyCode::Enter => self.area.insert_str("\n"),
            KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => self.area.insert_str("\n"),
            _ => self.area.input(key),
        };
        if is_changed { self.tell(context, Editing::Typed) } else { context.open_dialog(*self) }
    }

    fn cancel(self: Box<Self>, context: &mut Context) -> Done {
        self.tell(context, Editing::Cancelled)
    }

    fn paste(mut self: Box<Self>, context: &mut Context, text: &str) -> Done {
        self.area.insert_str(printable(text));
        self.tell(context, Editing::Typed)
    }

    fn answer(mut self: Box<Self>, context: &mut Context, line: &str) -> Done {
        if !line.is_empty() {
            self.area.insert_str(format!("\n{line}"));
        }
        self.tell(context, Editing::Accepted)
    }

    fn click(self: Box<Self>, context: &mut Context, _: Option<Target>) -> Done {
        context.open_dialog(*self)
    }

    fn hints(&self, _: &Keymap) -> Vec<Hint> {
        accept_or_cancel(vec![Hint::plain("Ctrl-J", "new line"), Hint::plain("Ctrl-S", "save")], "done")
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn draw(&self, canvas: &mut Canvas, body: Rect, beside: Rect) {
        const ROWS: u16 = 14;
        let width = beside.width.clamp(NARROWEST, 76);
        let inside = framed(canvas, centred(room_for(width, body, beside), width, ROWS), &self.title);
        ratatui::widgets::Widget::render(&self.area, inside, canvas.buffer);
    }

    fn words(&self) -> String {
        format!("{}. Type a line to add.", self.title)
    }
}
