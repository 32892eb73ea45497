//! The kinds of dialog, and the keys that work them. What a dialog does is a closure, so each
//! feature keeps its own dialogs.

use std::rc::Rc;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui_textarea::{CursorMove, TextArea, WrapMode};
use tui_input::InputRequest;

use super::{App, Menu, Outcome, Prompt, PromptKind, Setup};
use crate::{game::SnapshotId, pgn::printable};

pub(super) type Action = Rc<dyn Fn(&mut App) -> Outcome>;
pub(super) type TextAction = Rc<dyn Fn(&mut App, &str) -> Outcome>;

pub(crate) enum Dialog {
    Menu(Menu),
    Prompt(Prompt),
    Editor(Box<Editor>),
    Sheet(Sheet),
    Setup(Setup),
    /// The turning points, and the chosen one.
    Overview(Vec<(SnapshotId, String)>, usize),
}

pub(crate) struct Editor {
    pub(crate) title: String,
    pub(crate) area: TextArea<'static>,
    /// Whether the text goes to `take` with every key, and not only at the end.
    is_live: bool,
    take: TextAction,
}

/// Text to read, which scrolls.
pub(crate) struct Sheet {
    pub(crate) title: String,
    pub(crate) text: String,
    /// Only the drawing knows how far the wrapped text goes, so it keeps this in bounds.
    pub(crate) scroll: std::cell::Cell<usize>,
}

impl From<Menu> for Dialog {
    fn from(menu: Menu) -> Self {
        Self::Menu(menu)
    }
}

impl From<Prompt> for Dialog {
    fn from(prompt: Prompt) -> Self {
        Self::Prompt(prompt)
    }
}

/// A selection moved by a key, wrapping at the ends.
pub(super) fn moved(selected: usize, len: usize, code: KeyCode) -> Option<usize> {
    let last = len.checked_sub(1)?;
    Some(match code {
        KeyCode::Up => selected.checked_sub(1).unwrap_or(last),
        KeyCode::Down => (selected + 1) % len,
        KeyCode::PageUp => selected.saturating_sub(10),
        KeyCode::PageDown => (selected + 10).min(last),
        KeyCode::Home => 0,
        KeyCode::End => last,
        _ => return None,
    })
}

impl App {
    pub(super) fn open_dialog(&mut self, dialog: impl Into<Dialog>) -> Outcome {
        self.autoplay.is_on = false;
        self.dialogs.push(dialog.into());
        Ok(())
    }

    pub(crate) fn show_text(&mut self, title: &str, text: String) {
        self.dialogs.push(Dialog::Sheet(Sheet { title: title.into(), text, scroll: 0.into() }));
    }

    pub(super) fn open_editor(
        &mut self,
        title: String,
        text: &str,
        is_live: bool,
        take: impl Fn(&mut App, &str) -> Outcome + 'static,
    ) -> Outcome {
        let mut area = TextArea::from(text.lines());
        area.set_wrap_mode(WrapMode::WordOrGlyph);
        area.set_cursor_line_style(Default::default());
        area.move_cursor(CursorMove::Bottom);
        area.move_cursor(CursorMove::End);
        self.open_dialog(Dialog::Editor(Editor { title, area, is_live, take: Rc::new(take) }.into()))
    }

    pub(super) fn dialog_key(&mut self, key: KeyEvent) -> Outcome {
        let Some(dialog) = self.dialogs.pop() else { return Ok(()) };
        match dialog {
            Dialog::Menu(menu) => self.menu_key(menu, key),
            Dialog::Prompt(prompt) => self.prompt_key(prompt, key),
            Dialog::Setup(setup) => self.setup_key(setup, key),
            Dialog::Overview(points, selected) => self.overview_key(points, selected, key.code),
            Dialog::Editor(mut editor) => {
                let saves = key.code == KeyCode::Char('s') && key.modifiers.contains(KeyModifiers::CONTROL);
                let closes = key.code == KeyCode::Esc || saves;
                if closes || editor.area.input(key) {
                    self.editor_changed(editor, closes)
                } else {
                    self.open_dialog(Dialog::Editor(editor))
                }
            }
            Dialog::Sheet(sheet) => {
                let step = match key.code {
                    KeyCode::Up => -1,
                    KeyCode::Down => 1,
                    KeyCode::PageUp => -15,
                    KeyCode::PageDown | KeyCode::Char(' ') => 15,
                    KeyCode::Home => isize::MIN,
                    KeyCode::End => isize::MAX,
                    KeyCode::Char(':') => return self.open_command_line(PromptKind::Command),
                    _ => return Ok(()),
                };
                sheet.scroll.set(sheet.scroll.get().saturating_add_signed(step));
                self.open_dialog(Dialog::Sheet(sheet))
            }
        }
    }

    fn editor_changed(&mut self, editor: Box<Editor>, closes: bool) -> Outcome {
        if closes || editor.is_live {
            (editor.take)(self, &printable(&editor.area.lines().join("\n")))?;
        }
        if closes { Ok(()) } else { self.open_dialog(Dialog::Editor(editor)) }
    }

    /// Gives a whole line as the answer to the open prompt or editor. An empty one keeps what is there.
    pub(crate) fn answer_prompt(&mut self, line: &str) {
        match self.dialogs.last_mut() {
            _ if line.is_empty() => {}
            Some(Dialog::Prompt(prompt)) => prompt.input = line.into(),
            Some(Dialog::Editor(editor)) => _ = editor.area.insert_str(format!("\n{line}")),
            _ => {}
        }
    }

    /// Types pasted text into the dialog, if that takes text.
    pub(super) fn paste_into_dialog(&mut self, text: &str) -> bool {
        match self.dialogs.pop() {
            Some(Dialog::Prompt(mut prompt)) => {
                for c in printable(text.trim()).chars().take(10_000) {
                    prompt.input.handle(InputRequest::InsertChar(if c == '\n' { ' ' } else { c }));
                }
                self.retype(prompt).is_ok()
            }
            Some(Dialog::Editor(mut editor)) => {
                editor.area.insert_str(printable(text));
                self.editor_changed(editor, false).is_ok()
            }
            other => {
                self.dialogs.extend(other);
                false
            }
        }
    }
}
