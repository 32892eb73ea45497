//! Words for the user, apart from how they are drawn or read out.

use crossterm::event::KeyCode;
use strum::VariantArray;

use super::{command::Command, keymap::Keymap, pointer::Target};
use crate::review::Verdict;

/// What kind of thing a text is. The screen chooses a colour by it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    /// The annotator's own words.
    Comment,
    /// Why a move is good or bad.
    Reason,
    /// The same, where it stands in the game's comment too.
    SavedReason,
    Faint,
    Accent,
    Good,
    Bad,
    Note,
    Side,
}

impl Ink {
    pub(crate) fn of_verdict(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Inaccuracy => Self::Note,
            Verdict::Mistake => Self::Accent,
            Verdict::Blunder => Self::Bad,
        }
    }

    pub(crate) fn of_judgement(nag: u8) -> Self {
        let verdict = Verdict::VARIANTS.iter().copied().find(|verdict| verdict.nag() == nag);
        verdict.map_or(Self::Good, Self::of_verdict)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub(crate) text: String,
    pub(crate) ink: Ink,
}

impl Remark {
    pub(crate) fn new(text: impl Into<String>, ink: Ink) -> Self {
        Self { text: text.into(), ink }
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
