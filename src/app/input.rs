//! Sends each key, click and paste to whatever is on top.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use shakmaty::{Piece, Square};

use super::{App, Dialog, Outcome, Screen, dialog::moved};
use crate::{
    game::{Brush, Mark, SnapshotId},
    library::Column,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Panel {
    Engine,
    Explorer,
}

/// What was drawn under the mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Square(Square),
    /// In a hand, or in the palette of the position editor.
    Piece(Piece),
    Snapshot(SnapshotId),
    /// A row of the top dialog, or else of the screen's list.
    Row(usize),
    PanelRow(Panel, usize),
    Column(Column),
    Command(&'static str),
    Key(KeyCode),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Click {
    Press(Option<Target>),
    /// The left button came up on another square than it went down on.
    Drop(Square),
    /// The right button went down on one square and came up on this one.
    Draw(Square, Square, Brush),
    /// Down or up.
    Wheel(bool),
}

impl App {
    pub(crate) fn key(&mut self, key: KeyEvent) {
        self.message = None;

        self.attempt(|app| if app.dialogs.is_empty() { app.screen_key(key) } else { app.dialog_key(key) });
    }

    pub(super) fn screen_key(&mut self, key: KeyEvent) -> Outcome {
        let is_plain = !key.modifiers.contains(KeyModifiers::CONTROL);
        let taken = match self.screen {
            Screen::Start if is_plain => self.start_key(key.code),
            Screen::List => self.list_key(key),
            Screen::Board if is_plain => self.entry_key(key.code).or_else(|| self.panel_key(key.code)),
            _ => None,
        };
        taken.unwrap_or_else(|| match (self.keymap.command(key), key.code) {
            (Some(command), _) => self.run(command, ""),
            (None, KeyCode::Esc) => self.escape(),
            (None, KeyCode::Enter) => self.proceed(),
            _ => Ok(()),
        })
    }

    /// Ends the innermost thing that is going on, and else opens the menu.
    fn escape(&mut self) -> Outcome {
        match self.screen == Screen::Board {
            true if self.entry.picked.take().is_some() || self.travel.route.take().is_some() => Ok(()),
            true if self.training.is_some() => self.end_training(),
            true if self.explorer.is_on => self.toggle_explorer(""),
            _ => self.options_menu(),
        }
    }

    /// Enter with nothing typed does what the screen is offering.
    pub(crate) fn proceed(&mut self) -> Outcome {
        let notes = self.study.notes();
        if self.training.is_some() {
            self.training_next()
        } else if self.is_engine_waiting() {
            self.let_engine_move()
        } else if notes.broken_line().is_some() && self.study.game.unplayable.is_none() {
            self.replace("")
        } else {
            let parts = [
                notes.prose_before(),
                notes.prose(),
                notes.unread().map(|rest| format!("Not read: {rest}")).unwrap_or_default(),
            ];
            let text = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n");
            if !text.is_empty() {
                self.show_text(&self.study.game.label(self.study.cursor(), self.style()), text);
            }
            Ok(())
        }
    }

    pub(super) fn cycle_focus(&mut self) -> Outcome {
        let open = [(Panel::Engine, self.analyst.is_on), (Panel::Explorer, self.explorer.is_on)];
        let mut panels = open.into_iter().filter(|&(_, is_on)| is_on).map(|(panel, _)| panel);
        let next = match self.focus {
            Some((current, _)) => panels.skip_while(|&panel| panel != current).nth(1),
            None => Some(panels.next().ok_or("Turn on the engine or the explorer first")?),
        };
        self.set_focus(next.map(|panel| (panel, 0)));
        Ok(())
    }

    pub(super) fn set_focus(&mut self, focus: Option<(Panel, usize)>) {
        self.focus = focus;
        self.preview_engine_line();
    }

    fn panel_key(&mut self, code: KeyCode) -> Option<Outcome> {
        let (panel, row) = self.focus?;
        let rows = match panel {
            Panel::Engine => self.engine_lines().map_or(0, |analysis| analysis.lines.len()),
            Panel::Explorer => self.explorer.rows(),
        };
        match (code, panel) {
            (KeyCode::Esc, _) => self.set_focus(None),
            (KeyCode::Up | KeyCode::Down, _) => {
                self.set_focus(Some((panel, moved(row, rows, code).unwrap_or(0))))
            }
            (KeyCode::Left | KeyCode::Right, Panel::Engine) => self.step_preview(code == KeyCode::Right),
            (KeyCode::Enter, Panel::Engine) => return Some(self.add_previewed_line()),
            (KeyCode::Enter, Panel::Explorer) => return Some(self.choose_in_explorer(row)),
            _ => return None,
        }
        Some(Ok(()))
    }

    pub(crate) fn click(&mut self, click: Click) {
        let on_board = self.dialogs.is_empty() && self.screen == Screen::Board;
        match click {
            Click::Wheel(down) if on_board => {
                return self.attempt(|app| app.run_line(if down { "forward" } else { "back" }));
            }
            Click::Wheel(down) => return self.key(if down { KeyCode::Down } else { KeyCode::Up }.into()),
            Click::Press(Some(Target::Key(code))) => return self.key(code.into()),
            _ => self.message = None,
        }
        self.attempt(|app| match click {
            Click::Press(target) if !app.dialogs.is_empty() => app.dialog_click(target),
            Click::Press(Some(target)) => app.screen_click(target),
            Click::Drop(square) if on_board && app.entry.picked.is_some() => app.click_square(square),
            Click::Draw(from, to, brush) if on_board && app.training.is_none() => {
                app.toggle_mark(Mark { from, to, brush })
            }
            _ => Ok(()),
        });
    }

    fn screen_click(&mut self, target: Target) -> Outcome {
        match target {
            Target::Square(square) => self.click_square(square),
            Target::Piece(piece) => self.click_hand(piece),
            Target::Snapshot(_) if self.training.is_some() => Ok(()),
            Target::Snapshot(id) => self.jump(id),
            Target::Row(row) if self.screen == Screen::Start => self.open_start_item(row),
            Target::Row(row) => self.click_list_row(row),
            Target::Column(column) => self.sort_by(column),
            Target::Command(name) => self.run_line(name),
            Target::PanelRow(Panel::Explorer, row) => self.choose_in_explorer(row),
            Target::PanelRow(Panel::Engine, row) if self.focus == Some((Panel::Engine, row)) => {
                self.add_previewed_line()
            }
            Target::PanelRow(panel, row) => {
                self.set_focus(Some((panel, row)));
                Ok(())
            }
            Target::Key(_) => Ok(()),
        }
    }

    fn dialog_click(&mut self, target: Option<Target>) -> Outcome {
        match (self.dialogs.pop(), target) {
            (Some(Dialog::Menu(menu)), Some(Target::Row(row))) => self.choose(menu, row),
            (Some(Dialog::Prompt(mut prompt)), Some(Target::Row(row))) => {
                prompt.selected = Some(row);
                self.prompt_key(prompt, KeyCode::Enter.into())
            }
            (Some(Dialog::Overview(points, _)), Some(Target::Row(row))) => {
                self.overview_key(points, row, KeyCode::Enter)
            }
            (Some(Dialog::Setup(setup)), Some(target)) => {
                self.open_dialog(Dialog::Setup(setup.clicked(target)))
            }
            (None | Some(Dialog::Sheet(_)), _) => Ok(()),
            (Some(dialog), _) => self.open_dialog(dialog),
        }
    }

    pub(crate) fn paste(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        self.message = None;
        if !self.paste_into_dialog(&text) {
            self.dialogs.clear();
            self.attempt(|app| app.take_pasted(&text));
        }
    }
}
