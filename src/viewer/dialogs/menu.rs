//! A numbered list of choices.

use std::rc::Rc;

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::{
    layout::{Margin, Rect},
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{
    accept_or_cancel, as_sentence, is_plain, is_save_key, moved, room_for, suggestions::has_words,
    usual_width,
};
use crate::text::folded;
use crate::viewer::{
    canvas::{BORDERS, Canvas, Ink, centred, framed, more, scrolled, take_top, wrapped},
    command::Command,
    context::{Action, Context, Dialog, Done, Request},
    keymap::Keymap,
    pointer::Target,
    remark::Hint,
};

const LONGEST_TYPED: usize = 40;

struct MenuItem {
    label: String,
    /// A value or a key, shown at the right.
    detail: String,
    key: Option<char>,
    run: Action,
    /// On an item that cycles through values, Left runs this and Right runs `run`.
    back: Option<Action>,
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
    title: String,
    text: String,
    items: Vec<MenuItem>,
    selected: usize,
    /// It narrows the menu to the items that have these words.
    typed: String,
    manner: Manner,
    on_cancel: Option<Action>,
}

impl Menu {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }

    /// How many items it has.
    pub(crate) fn len(&self) -> usize {
        self.items.len()
    }

    pub(crate) fn text(self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self }
    }

    pub(crate) fn item(
        mut self,
        label: impl Into<String>,
        run: impl Fn(&mut Context) -> Done + 'static,
    ) -> Self {
        let (label, run) = (label.into(), Rc::new(run));
        self.items.push(MenuItem { label, detail: String::new(), key: None, run, back: None });
        self
    }

    fn with_last(mut self, change: impl FnOnce(&mut MenuItem)) -> Self {
        if let Some(last) = self.items.last_mut() {
            change(last);
        }
        self
    }

    /// An item that a letter chooses too.
    pub(crate) fn keyed(
        self,
        key: char,
        label: impl Into<String>,
        run: impl Fn(&mut Context) -> Done + 'static,
    ) -> Self {
        self.item(label, run).detail(key).with_last(|item| item.key = Some(key))
    }

    pub(crate) fn detail(self, detail: impl Into<String>) -> Self {
        self.with_last(|item| item.detail = detail.into())
    }

    /// An item whose value goes one step up or down; `step` gets 1 or -1.
    pub(crate) fn cycle(
        self,
        label: &str,
        value: &str,
        step: impl Fn(&mut Context, isize) -> Done + Clone + 'static,
    ) -> Self {
        let back = step.clone();
        let menu = self.item(label, move |context| step(context, 1)).detail(value);
        menu.with_last(|item| item.back = Some(Rc::new(move |context| back(context, -1))))
    }

    /// Adds commands, each with its help and its keys.
    pub(crate) fn commands(mut self, keymap: &Keymap, commands: &[Command]) -> Self {
        for &command in commands {
            let help = keymap.named(command.name()).map_or("", |row| row.help);
            self = self.item(help, move |context| context.then_run(command)).detail(keymap.keys(command));
        }
        self
    }

    pub(crate) fn at(self, selected: usize) -> Self {
        Self { selected: selected.min(self.items.len().saturating_sub(1)), ..self }
    }

    /// The indexes of the items that fit some words.
    fn fitting(&self, words: &str) -> Vec<usize> {
        let words = folded(words);
        (0..self.items.len()).filter(|&index| has_words(&folded(&self.items[index].label), &words)).collect()
    }

    /// Where letters choose items, or go to the board, they cannot narrow the menu too.
    fn narrows(&self) -> bool {
        self.manner != Manner::Yielding && self.items.iter().all(|item| item.key.is_none())
    }

    /// False for a key that is not text.
    fn type_in(&mut self, key: KeyEvent) -> bool {
        match key.code {
            KeyCode::Char('u') if !is_plain(key) && !self.typed.is_empty() => self.typed.clear(),
            _ if !self.narrows() || !is_plain(key) => return false,
            KeyCode::Char('0'..='9' | ' ' | ':') if self.typed.is_empty() => return false,
            KeyCode::Char(letter) if self.typed.len() < LONGEST_TYPED => self.typed.push(letter),
            KeyCode::Backspace => _ = self.typed.pop(),
            _ => return false,
        }
        self.selected = self.fitting(&self.typed).first().copied().unwrap_or(self.selected);
        true
    }

    pub(crate) fn staying(self) -> Self {
        Self { manner: Manner::Staying, ..self }
    }

    pub(crate) fn yielding(self) -> Self {
        Self { manner: Manner::Yielding, ..self }
    }

    pub(crate) fn on_cancel(self, run: impl Fn(&mut Context) -> Done + 'static) -> Self {
        Self { on_cancel: Some(Rc::new(run)), ..self }
    }

    fn choose(self, context: &mut Context, index: usize) -> Done {
        let Some(run) = self.items.get(index).map(|item| Rc::clone(&item.run)) else {
            return context.open_dialog(self);
        };
        if self.manner == Manner::Staying {
            context.open_dialog(Self { typed: String::new(), ..self.at(index) })?;
        }
        run(context)
    }
}

/// The items always fit. The text wraps at `usual_width`.
fn width(menu: &Menu, usual_width: u16) -> u16 {
    let mut width = (menu.title.width() + 6).max(30);
    for item in &menu.items {
        let arrows = if item.back.is_some() { 4 } else { 0 };
        width = width.max(item.label.width() + item.detail.width() + arrows + usize::from(BORDERS) + 4);
    }
    for line in menu.text.lines() {
        width = width.max((line.width() + usize::from(BORDERS)).min(usual_width.into()));
    }
    width.min(76) as u16
}

impl Dialog for Menu {
    fn key(mut self: Box<Self>, context: &mut Context, key: KeyEvent) -> Done {
        let was_text = self.type_in(key);
        let shown = self.fitting(&self.typed);
        if was_text || shown.is_empty() {
            return context.open_dialog(*self);
        }
        if self.manner == Manner::Staying && is_save_key(context, key) {
            return context.then_run(Command::Save);
        }
        let back = self.items.get(self.selected).and_then(|item| item.back.clone());
        let chosen = match key.code {
            KeyCode::F(2) => return self.cancel(context),
            KeyCode::Left if let Some(back) = &back => return back(context),
            KeyCode::Right if back.is_some() => Some(self.selected),
            KeyCode::Enter => Some(self.selected),
            // A menu that came unasked must not take the space after a move for a choice.
            KeyCode::Char(' ') if self.manner != Manner::Yielding => Some(self.selected),
            KeyCode::Char(' ') => return context.open_dialog(*self),
            KeyCode::Char(digit @ '1'..='9') => Some(digit as usize - '1' as usize),
            KeyCode::Char(letter) if is_plain(key) => {
                self.items.iter().position(|item| item.key == Some(letter))
            }
            _ => None,
        };
        if let Some(index) = chosen.filter(|&index| index < self.items.len()) {
            return self.choose(context, index);
        }
        if self.manner == Manner::Yielding && !matches!(key.code, KeyCode::Up | KeyCode::Down) {
            return context.request(Request::Key(key));
        }
        if key.code == KeyCode::Char(':') {
            self.cancel(context)?;
            return context.then_run(Command::Prompt);
        }
        let place = shown.iter().position(|&index| index == self.selected).unwrap_or(0);
        let selected = shown[moved(place, shown.len(), key.code).unwrap_or(place)];
        context.open_dialog(self.at(selected))
    }

    fn cancel(self: Box<Self>, context: &mut Context) -> Done {
        self.on_cancel.map_or(Ok(()), |run| run(context))
    }

    /// Takes an item's number, its letter, or words that only its label has.
    fn answer(self: Box<Self>, context: &mut Context, line: &str) -> Done {
        let is_named = |item: &MenuItem| {
            let first_word = item.label.split([' ', ',']).next().unwrap_or_default();
            item.key.is_some_and(|key| line == key.to_string() || line.eq_ignore_ascii_case(first_word))
        };
        let chosen = match line.parse::<usize>() {
            Ok(number) => number.checked_sub(1),
            Err(_) if line.is_empty() => Some(self.selected),
            Err(_)
                if self.narrows()
                    && let [only] = self.fitting(line)[..] =>
            {
                Some(only)
            }
            Err(_) => self.items.iter().position(is_named),
        };
        match chosen {
            Some(index) => self.choose(context, index),
            None if self.manner == Manner::Yielding => context.request(Request::Line(line.into())),
            None => context.open_dialog(*self),
        }
    }

    fn click(self: Box<Self>, context: &mut Context, target: Option<Target>) -> Done {
        match target {
            Some(Target::Row(row)) => self.choose(context, row),
            _ => context.open_dialog(*self),
        }
    }

    fn hints(&self, _: &Keymap) -> Vec<Hint> {
        let mut hints = vec![Hint::plain("↑↓", "or a number")];
        hints.extend(self.narrows().then(|| Hint::plain("a-z", "narrow")));
        accept_or_cancel(hints, "choose")
    }

    fn draw(&self, canvas: &mut Canvas, body: Rect, beside: Rect) {
        let width = width(self, usual_width(beside));
        let room = room_for(width, body, beside);
        let mut text = wrapped(&self.text, width.min(room.width) - BORDERS);
        text.truncate(usize::from(room.height) / 2);
        if !text.is_empty() {
            text.push(String::new());
        }
        let height = (text.len() + self.items.len() + 2) as u16;
        let title = if self.typed.is_empty() {
            self.title.clone()
        } else {
            format!("{} › {}", self.title, self.typed)
        };
        let mut inside = framed(canvas, centred(room, width, height), &title);
        canvas.lines(take_top(&mut inside, text.len() as u16), text.into_iter().map(Line::from));
        let shown = self.fitting(&self.typed);
        if shown.is_empty() {
            return canvas.line(inside, canvas.span("Nothing here has those words.", Ink::Faint));
        }
        let place = shown.iter().position(|&index| index == self.selected).unwrap_or(0);
        let top = scrolled(0, place, shown.len(), inside.height.into());
        for (whole, &index) in inside.rows().zip(&shown[top..]) {
            let (mut row, item) = (whole, &self.items[index]);
            let number =
                if index < 9 && self.typed.is_empty() { format!("{} ", index + 1) } else { "  ".into() };
            canvas.put(&mut row, canvas.span(number, Ink::Accent));
            canvas.put(&mut row, Span::raw(format!("{} ", item.label)));
            let detail = if item.back.is_some() {
                canvas.span(format!("‹ {} ›", item.detail), Ink::Side)
            } else {
                canvas.span(&item.detail, Ink::Faint)
            };
            canvas.put_right(&mut row, detail);
            canvas.hit(whole, Target::Row(index));
            if index == self.selected {
                canvas.highlight(whole.outer(Margin::new(1, 0)));
            }
        }
        more(canvas, inside, top, shown.len());
    }

    fn words(&self) -> String {
        let mut words = format!("{} {}\n", as_sentence(&self.title), self.text);
        for (item, number) in self.items.iter().zip(1..) {
            // A single letter is only the item's key.
            let detail = if item.detail.len() > 1 || item.back.is_some() { item.detail.as_str() } else { "" };
            words += &format!("{number}: {} {detail}\n", item.label);
        }
        words + "Type a number, or cancel."
    }
}
