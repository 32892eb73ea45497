//! A numbered list of choices.

use std::rc::Rc;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::{
    App, Outcome, PromptKind,
    dialog::{Action, moved},
};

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

impl App {
    pub(super) fn menu_key(&mut self, menu: Menu, key: KeyEvent) -> Outcome {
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
}
