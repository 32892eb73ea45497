//! The kinds of dialog, and the keys that work them. What a dialog does is a closure, so each
//! feature keeps its own dialogs.

use std::rc::Rc;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui_textarea::{CursorMove, TextArea, WrapMode};
use tui_input::{Input, InputRequest, backend::crossterm::EventHandler};

use super::{App, Effect, Outcome, Setup};
use crate::{game::SnapshotId, pgn::printable};

pub(super) type Action = Rc<dyn Fn(&mut App) -> Outcome>;
type TextAction = Rc<dyn Fn(&mut App, &str) -> Outcome>;

pub(crate) enum Dialog {
    Menu(Menu),
    Prompt(Prompt),
    Editor(Box<Editor>),
    Sheet(Sheet),
    Setup(Setup),
    /// The turning points, and the chosen one.
    Overview(Vec<(SnapshotId, String)>, usize),
}

pub(crate) struct Item {
    pub(crate) label: String,
    /// A value or a key, shown at the right.
    pub(crate) detail: String,
    key: Option<char>,
    run: Action,
    /// Left runs this and Right runs `run`, on an item that cycles through values.
    back: Option<Action>,
}

#[derive(Default)]
pub(crate) struct Menu {
    pub(crate) title: String,
    pub(crate) text: String,
    pub(crate) items: Vec<Item>,
    pub(crate) selected: usize,
    /// Stays open under the dialogs that its items open.
    stays: bool,
    /// Came unasked, so any other key closes it and does its usual work.
    yields: bool,
    on_escape: Option<Action>,
}

impl Menu {
    pub(super) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub(super) fn text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    pub(super) fn item(
        mut self,
        label: impl Into<String>,
        run: impl Fn(&mut App) -> Outcome + 'static,
    ) -> Self {
        self.items.push(Item {
            label: label.into(),
            detail: String::new(),
            key: None,
            run: Rc::new(run),
            back: None,
        });
        self
    }

    fn last(mut self, change: impl FnOnce(&mut Item)) -> Self {
        self.items.last_mut().map(change);
        self
    }

    pub(super) fn keyed(
        self,
        key: char,
        label: impl Into<String>,
        run: impl Fn(&mut App) -> Outcome + 'static,
    ) -> Self {
        self.item(label, run).last(|item| (item.key, item.detail) = (Some(key), key.into()))
    }

    pub(super) fn detail(self, detail: impl Into<String>) -> Self {
        self.last(|item| item.detail = detail.into())
    }

    /// An item whose value goes one step up or down; `step` gets the direction.
    pub(super) fn cycle(
        self,
        label: &str,
        value: &str,
        step: impl Fn(&mut App, isize) -> Outcome + Clone + 'static,
    ) -> Self {
        let back = step.clone();
        let menu = self.item(label, move |app| step(app, 1)).detail(format!("‹ {value} ›"));
        menu.last(|item| item.back = Some(Rc::new(move |app| back(app, -1))))
    }

    pub(super) fn at(self, selected: usize) -> Self {
        Self { selected: selected.min(self.items.len().saturating_sub(1)), ..self }
    }

    pub(super) fn staying(self) -> Self {
        Self { stays: true, ..self }
    }

    pub(super) fn yielding(self) -> Self {
        Self { yields: true, ..self }
    }

    pub(super) fn on_escape(self, run: impl Fn(&mut App) -> Outcome + 'static) -> Self {
        Self { on_escape: Some(Rc::new(run)), ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PromptKind {
    Text,
    Path,
    Command,
    /// The command line with its best match already chosen.
    Palette,
}

pub(crate) struct Prompt {
    pub(crate) title: String,
    pub(crate) hint: String,
    pub(crate) kind: PromptKind,
    pub(crate) input: Input,
    /// Each is what would be typed, and a description.
    pub(crate) suggestions: Vec<(String, String)>,
    pub(crate) selected: Option<usize>,
    on_enter: TextAction,
}

impl Prompt {
    pub(super) fn new(
        title: impl Into<String>,
        hint: impl Into<String>,
        on_enter: impl Fn(&mut App, &str) -> Outcome + 'static,
    ) -> Self {
        let (input, suggestions) = Default::default();
        Self {
            title: title.into(),
            hint: hint.into(),
            kind: PromptKind::Text,
            input,
            suggestions,
            selected: None,
            on_enter: Rc::new(on_enter),
        }
    }

    pub(super) fn for_path(
        title: &str,
        hint: impl Into<String>,
        on_enter: impl Fn(&mut App, &str) -> Outcome + 'static,
    ) -> Self {
        Self::new(title, hint, on_enter).of_kind(PromptKind::Path)
    }

    pub(super) fn of_kind(self, kind: PromptKind) -> Self {
        Self { kind, ..self }
    }

    pub(super) fn holding(self, text: &str) -> Self {
        Self { input: text.into(), ..self }
    }

    /// The chosen suggestion, or as much as all of them share.
    fn completion(&self) -> Option<String> {
        let mut texts = self.suggestions.iter().map(|(text, _)| text.as_str());
        if self.kind != PromptKind::Path || self.selected.is_some() {
            return texts.nth(self.selected.unwrap_or(0)).map(str::to_owned);
        }
        let first = texts.next()?.to_owned();
        Some(texts.fold(first, |shared, text| {
            shared.chars().zip(text.chars()).map_while(|(a, b)| (a == b).then_some(a)).collect()
        }))
    }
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

    fn menu_key(&mut self, menu: Menu, key: KeyEvent) -> Outcome {
        let cycles = menu.items.get(menu.selected).and_then(|item| item.back.clone());
        let chosen = match key.code {
            KeyCode::Esc | KeyCode::F(2) => return menu.on_escape.map_or(Ok(()), |run| run(self)),
            KeyCode::Left if let Some(back) = &cycles => return back(self),
            KeyCode::Right if cycles.is_some() => Some(menu.selected),
            KeyCode::Enter | KeyCode::Char(' ') => Some(menu.selected),
            KeyCode::Char(digit @ '1'..='9') => Some(digit as usize - '1' as usize),
            KeyCode::Char(letter) if !key.modifiers.contains(KeyModifiers::CONTROL) => {
                menu.items.iter().position(|item| item.key == Some(letter))
            }
            _ => None,
        };
        match (chosen.filter(|&index| index < menu.items.len()), key.code) {
            (Some(index), _) => self.choose(menu, index),
            (None, _) if !menu.yields || matches!(key.code, KeyCode::Up | KeyCode::Down) => {
                if key.code == KeyCode::Char(':') {
                    menu.on_escape.map_or(Ok(()), |run| run(self))?;
                    return self.open_command_line(PromptKind::Command);
                }
                let selected = moved(menu.selected, menu.items.len(), key.code).unwrap_or(menu.selected);
                self.open_dialog(menu.at(selected))
            }
            (None, _) => self.screen_key(key),
        }
    }

    pub(super) fn choose(&mut self, menu: Menu, index: usize) -> Outcome {
        let run = menu.items.get(index).map(|item| Rc::clone(&item.run));
        if menu.stays {
            self.dialogs.push(menu.at(index).into());
        }
        run.map_or(Ok(()), |run| run(self))
    }

    pub(super) fn prompt_key(&mut self, mut prompt: Prompt, key: KeyEvent) -> Outcome {
        let is_command = matches!(prompt.kind, PromptKind::Command | PromptKind::Palette);
        match key.code {
            KeyCode::Esc => return Ok(()),
            KeyCode::Backspace if is_command && prompt.input.value().is_empty() => return Ok(()),
            KeyCode::Enter => {
                let chosen = prompt.selected.and_then(|_| prompt.completion());
                // A folder, or a command that needs more, is only typed in.
                if let Some(start) = chosen.as_ref().filter(|text| text.ends_with(['/', ' '])) {
                    return self.retype(prompt.holding(start));
                }
                let text = printable(chosen.as_deref().unwrap_or(prompt.input.value()).trim()).into_owned();
                let outcome = (prompt.on_enter)(self, &text);
                if outcome.is_err() && !is_command {
                    self.dialogs.push(prompt.into());
                }
                return outcome;
            }
            KeyCode::Tab => {
                let text = prompt.completion().unwrap_or_else(|| prompt.input.value().into());
                if text != prompt.input.value() {
                    return self.retype(prompt.holding(&text));
                }
                prompt.selected = moved(
                    prompt.selected.unwrap_or(usize::MAX - 1).min(prompt.suggestions.len().saturating_sub(1)),
                    prompt.suggestions.len(),
                    KeyCode::Down,
                );
            }
            KeyCode::Up | KeyCode::Down | KeyCode::PageUp | KeyCode::PageDown => {
                let first = (!prompt.suggestions.is_empty()).then_some(0);
                prompt.selected =
                    prompt.selected.map_or(first, |at| moved(at, prompt.suggestions.len(), key.code));
            }
            _ if prompt.input.handle_event(&Event::Key(key)).is_some_and(|change| change.value) => {
                return self.retype(prompt);
            }
            _ => {}
        }
        self.open_dialog(prompt)
    }

    /// Reopens a prompt whose text has changed, with fresh suggestions.
    pub(super) fn retype(&mut self, mut prompt: Prompt) -> Outcome {
        match prompt.kind {
            PromptKind::Text => {}
            PromptKind::Path => self.effects.push(Effect::CompletePath(prompt.input.value().into())),
            PromptKind::Command | PromptKind::Palette => {
                prompt.suggestions = self.matching_commands(prompt.input.value())
            }
        }
        prompt.selected = (prompt.kind == PromptKind::Palette && !prompt.suggestions.is_empty()).then_some(0);
        self.open_dialog(prompt)
    }

    pub(crate) fn paths_found(&mut self, paths: Vec<String>) {
        if let Some(Dialog::Prompt(prompt)) = self.dialogs.last_mut() {
            prompt.suggestions = paths.into_iter().map(|path| (path, String::new())).collect();
        }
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
