//! What the user may say about a source that plyback would otherwise have to guess.

use std::borrow::Cow;

use super::{Encoding, Width, decode};
use crate::rules::Language;

/// `--input-lang` and `--encoding`. The default guesses both, game by game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ReadOptions {
    /// The piece letters to try first.
    pub(crate) language: Option<Language>,
    pub(crate) encoding: Option<Encoding>,
}

impl ReadOptions {
    /// The text, and the encoding in which to write it back. Text that is plainly UTF-16 is read so
    /// whatever the options say.
    pub(crate) fn decode(self, bytes: &[u8], width: Width) -> (Cow<'_, str>, Encoding) {
        match self.encoding {
            Some(named) if named.width() == width => (named.decode(bytes), named),
            _ => decode(bytes, width),
        }
    }
}
