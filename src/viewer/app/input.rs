//! Sends what the user does to the dialog on top, or else to the mode.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::App;
use crate::viewer::{
    actions,
    command::Command,
    context::{Done, Request},
    pointer::{Click, Target},
};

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
        if let Some(waiting) = &self.context.waiting {
            return if key.code == KeyCode::Esc {
                waiting.job.task.stop()
            } else {
                self.typed_ahead.push_back(key)
            };
        }
        // Nothing is bound to Alt, so outside text a chord is Esc and a key that came together.
        if key.modifiers.contains(KeyModifiers::ALT) && !self.is_typing_text() {
            self.key(KeyCode::Esc.into());
            self.carry_out_requests();
            return self.key(KeyEvent { modifiers: key.modifiers.difference(KeyModifiers::ALT), ..key });
        }
        self.act(|app| match app.context.dialogs.pop() {
            Some(dialog) if key.code == KeyCode::Esc => dialog.cancel(&mut app.context),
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
                (Some(dialog), _) => {
                    app.context.dialogs.push(dialog);
                    Ok(())
                }
                (None, _) => app.mode.click(&mut app.context, click),
            }),
        }
    }

    pub(crate) fn paste(&mut self, text: &str) {
        self.request(Request::Paste(text.replace("\r\n", "\n").replace('\r', "\n")));
    }

    pub(crate) fn request(&mut self, request: Request) {
        self.act(|app| app.context.request(request));
    }

    pub(crate) fn close_panel(&mut self, panel: Command) {
        self.mode.close_panel(&mut self.context, panel);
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
        self.act(|app| app.context.dialogs.pop().map_or(Ok(()), |dialog| dialog.cancel(&mut app.context)));
    }

    /// Ctrl-C leaves at once, unless that would lose work.
    pub(crate) fn interrupt(&mut self) {
        if let Some(waiting) = &self.context.waiting {
            waiting.job.task.stop();
        }
        self.context.message = None;
        self.mode.close_entry(&mut self.context);
        let done = actions::files::interrupt(&mut self.context);
        self.context.report(done);
    }

    /// More of an open file has been indexed.
    pub(crate) fn files_grew(&mut self) {
        self.context.workspace.catch_up();
        let failures: Vec<_> = self.context.workspace.read_failures().collect();
        if !failures.is_empty() {
            self.context.warn(failures.join(". "));
        }
    }

    /// Autoplay's pause is over.
    pub(crate) fn tick(&mut self) {
        let done = self.mode.tick(&mut self.context);
        self.context.report(done);
    }
}
