//! Several values to fill in at once.

use std::rc::Rc;

use crossterm::event::{Event, KeyCode, KeyEvent};
use ratatui::{layout::Rect, text::Span};
use tui_input::{Input, backend::crossterm::EventHandler};
use unicode_width::UnicodeWidthStr;

use super::{
    accept_or_cancel, cycled, is_plain, is_save_key, moved, prompt::paste_into, room_for, usual_width,
};
use crate::{
    text::folded,
    viewer::{
        canvas::{BOLD, CHOSEN, Canvas, Ink, centred, framed, input_line, more, padded, scrolled, take_left},
        command::Command,
        context::{Context, Dialog, Done},
        keymap::Keymap,
        pointer::Target,
        remark::Hint,
    },
};

#[derive(Default)]
pub(crate) struct Field {
    /// What the form's owner knows the field by.
    pub(crate) name: String,
    pub(crate) label: String,
    pub(crate) input: Input,
    /// Shown while the field is empty.
    pub(crate) example: &'static str,
    /// The values that Left and Right go through.
    pub(crate) choices: &'static [&'static str],
    /// The values that typing completes to, the likeliest first.
    pub(crate) known: Rc<[String]>,
}

impl Field {
    pub(crate) fn new(name: &str, label: &str, value: &str) -> Self {
        Self { name: name.into(), label: label.into(), input: value.into(), ..Self::default() }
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
    title: String,
    fields: Vec<Field>,
    selected: usize,
    /// Whether the user has only just come to this field, so that typing replaces its value.
    is_untouched: bool,
    on_done: OnDone,
}

impl Form {
    pub(crate) fn new(
        title: &str,
        fields: Vec<Field>,
        on_done: impl Fn(&mut Context, &[Field]) -> Result<(), (usize, String)> + 'static,
    ) -> Self {
        Self { title: title.into(), fields, selected: 0, is_untouched: true, on_done: Box::new(on_done) }
    }

    fn at(self, row: usize) -> Self {
        Self { selected: row.min(self.fields.len() - 1), is_untouched: true, ..self }
    }

    /// What Tab would put in the chosen field.
    fn completion(&self) -> Option<&str> {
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
}

const NARROWEST_FORM: u16 = 42;
const LABEL_WIDTH: usize = 12;

impl Dialog for Form {
    fn key(mut self: Box<Self>, context: &mut Context, key: KeyEvent) -> Done {
        if is_save_key(context, key) {
            self.accept(context)?;
            return context.then_run(Command::Save);
        }
        let has_choices = !self.fields[self.selected].choices.is_empty();
        match key.code {
            KeyCode::Char('d') if !is_plain(key) => return self.accept(context),
            KeyCode::Enter if self.selected + 1 == self.fields.len() => return self.accept(context),
            KeyCode::Enter => *self = self.step(KeyCode::Down),
            KeyCode::Tab => {
                self.complete();
                *self = self.step(KeyCode::Down);
            }
            KeyCode::BackTab => *self = self.step(KeyCode::Up),
            KeyCode::Up | KeyCode::Down => *self = self.step(key.code),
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
        context.open_dialog(*self)
    }

    fn hints(&self, _: &Keymap) -> Vec<Hint> {
        let mut hints = vec![Hint::plain("↑↓", "field"), Hint::plain("Ctrl-D", "done")];
        hints.extend(self.completion().map(|_| Hint::key(KeyCode::Tab, "complete")));
        if !self.fields[self.selected].choices.is_empty() {
            hints.push(Hint::plain("←→", "choose"));
        }
        accept_or_cancel(hints, if self.selected + 1 == self.fields.len() { "done" } else { "next" })
    }

    fn click(self: Box<Self>, context: &mut Context, target: Option<Target>) -> Done {
        match target {
            Some(Target::Row(row)) => context.open_dialog(self.at(row)),
            _ => context.open_dialog(*self),
        }
    }

    fn paste(mut self: Box<Self>, context: &mut Context, text: &str) -> Done {
        let input = &mut self.fields[self.selected].input;
        if self.is_untouched {
            input.reset();
        }
        paste_into(input, text);
        self.is_untouched = false;
        context.open_dialog(*self)
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn takes_a_line(&self) -> bool {
        false
    }

    fn draw(&self, canvas: &mut Canvas, body: Rect, beside: Rect) {
        let width = usual_width(beside).max(NARROWEST_FORM);
        let room = room_for(width, body, beside);
        let inside = framed(canvas, centred(room, width, self.fields.len().min(999) as u16 + 2), &self.title);
        let top = scrolled(0, self.selected, self.fields.len(), inside.height.into());
        for (mut row, (index, field)) in inside.rows().zip(self.fields.iter().enumerate().skip(top)) {
            let is_selected = index == self.selected;
            let value = field.input.value();
            canvas.hit(row, Target::Row(index));
            let label_style =
                if is_selected { canvas.ink(Ink::Accent).patch(BOLD) } else { canvas.ink(Ink::Faint) };
            canvas.put(&mut row, Span::styled(padded(&field.label, LABEL_WIDTH - 1) + " ", label_style));
            if field.choices.contains(&value) {
                for &choice in field.choices {
                    let style = if choice == value { CHOSEN } else { canvas.ink(Ink::Faint) };
                    canvas.put(&mut row, Span::styled(format!(" {} ", choice.replace("1/2", "½")), style));
                }
            } else if !is_selected {
                canvas.line(row, value);
            } else {
                input_line(canvas, row, &field.input);
                let typed = take_left(&mut row, value.width().min(999) as u16);
                if self.is_untouched {
                    canvas.highlight(typed);
                }
                match self.completion() {
                    Some(completion) => {
                        canvas.line(row, canvas.span(format!("  Tab: {completion}"), Ink::Side))
                    }
                    None if value.is_empty() => canvas.line(row, canvas.span(field.example, Ink::Faint)),
                    None => {}
                }
            }
        }
        more(canvas, inside, top, self.fields.len());
    }

    fn words(&self) -> String {
        let filled = self.fields.iter().filter(|field| !field.input.value().is_empty());
        let lines: String =
            filled.map(|field| format!("{}: {}\n", field.label.trim(), field.input.value())).collect();
        format!("{}\n{lines}Type tag, a name and a value to change one.", self.title)
    }
}
