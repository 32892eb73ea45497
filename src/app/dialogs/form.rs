//! Several values to fill in at once.

use std::rc::Rc;

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::{Input, backend::crossterm::EventHandler};

use super::{cycled, is_plain, is_save_key, moved, prompt::paste_into};
use crate::{
    app::{Context, Done, view::Hint},
    text::folded,
};

pub(crate) struct Field {
    /// What the form's owner knows the field by.
    pub(in crate::app) name: String,
    pub(crate) label: String,
    pub(crate) input: Input,
    /// Shown while the field is empty.
    pub(crate) example: &'static str,
    /// The values that Left and Right go through.
    pub(crate) choices: &'static [&'static str],
    /// The values that typing completes to, the likeliest first.
    known: Rc<[String]>,
}

impl Field {
    pub(in crate::app) fn new(name: &str, label: &str, value: &str) -> Self {
        Self {
            name: name.into(),
            label: label.into(),
            input: value.into(),
            example: "",
            choices: &[],
            known: Rc::default(),
        }
    }

    pub(in crate::app) fn for_example(self, example: &'static str) -> Self {
        Self { example, ..self }
    }

    pub(in crate::app) fn choosing(self, choices: &'static [&'static str]) -> Self {
        Self { choices, ..self }
    }

    pub(in crate::app) fn completing(self, known: &Rc<[String]>) -> Self {
        Self { known: Rc::clone(known), ..self }
    }

    /// A known value that starts as the typed one does, or else has a word that does.
    fn completion(&self) -> Option<&str> {
        let typed = folded(self.input.value().trim());
        if typed.is_empty() || self.known.iter().any(|known| known == self.input.value()) {
            return None;
        }
        let has_word = |known: &&String| folded(known).split([' ', ',']).any(|word| word.starts_with(&typed));
        let by_start = self.known.iter().find(|known| folded(known).starts_with(&typed));
        by_start.or_else(|| self.known.iter().find(has_word)).map(String::as_str)
    }

    fn cycle(&mut self, step: isize) {
        self.input = cycled(self.choices, self.input.value(), step).to_owned().into();
    }
}

/// Gets the fields. A failure names the one that is wrong.
type OnDone = Box<dyn Fn(&mut Context, &[Field]) -> Result<(), (usize, String)>>;

pub(crate) struct Form {
    pub(crate) title: String,
    pub(crate) fields: Vec<Field>,
    pub(crate) selected: usize,
    /// Whether the user has only just come to this field, so that typing replaces its value.
    pub(crate) is_untouched: bool,
    on_done: OnDone,
}

impl Form {
    pub(in crate::app) fn new(
        title: &str,
        fields: Vec<Field>,
        on_done: impl Fn(&mut Context, &[Field]) -> Result<(), (usize, String)> + 'static,
    ) -> Self {
        Self { title: title.into(), fields, selected: 0, is_untouched: true, on_done: Box::new(on_done) }
    }

    pub(super) fn at(self, row: usize) -> Self {
        Self { selected: row.min(self.fields.len() - 1), is_untouched: true, ..self }
    }

    /// What Tab would put in the chosen field.
    pub(crate) fn completion(&self) -> Option<&str> {
        if self.is_untouched { None } else { self.fields[self.selected].completion() }
    }

    fn complete(&mut self) {
        if let Some(completion) = self.completion().map(Input::from) {
            self.fields[self.selected].input = completion;
        }
    }

    fn step(self, code: KeyCode) -> Self {
        let row = moved(self.selected, self.fields.len(), code).unwrap_or(self.selected);
        self.at(row)
    }

    fn accept(self, context: &mut Context) -> Done {
        let Err((row, why)) = (self.on_done)(context, &self.fields) else { return Ok(()) };
        context.open_dialog(self.at(row))?;
        Err(why)
    }

    pub(super) fn key(mut self, context: &mut Context, key: KeyEvent) -> Done {
        if is_save_key(context, key) {
            self.accept(context)?;
            return context.then_run("w");
        }
        let has_choices = !self.fields[self.selected].choices.is_empty();
        match key.code {
            KeyCode::Enter => return self.accept(context),
            KeyCode::Tab => {
                self.complete();
                self = self.step(KeyCode::Down);
            }
            KeyCode::BackTab => self = self.step(KeyCode::Up),
            KeyCode::Up | KeyCode::Down => self = self.step(key.code),
            KeyCode::Left if has_choices => self.fields[self.selected].cycle(-1),
            KeyCode::Right | KeyCode::Char(' ') if has_choices => self.fields[self.selected].cycle(1),
            _ if has_choices => {}
            KeyCode::Right if self.completion().is_some() => self.complete(),
            code => {
                let input = &mut self.fields[self.selected].input;
                let replaces = code == KeyCode::Delete || (matches!(code, KeyCode::Char(_)) && is_plain(key));
                if self.is_untouched && replaces {
                    input.reset();
                }
                input.handle_event(&Event::Key(key));
                self.is_untouched = false;
            }
        }
        context.open_dialog(self)
    }

    pub(super) fn with_pasted(mut self, text: &str) -> Self {
        let input = &mut self.fields[self.selected].input;
        if self.is_untouched {
            input.reset();
        }
        paste_into(input, text);
        Self { is_untouched: false, ..self }
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        let mut hints = vec![Hint::plain("↑↓", "field")];
        if self.completion().is_some() {
            hints.push(Hint::key(KeyCode::Tab, "complete"));
        } else {
            hints.push(Hint::key(KeyCode::Tab, "next"));
        }
        if !self.fields[self.selected].choices.is_empty() {
            hints.push(Hint::plain("←→", "choose"));
        }
        hints
    }
}
