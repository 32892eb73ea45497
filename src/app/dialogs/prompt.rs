//! A line of text to type, with suggestions.

use std::rc::Rc;

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::{Input, InputRequest, backend::crossterm::EventHandler};

use super::moved;
use crate::{
    app::{Context, Done, Effect, commands::matching_commands},
    text::printable,
};

const LONGEST_PASTE: usize = 10_000;

type TextAction = Rc<dyn Fn(&mut Context, &str) -> Done>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PromptKind {
    Text,
    Path,
    Command,
    /// The command line with its best match already chosen.
    Palette,
}

pub(crate) struct Suggestion {
    /// What would be typed.
    pub(crate) text: String,
    pub(crate) help: String,
}

pub(crate) struct Prompt {
    pub(crate) title: String,
    pub(crate) hint: String,
    pub(crate) kind: PromptKind,
    pub(crate) input: Input,
    pub(crate) suggestions: Vec<Suggestion>,
    pub(crate) selected: Option<usize>,
    on_enter: TextAction,
}

/// Types pasted text into a line.
pub(super) fn paste_into(input: &mut Input, text: &str) {
    for c in printable(text.trim()).chars().take(LONGEST_PASTE) {
        input.handle(InputRequest::InsertChar(if c == '\n' { ' ' } else { c }));
    }
}

impl Prompt {
    pub(in crate::app) fn new(
        title: impl Into<String>,
        hint: impl Into<String>,
        on_enter: impl Fn(&mut Context, &str) -> Done + 'static,
    ) -> Self {
        Self {
            title: title.into(),
            hint: hint.into(),
            kind: PromptKind::Text,
            input: Input::default(),
            suggestions: Vec::new(),
            selected: None,
            on_enter: Rc::new(on_enter),
        }
    }

    /// Asks for the argument of a command, and then runs it. An empty answer does nothing.
    pub(in crate::app) fn for_command(command: &'static str, title: &str, hint: &str) -> Self {
        Self::new(title, hint, move |context, argument| {
            if argument.is_empty() { Ok(()) } else { context.then_run(format!("{command} {argument}")) }
        })
    }

    pub(in crate::app) fn of_kind(self, kind: PromptKind) -> Self {
        Self { kind, ..self }
    }

    pub(in crate::app) fn holding(self, text: &str) -> Self {
        Self { input: text.into(), ..self }
    }

    pub(crate) fn is_command_line(&self) -> bool {
        matches!(self.kind, PromptKind::Command | PromptKind::Palette)
    }

    pub(in crate::app) fn suggest_paths(&mut self, paths: Vec<String>) {
        self.suggestions = paths.into_iter().map(|text| Suggestion { text, help: String::new() }).collect();
    }

    /// Opens the prompt with fresh suggestions for its text.
    pub(in crate::app) fn reopen(mut self, context: &mut Context) -> Done {
        if self.kind == PromptKind::Path {
            context.effects.push(Effect::CompletePath(self.input.value().into()));
        } else if self.is_command_line() {
            self.suggestions = matching_commands(context, self.input.value());
        }
        self.selected = (self.kind == PromptKind::Palette && !self.suggestions.is_empty()).then_some(0);
        context.open_dialog(self)
    }

    /// The chosen suggestion, or for a path as much as all of them share.
    fn completion(&self) -> Option<String> {
        let mut completion = self.suggestions.get(self.selected.unwrap_or(0))?.text.clone();
        if self.kind == PromptKind::Path && self.selected.is_none() {
            for suggestion in &self.suggestions {
                while !suggestion.text.starts_with(&completion) {
                    completion.pop();
                }
            }
        }
        Some(completion)
    }

    fn move_selection(&mut self, code: KeyCode) {
        self.selected = match self.selected {
            Some(selected) => moved(selected, self.suggestions.len(), code),
            None => (!self.suggestions.is_empty()).then_some(0),
        };
    }

    fn accept(self, context: &mut Context) -> Done {
        let chosen = self.selected.and_then(|_| self.completion());
        // A folder, or a command that needs more, is only typed in.
        if let Some(start) = chosen.as_ref().filter(|text| text.ends_with(['/', ' '])) {
            return self.holding(start).reopen(context);
        }
        let text = printable(chosen.as_deref().unwrap_or(self.input.value()).trim()).into_owned();
        let done = (self.on_enter)(context, &text);
        if done.is_err() {
            context.open_dialog(self)?;
        }
        done
    }

    pub(super) fn key(mut self, context: &mut Context, key: KeyEvent) -> Done {
        match key.code {
            KeyCode::Enter => return self.accept(context),
            KeyCode::Backspace if self.is_command_line() && self.input.value().is_empty() => return Ok(()),
            KeyCode::Tab => match self.completion() {
                Some(text) if text != self.input.value() => return self.holding(&text).reopen(context),
                _ => self.move_selection(KeyCode::Down),
            },
            KeyCode::Up | KeyCode::Down | KeyCode::PageUp | KeyCode::PageDown => {
                self.move_selection(key.code)
            }
            _ => {
                if self.input.handle_event(&Event::Key(key)).is_some_and(|change| change.value) {
                    return self.reopen(context);
                }
            }
        }
        context.open_dialog(self)
    }

    pub(super) fn choose(self, context: &mut Context, row: usize) -> Done {
        Self { selected: Some(row), ..self }.accept(context)
    }

    pub(super) fn paste(mut self, context: &mut Context, text: &str) -> Done {
        paste_into(&mut self.input, text);
        self.reopen(context)
    }

    pub(super) fn answer(self, context: &mut Context, line: &str) -> Done {
        if line.is_empty() {
            return self.accept(context);
        }
        Self { selected: None, ..self.holding(line) }.accept(context)
    }
}
