//! Sends what the user does to the dialog on top, or else to the mode.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::{App, Click, Dialog, Done, Target, actions};

impl App {
    /// Every action starts from an empty status line, and its failure goes there.
    fn act(&mut self, action: impl FnOnce(&mut Self) -> Done) {
        if self.context.waiting.is_some() {
            return;
        }
        self.context.message = None;
        let done = action(self);
        self.context.report(done);
    }

    fn is_typing_text(&mut self) -> bool {
        match self.context.dialogs.last() {
            Some(dialog) => dialog.takes_text(),
            None => self.mode.is_typing_text(),
        }
    }

    pub(crate) fn key(&mut self, key: KeyEvent) {
        if key.code == KeyCode::Esc {
            self.context.stop_errand();
        }
        // Nothing is bound to Alt, so outside text a chord is Esc and a key that came together.
        if key.modifiers.contains(KeyModifiers::ALT) && !self.is_typing_text() {
            self.key(KeyCode::Esc.into());
            self.carry_out_requests();
            return self.key(KeyEvent { modifiers: key.modifiers.difference(KeyModifiers::ALT), ..key });
        }
        self.act(|app| match app.context.dialogs.pop() {
            Some(dialog) => dialog.key(&mut app.context, key),
            None => app.mode.key(&mut app.context, key),
        });
    }

    pub(crate) fn click(&mut self, click: Click) {
        let scrolls = !self.context.dialogs.is_empty() || !self.mode.has_board();
        match click {
            Click::Press(Some(Target::Key(code))) => self.key(code.into()),
            Click::WheelUp if scrolls => self.key(KeyCode::Up.into()),
            Click::WheelDown if scrolls => self.key(KeyCode::Down.into()),
            _ => self.act(|app| match (app.context.dialogs.pop(), click) {
                (Some(dialog), Click::Press(target)) => dialog.click(&mut app.context, target),
                (Some(dialog), _) => app.context.open_dialog(dialog),
                (None, _) => app.mode.click(&mut app.context, click),
            }),
        }
    }

    pub(crate) fn paste(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        self.act(|app| match app.context.dialogs.pop() {
            Some(dialog) if dialog.takes_text() => dialog.paste(&mut app.context, &text),
            Some(dialog @ Dialog::Setup(_)) => {
                app.context.dialogs.push(dialog);
                Err("Finish or cancel this position first".into())
            }
            top => {
                let below = std::mem::take(&mut app.context.dialogs);
                for dialog in top.into_iter().chain(below) {
                    dialog.cancel(&mut app.context)?;
                }
                app.mode.paste(&mut app.context, &text)
            }
        });
    }

    /// Runs a line as typed after `:`.
    pub(crate) fn run_line(&mut self, line: &str) {
        self.act(|app| app.mode.run_line(&mut app.context, line));
    }

    /// Does what the screen offers for Enter.
    pub(crate) fn proceed(&mut self) {
        self.act(|app| app.mode.proceed(&mut app.context));
    }

    /// Gives a whole line as the answer to the dialog on top.
    pub(crate) fn answer(&mut self, line: &str) {
        self.act(|app| match app.context.dialogs.pop() {
            Some(dialog) => dialog.answer(&mut app.context, line),
            None => Ok(()),
        });
    }

    /// Closes the dialog on top, and does nothing that it offers.
    pub(crate) fn cancel(&mut self) {
        self.act(|app| {
            app.context.dialogs.pop().map_or(Ok(()), |dialog| Dialog::cancel(dialog, &mut app.context))
        });
    }

    /// Ctrl-C leaves at once, unless that would lose work.
    pub(crate) fn interrupt(&mut self) {
        self.context.stop_errand();
        self.context.message = None;
        let done = actions::files::interrupt(&mut self.context);
        self.context.report(done);
    }

    /// The status line has been read out.
    pub(crate) fn clear_message(&mut self) {
        self.context.message = None;
    }

    /// Autoplay's pause is over.
    pub(crate) fn tick(&mut self) {
        let done = self.mode.tick(&mut self.context);
        self.context.report(done);
    }
}
