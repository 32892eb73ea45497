//! Words for the user, apart from how they are drawn or read out.

use crossterm::event::KeyCode;

use super::{command::Command, keymap::Keymap, pointer::Target};
use crate::review::Verdict;

/// What kind of thing a text is. The screen chooses a colour by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    /// The annotator's own words.
    Comment,
    /// Why a move is good or bad.
    Reason,
    /// The same, where it stands in the game's comment too.
    SavedReason,
    Faint,
    Prompt,
    Good,
    Bad,
    Note,
    Verdict(Verdict),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub(crate) text: String,
    pub(crate) tone: Tone,
}

impl Remark {
    pub(crate) fn new(text: impl Into<String>, tone: Tone) -> Self {
        Self { text: text.into(), tone }
    }
}

/// The status line. It lasts until the next key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Message {
    pub(crate) text: String,
    pub(crate) is_error: bool,
}

/// A key, and a word for what it does.
pub(crate) struct Hint {
    pub(crate) keys: String,
    pub(crate) word: &'static str,
    pub(crate) click: Option<Target>,
}

impl Hint {
    pub(crate) fn plain(keys: &str, word: &'static str) -> Self {
        Self { keys: keys.into(), word, click: None }
    }

    pub(crate) fn key(code: KeyCode, word: &'static str) -> Self {
        let keys = if code == KeyCode::Enter { "Enter".into() } else { code.to_string() };
        Self { keys, word, click: Some(Target::Key(code)) }
    }

    pub(crate) fn command(keymap: &Keymap, command: Command, word: &'static str) -> Self {
        Self { keys: keymap.hint(command), word, click: Some(Target::Command(command)) }
    }
}
