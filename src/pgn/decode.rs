//! Bytes to text and back, a game at a time, since joined files mix encodings.

use std::borrow::Cow;

use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

use super::Width;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1251,
    Windows1252,
}

pub(crate) fn decode(bytes: &[u8], width: Width) -> (Cow<'_, str>, Encoding) {
    if width != Width::Bytes {
        let text = char::decode_utf16(width.units(bytes)).map(|c| c.unwrap_or('\u{fffd}')).collect();
        return (
            Cow::Owned(text),
            if width == Width::Utf16Le { Encoding::Utf16Le } else { Encoding::Utf16Be },
        );
    }
    if let Ok(text) = str::from_utf8(bytes)
        && (text.is_ascii() || text.chars().any(is_real_utf8))
    {
        return (Cow::Borrowed(text), Encoding::Utf8);
    }
    let (page, mut encoding) = match is_cyrillic(bytes) {
        true => (WINDOWS_1251, Encoding::Windows1251),
        false => (WINDOWS_1252, Encoding::Windows1252),
    };
    // Line by line, because one pasted name must not spoil a game that is otherwise UTF-8.
    let mut text = String::with_capacity(bytes.len() * 2);
    for line in bytes.split_inclusive(|byte| b"\r\n".contains(byte)) {
        let (valid, invalid) = line.utf8_chunks().fold((0, 0), |(valid, invalid), chunk| {
            (
                valid + chunk.valid().chars().filter(|&c| is_real_utf8(c)).count(),
                invalid + chunk.invalid().len(),
            )
        });
        if valid > invalid {
            encoding = Encoding::Utf8;
            for chunk in line.utf8_chunks() {
                text += chunk.valid();
                text += &page.decode_without_bom_handling(chunk.invalid()).0;
            }
        } else {
            text += &page.decode_without_bom_handling(line).0;
        }
    }
    (Cow::Owned(text), encoding)
}

/// In Windows-1252, `ß` or `É` before a quote or an ellipsis is valid UTF-8 for N'Ko or phonetics.
fn is_real_utf8(c: char) -> bool {
    c == 'ə' || !matches!(c, '\0'..='\x7f' | '\u{240}'..='\u{27f}' | '\u{7c0}'..='\u{7ff}')
}

/// Russian words are made of high bytes alone, while Western ones have an accent here and there.
/// That holds even for a single name, where statistical guessers fail.
fn is_cyrillic(bytes: &[u8]) -> bool {
    let is_high_letter =
        |byte: u8| byte >= 0xc0 || matches!(byte, 0xa8 | 0xb8 | 0xb2 | 0xb3 | 0xaf | 0xbf | 0xaa | 0xba);
    let words = bytes.split(|&byte| !byte.is_ascii_alphabetic() && !is_high_letter(byte));
    let votes = words.filter(|word| str::from_utf8(word).is_err()).map(|word| {
        match word.iter().filter(|&&byte| is_high_letter(byte)).count() {
            high if high < word.len() => -1,
            // Alone, only these are Western words or signs.
            1 => isize::from(
                word[0] >= 0xc0
                    && !b"\xc0\xc8\xc9\xd7\xd8\xe0\xe5\xe8\xe9\xed\xee\xf3\xf7".contains(&word[0]),
            ),
            high => high as isize - 1,
        }
    });
    votes.sum::<isize>() > 0
}

impl Encoding {
    pub(crate) fn name(self) -> &'static str {
        ["UTF-8", "UTF-16", "UTF-16", "Windows-1251", "Windows-1252"][self as usize]
    }

    /// The text in this encoding, if it would read back unchanged.
    pub(crate) fn encode(self, text: &str) -> Option<Vec<u8>> {
        let page = match self {
            Self::Utf8 => return Some(text.into()),
            Self::Utf16Le => return Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect()),
            Self::Utf16Be => return Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
            Self::Windows1251 => WINDOWS_1251,
            Self::Windows1252 => WINDOWS_1252,
        };
        let bytes = page.encode(text).0.into_owned();
        (decode(&bytes, Width::Bytes).0 == text).then_some(bytes)
    }
}
