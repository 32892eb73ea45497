//! A numbered list of choices.

use std::rc::Rc;

use crossterm::event::{KeyCode, KeyEvent};

use super::{Action, is_plain, is_save_key, moved};
use crate::app::{Context, Done, PromptKind, commands::open_command_line, context::Request};

pub(crate) struct Item {
    pub(crate) label: String,
    /// A value or a key, shown at the right.
    pub(crate) detail: String,
    key: Option<char>,
    run: Action,
    /// On an item that cycles through values, Left runs this and Right runs `run`.
    back: Option<Action>,
}

impl Item {
    pub(crate) fn cycles(&self) -> bool {
        self.back.is_some()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Manner {
    #[default]
    Usual,
    /// Stays open under the dialogs that its items open.
    Staying,
    /// Came unasked, so any other key closes it and does its usual work.
    Yielding,
}

#[derive(Default)]
pub(crate) struct Menu {
    pub(crate) title: String,
    pub(crate) text: String,
    pub(crate) items: Vec<Item>,
    pub(crate) selected: usize,
    manner: Manner,
    on_cancel: Option<Action>,
}

impl Menu {
    pub(in crate::app) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    pub(in crate::app) fn text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    pub(in crate::app) fn item(
        mut self,
        label: impl Into<String>,
        run: impl Fn(&mut Context) -> Done + 'static,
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

    fn with_last(mut self, change: impl FnOnce(&mut Item)) -> Self {
        if let Some(last) = self.items.last_mut() {
            change(last);
        }
        self
    }

    /// An item that a letter chooses too.
    pub(in crate::app) fn keyed(
        self,
        key: char,
        label: impl Into<String>,
        run: impl Fn(&mut Context) -> Done + 'static,
    ) -> Self {
        self.item(label, run).detail(key).with_last(|item| item.key = Some(key))
    }

    pub(in crate::app) fn detail(self, detail: impl Into<String>) -> Self {
        self.with_last(|item| item.detail = detail.into())
    }

    /// An item whose value goes one step up or down; `step` gets 1 or -1.
    pub(in crate::app) fn cycle(
        self,
        label: &str,
        value: &str,
        step: impl Fn(&mut Context, isize) -> Done + Clone + 'static,
    ) -> Self {
        let back = step.clone();
        let menu = self.item(label, move |context| step(context, 1)).detail(value);
        menu.with_last(|item| item.back = Some(Rc::new(move |context| back(context, -1))))
    }

    pub(in crate::app) fn at(self, selected: usize) -> Self {
        Self { selected: selected.min(self.items.len().saturating_sub(1)), ..self }
    }

    pub(in crate::app) fn staying(self) -> Self {
        Self { manner: Manner::Staying, ..self }
    }

    pub(in crate::app) fn yielding(self) -> Self {
        Self { manner: Manner::Yielding, ..self }
    }

    pub(in crate::app) fn on_cancel(self, run: impl Fn(&mut Context) -> Done + 'static) -> Self {
        Self { on_cancel: Some(Rc::new(run)), ..self }
    }

    pub(super) fn cancel(self, context: &mut Context) -> Done {
        self.on_cancel.map_or(Ok(()), |run| run(context))
    }

    fn item_with_key(&self, letter: char) -> Option<usize> {
        self.items.iter().position(|item| item.key == Some(letter))
    }

    pub(super) fn key(self, context: &mut Context, key: KeyEvent) -> Done {
        if self.manner == Manner::Staying && is_save_key(context, key) {
            return context.then_run("w");
        }
        let back = self.items.get(self.selected).and_then(|item| item.back.clone());
        let chosen = match key.code {
            KeyCode::F(2) => return self.cancel(context),
            KeyCode::Left if let Some(back) = &back => return back(context),
            KeyCode::Right if back.is_some() => Some(self.selected),
            KeyCode::Enter => Some(self.selected),
            // A menu that came unasked must not take the space after a move for a choice.
            KeyCode::Char(' ') if self.manner != Manner::Yielding => Some(self.selected),
            KeyCode::Char(' ') => return context.open_dialog(self),
            KeyCode::Char(digit @ '1'..='9') => Some(digit as usize - '1' as usize),
            KeyCode::Char(letter) if is_plain(key) => self.item_with_key(letter),
            _ => None,
        };
        if let Some(index) = chosen.filter(|&index| index < self.items.len()) {
            return self.choose(context, index);
        }
        if self.manner == Manner::Yielding && !matches!(key.code, KeyCode::Up | KeyCode::Down) {
            context.requests.push_back(Request::Key(key));
            return Ok(());
        }
        if key.code == KeyCode::Char(':') {
            self.cancel(context)?;
            return open_command_line(context, PromptKind::Command);
        }
        let selected = moved(self.selected, self.items.len(), key.code).unwrap_or(self.selected);
        context.open_dialog(self.at(selected))
    }

    pub(super) fn choose(self, context: &mut Context, index: usize) -> Done {
        let Some(run) = self.items.get(index).map(|item| Rc::clone(&item.run)) else {
            return context.open_dialog(self);
        };
        if self.manner == Manner::Staying {
            context.open_dialog(self.at(index))?;
        }
        run(context)
    }

    /// Takes an item's number, its letter, or the first word of its label.
    pub(super) fn answer(self, context: &mut Context, line: &str) -> Done {
        let is_named = |item: &Item| {
            let first_word = item.label.split([' ', ',']).next().unwrap_or_default();
            item.key.is_some_and(|key| line == key.to_string() || line.eq_ignore_ascii_case(first_word))
        };
        let chosen = match line.parse::<usize>() {
            Ok(number) => number.checked_sub(1),
            Err(_) if line.is_empty() => Some(self.selected),
            Err(_) => self.items.iter().position(is_named),
        };
        match chosen {
            Some(index) => self.choose(context, index),
            None if self.manner == Manner::Yielding => context.then_run(line),
            None => context.open_dialog(self),
        }
    }
}
