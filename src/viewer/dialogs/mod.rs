//! The kinds of dialog. What a dialog does is a closure that holds the thing it will change, so it
//! acts on what it asked about, wherever the cursor has gone meanwhile.
//!
//! In all of them, Enter goes on and Esc cancels.

mod command_search;
mod cross_table;
mod editor;
mod form;
mod menu;
mod outline;
mod prompt;
mod setup;
mod sheet;
mod suggestions;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Rect;

use super::{command::Command, context::Context, remark::Hint};

pub(crate) use self::{
    cross_table::CrossTable,
    editor::{Editing, Editor},
    form::{Field, Form},
    menu::Menu,
    outline::Outline,
    prompt::{Prompt, open_command_line},
    setup::open_setup,
    sheet::Sheet,
    suggestions::{Suggestion, latest_players},
};

const NARROWEST: u16 = 40;

/// A selection moved by a key, wrapping at the ends.
pub(crate) fn moved(selected: usize, len: usize, code: KeyCode) -> Option<usize> {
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
pub(crate) fn cycled<T: Copy + PartialEq>(all: &[T], current: T, steps: isize) -> T {
    let index = all.iter().position(|&own| own == current).unwrap_or(0);
    all[(index as isize + steps).rem_euclid(all.len() as isize) as usize]
}

/// Whether a key is text or a plain key, and no chord.
pub(crate) fn is_plain(key: KeyEvent) -> bool {
    !key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT)
}

/// Whether a key saves. A dialog that takes text must keep every key that is a letter.
fn is_save_key(context: &Context, key: KeyEvent) -> bool {
    let is_text = is_plain(key) && !matches!(key.code, KeyCode::F(_));
    !is_text && context.keymap.command(key) == Some(Command::Save)
}

pub(crate) fn accept_or_cancel(mut hints: Vec<Hint>, accept: &'static str) -> Vec<Hint> {
    hints.extend([Hint::key(KeyCode::Enter, accept), Hint::key(KeyCode::Esc, "cancel")]);
    hints
}

fn usual_width(beside: Rect) -> u16 {
    beside.width.clamp(NARROWEST, 64)
}

/// Where a dialog of some width goes.
fn room_for(width: u16, body: Rect, beside: Rect) -> Rect {
    if width <= beside.width { beside } else { body }
}

fn as_sentence(title: &str) -> String {
    if title.ends_with('?') { title.into() } else { format!("{title}.") }
}
