//! The kinds of dialog. What a dialog does is a closure that holds the thing it will change, so it
//! acts on what it asked about, wherever the cursor has gone meanwhile.
//!
//! In all of them, Enter accepts and Esc cancels.

mod editor;
mod form;
mod menu;
mod outline;
mod overview;
mod prompt;
mod setup;
mod sheet;

use std::rc::Rc;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

pub(super) use self::{
    editor::Editing, form::Field, outline::reopen_outline, overview::Diagram, prompt::Suggestion,
    setup::open_setup,
};
pub(crate) use self::{
    editor::Editor,
    form::Form,
    menu::Menu,
    outline::{Outline, OutlineRow},
    overview::Overview,
    prompt::{Prompt, PromptKind},
    setup::Setup,
    sheet::Sheet,
};
use super::{Context, Done, Target, view::Hint};

pub(super) type Action = Rc<dyn Fn(&mut Context) -> Done>;

pub(crate) enum Dialog {
    Menu(Menu),
    Prompt(Prompt),
    Editor(Box<Editor>),
    Form(Form),
    Sheet(Sheet),
    Outline(Outline),
    Setup(Box<Setup>),
    Overview(Overview),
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

/// The value so many steps on in a ring of values.
pub(super) fn cycled<T: Copy + PartialEq>(all: &[T], current: T, steps: isize) -> T {
    let index = all.iter().position(|&own| own == current).unwrap_or(0);
    all[(index as isize + steps).rem_euclid(all.len() as isize) as usize]
}

/// Whether a key is text or a plain key, and no chord.
pub(super) fn is_plain(key: KeyEvent) -> bool {
    !key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT)
}

/// Whether a key saves. A dialog that takes text must keep every key that is a letter.
fn is_save_key(context: &Context, key: KeyEvent) -> bool {
    let is_text = is_plain(key) && !matches!(key.code, KeyCode::F(_));
    !is_text && context.keymap.command(key).is_some_and(|command| command.name == "w")
}

impl Dialog {
    /// A dialog is taken off the stack for its key, and puts itself back if it stays open.
    pub(super) fn key(self, context: &mut Context, key: KeyEvent) -> Done {
        if key.code == KeyCode::Esc {
            return self.cancel(context);
        }
        match self {
            Self::Menu(menu) => menu.key(context, key),
            Self::Prompt(prompt) => prompt.key(context, key),
            Self::Editor(editor) => editor.key(context, key),
            Self::Form(form) => form.key(context, key),
            Self::Sheet(sheet) => sheet.key(context, key.code),
            Self::Outline(outline) => outline.key(context, key.code),
            Self::Setup(setup) => setup.key(context, key.code),
            Self::Overview(overview) => overview.key(context, key.code),
        }
    }

    pub(super) fn cancel(self, context: &mut Context) -> Done {
        match self {
            Self::Menu(menu) => menu.cancel(context),
            Self::Editor(editor) => editor.cancel(context),
            Self::Outline(outline) => outline.cancel(context),
            Self::Setup(setup) => setup.cancel(context),
            Self::Prompt(_) | Self::Form(_) | Self::Sheet(_) | Self::Overview(_) => Ok(()),
        }
    }

    pub(super) fn click(self, context: &mut Context, target: Option<Target>) -> Done {
        match (self, target) {
            (Self::Menu(menu), Some(Target::Row(row))) => menu.choose(context, row),
            (Self::Prompt(prompt), Some(Target::Row(row))) => prompt.choose(context, row),
            (Self::Outline(outline), Some(Target::Row(row))) => outline.choose(context, row),
            (Self::Form(form), Some(Target::Row(row))) => context.open_dialog(form.at(row)),
            (Self::Overview(overview), Some(Target::Row(row))) => overview.choose(context, row),
            (Self::Setup(setup), Some(target)) => context.open_dialog(setup.clicked(target)),
            (Self::Sheet(_), _) => Ok(()),
            (dialog, _) => context.open_dialog(dialog),
        }
    }

    pub(super) fn takes_text(&self) -> bool {
        matches!(self, Self::Prompt(_) | Self::Editor(_) | Self::Form(_))
    }

    pub(super) fn paste(self, context: &mut Context, text: &str) -> Done {
        match self {
            Self::Prompt(prompt) => prompt.paste(context, text),
            Self::Editor(editor) => editor.paste(context, text),
            Self::Form(form) => context.open_dialog(form.with_pasted(text)),
            other => context.open_dialog(other),
        }
    }

    /// Whether a line of text can answer it. The others are only read out.
    pub(crate) fn takes_a_line(&self) -> bool {
        matches!(self, Self::Menu(_) | Self::Prompt(_) | Self::Editor(_) | Self::Outline(_))
    }

    /// Takes a whole line as the answer. An empty one accepts what is there.
    pub(super) fn answer(self, context: &mut Context, line: &str) -> Done {
        match self {
            Self::Menu(menu) => menu.answer(context, line),
            Self::Prompt(prompt) => prompt.answer(context, line),
            Self::Editor(editor) => editor.answer(context, line),
            Self::Outline(outline) => outline.answer(context, line),
            other => other.cancel(context),
        }
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        let (mut hints, accept) = match self {
            Self::Menu(_) => (vec![Hint::plain("↑↓", "or a number")], "choose"),
            Self::Prompt(prompt) if prompt.kind == PromptKind::Text => (Vec::new(), "done"),
            Self::Prompt(_) => (vec![Hint::key(KeyCode::Tab, "complete"), Hint::plain("↑↓", "choose")], "go"),
            Self::Editor(_) => {
                (vec![Hint::plain("Ctrl-J", "new line"), Hint::plain("Ctrl-S", "save")], "done")
            }
            Self::Form(form) => (form.hints(), "done"),
            Self::Outline(_) => (vec![Hint::plain("↑↓", "choose")], "open"),
            Self::Setup(_) => (Vec::new(), "done"),
            Self::Overview(_) => (vec![Hint::plain("←→", "or a number")], "go there"),
            Self::Sheet(_) => {
                let scrolling = Hint::plain("↑↓ Space", "scroll");
                return vec![
                    scrolling,
                    Hint::plain(":", "search commands"),
                    Hint::key(KeyCode::Esc, "close"),
                ];
            }
        };
        hints.extend([Hint::key(KeyCode::Enter, accept), Hint::key(KeyCode::Esc, "cancel")]);
        hints
    }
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

impl From<Editor> for Dialog {
    fn from(editor: Editor) -> Self {
        Self::Editor(editor.into())
    }
}

impl From<Form> for Dialog {
    fn from(form: Form) -> Self {
        Self::Form(form)
    }
}

impl From<Sheet> for Dialog {
    fn from(sheet: Sheet) -> Self {
        Self::Sheet(sheet)
    }
}

impl From<Outline> for Dialog {
    fn from(outline: Outline) -> Self {
        Self::Outline(outline)
    }
}

impl From<Setup> for Dialog {
    fn from(setup: Setup) -> Self {
        Self::Setup(setup.into())
    }
}

impl From<Overview> for Dialog {
    fn from(overview: Overview) -> Self {
        Self::Overview(overview)
    }
}
