//! What is wrong with a filter's value, and where in it.

/// It reads after the filter's name.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct BadValue(String);

impl From<&str> for BadValue {
    fn from(reason: &str) -> Self {
        Self(reason.into())
    }
}

impl From<String> for BadValue {
    fn from(reason: String) -> Self {
        Self(reason)
    }
}

impl BadValue {
    /// Points at `part`, which is a slice of the whole value `text`.
    pub(super) fn at(self, part: &str, text: &str, example: &str) -> Self {
        let offset = part.as_ptr().addr().saturating_sub(text.as_ptr().addr());
        let column = text.get(..offset).map_or(0, |before| before.chars().count()) + 1;
        Self(format!("'{part}' at character {column}: {self}; a right one is \"{example}\""))
    }
}

/// The trimmed parts of a text that are not empty.
pub(super) fn parts(text: &str, is_separator: fn(char) -> bool) -> impl Iterator<Item = &str> {
    text.split(is_separator).map(str::trim).filter(|part| !part.is_empty())
}
