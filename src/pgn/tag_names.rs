//! The names of tags, as plyback keeps and writes them.

use std::borrow::Cow;

use super::lex;
use crate::game::Tags;

/// Written by `export --lang`, and consumed by reading, so that an `R` reads back as the same piece.
pub(super) const LETTERS_TAG: &str = "PieceLetters";

/// The names whose case is corrected, the most common first.
const USUAL: [&str; 17] = [
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "WhiteElo",
    "BlackElo",
    "ECO",
    "FEN",
    "SetUp",
    "Variant",
    "TimeControl",
    "Annotator",
    "Opening",
    "Termination",
];

#[inline]
pub(super) fn usual_index(name: &str) -> Option<usize> {
    USUAL.iter().position(|&usual| usual == name)
}

/// A name in its usual case, without the characters that no name may have.
pub(super) fn standard(name: &str) -> Cow<'_, str> {
    if let Some(usual) = USUAL.iter().find(|usual| usual.eq_ignore_ascii_case(name)) {
        return Cow::Borrowed(usual);
    }
    if lex::is_tag_name(name) {
        return Cow::Borrowed(name);
    }
    let mut plain = deunicode::deunicode(name);
    plain.retain(|c| c.is_ascii_alphanumeric());
    if plain.is_empty() { "Tag".into() } else { standard(&plain).into_owned().into() }
}

/// A free name for a repeated tag: `AnnotatorB` for `number` 2. It is counted in letters, since
/// lichess refuses a name with anything else.
pub(super) fn for_repeat(name: &str, mut number: usize, tags: &Tags) -> String {
    let mut free = name.to_owned();
    while number > 0 {
        free.insert(name.len(), char::from(b'A' + ((number - 1) % 26) as u8));
        number = (number - 1) / 26;
    }
    while tags.get(&free).is_some() {
        free.push('X');
    }
    free
}

/// The name to write for a tag that version 1 kept as `Annotator_2`, if this is one.
pub(super) fn for_numbered_repeat(name: &str, tags: &Tags) -> Option<String> {
    let (first, number) = name.rsplit_once('_')?;
    let number = number.parse().ok().filter(|&number| number > 0)?;
    tags.get(first)?;
    Some(for_repeat(first, number, tags))
}
