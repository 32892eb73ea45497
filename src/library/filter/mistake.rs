//! Messages that point at the wrong part of a pattern.

use std::fmt;

pub(super) struct Mistake<'a> {
    pub(super) text: &'a str,
    /// The wrong part, as a slice of `text`.
    pub(super) part: &'a str,
    pub(super) reason: String,
    pub(super) example: &'a str,
}

impl fmt::Display for Mistake<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offset = self.part.as_ptr().addr().saturating_sub(self.text.as_ptr().addr());
        let column = self.text.get(..offset).map_or(0, |before| before.chars().count()) + 1;
        let Self { part, reason, example, .. } = self;
        write!(f, "'{part}' at character {column}: {reason}; a right one is \"{example}\"")
    }
}

/// The trimmed parts of a text that are not empty.
pub(super) fn parts(text: &str, is_separator: fn(char) -> bool) -> impl Iterator<Item = &str> {
    text.split(is_separator).map(str::trim).filter(|part| !part.is_empty())
}
