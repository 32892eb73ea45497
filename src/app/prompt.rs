//! A line of text to type, with suggestions.

use std::rc::Rc;

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::{Input, backend::crossterm::EventHandler};

use super::{
    App, Dialog, Effect, Outcome,
    dialog::{TextAction, moved},
};
use crate::pgn::printable;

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

impl App {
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
}
