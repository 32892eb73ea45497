//! Text from a file, made fit for a terminal or a message.

use std::borrow::Cow;

/// Unicode has a picture of each control character, in their order, from `␀` on.
const FIRST_PICTURE: u32 = 0x2400;
const DELETE_PICTURE: char = '␡';

/// The first line of a text, cut to `most` characters.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    let line = text.split(['\r', '\n']).next().unwrap_or_default();
    match line.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", &line[..cut]),
        None => line.to_owned(),
    }
}

/// The text with a visible sign for each character that a terminal would obey.
#[inline]
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    let is_plain_ascii = text.bytes().all(|byte| (b' '..0x7f).contains(&byte));
    if is_plain_ascii || text.chars().all(|c| shown(c) == c) {
        return Cow::Borrowed(text);
    }
    text.chars().map(shown).collect()
}

fn shown(c: char) -> char {
    match c {
        '\n' => c,
        '\t' => ' ',
        '\0'..='\x1f' => char::from_u32(FIRST_PICTURE + c as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f' => DELETE_PICTURE,
        '\u{80}'..='\u{9f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ => c,
    }
}

/// The control character that [`printable`] shows as `sign`, unless it would change a text's layout.
pub(crate) fn control_shown_as(sign: char) -> Option<char> {
    match sign {
        '␀' | '␉' | '␊' | '␍' => None,
        '␁'..='␟' => char::from_u32(sign as u32 - FIRST_PICTURE),
        DELETE_PICTURE => Some('\x7f'),
        _ => None,
    }
}
