//! Finds the encoding of a text. It works a game at a time, since joined files mix encodings.

use std::borrow::Cow;

use super::{Encoding, Width};

/// The text, and the encoding in which to write it back.
pub(crate) fn decode(bytes: &[u8], width: Width) -> (Cow<'_, str>, Encoding) {
    let encoding = match width {
        Width::Utf16Le => Encoding::Utf16Le,
        Width::Utf16Be => Encoding::Utf16Be,
        Width::Bytes => {
            return match str::from_utf8(bytes) {
                Ok(text) if text.is_ascii() || text.chars().any(is_real_utf8) => {
                    (text.into(), Encoding::Utf8)
                }
                _ => decode_by_line(bytes),
            };
        }
    };
    (encoding.decode(bytes), encoding)
}

/// Decides line by line, because one pasted name must not spoil a game that is otherwise UTF-8.
fn decode_by_line(bytes: &[u8]) -> (Cow<'_, str>, Encoding) {
    let code_page = if is_cyrillic(bytes) { Encoding::Windows1251 } else { Encoding::Windows1252 };
    let mut encoding = code_page;
    let mut text = String::with_capacity(bytes.len() * 2);
    for line in bytes.split_inclusive(|byte| b"\r\n".contains(byte)) {
        if !is_mostly_utf8(line) {
            text += &code_page.decode(line);
            continue;
        }
        encoding = Encoding::Utf8;
        for chunk in line.utf8_chunks() {
            text += chunk.valid();
            text += &code_page.decode(chunk.invalid());
        }
    }
    (Cow::Owned(text), encoding)
}

fn is_mostly_utf8(line: &[u8]) -> bool {
    let mut valid = 0;
    let mut invalid = 0;
    for chunk in line.utf8_chunks() {
        valid += chunk.valid().chars().filter(|&c| is_real_utf8(c)).count();
        invalid += chunk.invalid().len();
    }
    valid > invalid
}

/// Whether a character is evidence of UTF-8. In Windows-1252, `ß` or `É` before a quote or an
/// ellipsis happens to be valid UTF-8 too, for a sign of N'Ko or of phonetics.
fn is_real_utf8(c: char) -> bool {
    c == 'ə' || !matches!(c, '\0'..='\x7f' | '\u{240}'..='\u{27f}' | '\u{7c0}'..='\u{7ff}')
}

/// Russian words are made of high bytes alone, while Western ones have an accent here and there.
/// That holds even for a single name, where statistical guessers fail.
fn is_cyrillic(bytes: &[u8]) -> bool {
    let words = bytes.split(|&byte| !byte.is_ascii_alphabetic() && !is_high_letter(byte));
    let votes = words.filter(|word| str::from_utf8(word).is_err()).map(votes_for_cyrillic);
    votes.sum::<isize>() > 0
}

/// Whether Windows-1251 has a letter for the byte, Ukrainian ones included.
fn is_high_letter(byte: u8) -> bool {
    byte >= 0xc0 || matches!(byte, 0xa8 | 0xb8 | 0xb2 | 0xb3 | 0xaf | 0xbf | 0xaa | 0xba)
}

fn votes_for_cyrillic(word: &[u8]) -> isize {
    /// The high bytes that are a word or a sign by themselves in Windows-1252, such as `à` and `×`.
    const WESTERN_ALONE: &[u8] = b"\xc0\xc8\xc9\xd7\xd8\xe0\xe5\xe8\xe9\xed\xee\xf3\xf7";
    match *word {
        [alone] => isize::from(alone >= 0xc0 && !WESTERN_ALONE.contains(&alone)),
        _ if word.iter().all(|&byte| is_high_letter(byte)) => word.len() as isize - 1,
        _ if is_russian_move(word) => 1,
        _ => -1,
    }
}

/// Whether a word is a Russian piece letter (Кр, К, С, Л or Ф) with Latin files after it.
fn is_russian_move(word: &[u8]) -> bool {
    match word {
        [0xca, 0xf0 | b'p', files @ ..] | [0xca | 0xd1 | 0xcb | 0xd4, files @ ..] => {
            files.len() <= 3 && files.iter().all(|byte| matches!(byte, b'a'..=b'h' | b'x'))
        }
        _ => false,
    }
}
