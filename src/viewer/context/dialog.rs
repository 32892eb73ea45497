//! What every kind of dialog does.

use std::any::Any;

use crossterm::event::KeyEvent;
use ratatui::layout::Rect;
use tui_input::Input;

use super::{Context, Done, Request};
use crate::viewer::{canvas::Canvas, keymap::Keymap, pointer::Target, remark::Hint};

/// A question over the screen. It is taken off the stack for each key or click, and puts itself back if
/// it stays open. Enter accepts it, and Esc cancels it.
pub(crate) trait Dialog: Any {
    fn key(self: Box<Self>, context: &mut Context, key: KeyEvent) -> Done;
    fn click(self: Box<Self>, context: &mut Context, target: Option<Target>) -> Done;
    fn hints(&self, keymap: &Keymap) -> Vec<Hint>;
    /// It goes in `beside` if it fits there, so that the board stays in view, and else over the `body`.
    fn draw(&self, canvas: &mut Canvas, body: Rect, beside: Rect);
    /// All of it, for plain mode.
    fn words(&self) -> String;

    fn cancel(self: Box<Self>, _: &mut Context) -> Done {
        Ok(())
    }

    /// Text that it has no use for closes it, and goes to what is below.
    fn paste(self: Box<Self>, context: &mut Context, text: &str) -> Done {
        self.cancel(context)?;
        context.request(Request::Paste(text.into()))
    }

    /// Takes a whole line as the answer, in plain mode. An empty one accepts what is there.
    fn answer(self: Box<Self>, context: &mut Context, _line: &str) -> Done {
        self.cancel(context)
    }

    /// Whether a line can answer it. The others are only read out.
    fn takes_a_line(&self) -> bool {
        true
    }

    /// Whether letters are typed into it.
    fn takes_text(&self) -> bool {
        false
    }

    /// Whether it is drawn in place of the screen, and not over it.
    fn fills_screen(&self) -> bool {
        false
    }

    /// What is being typed on the status line.
    fn command_line(&self) -> Option<&Input> {
        None
    }
}
