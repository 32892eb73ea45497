//! The encodings of PGN files: bytes to text and back.

use std::{borrow::Cow, str::FromStr};

use encoding_rs::{BIG5, EUC_KR, GB18030, GBK, SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

use super::{Width, detect::decode};
use crate::text::{control_shown_as, shortened};

/// A byte that its encoding lacks is read as this private-use character plus the byte, so that it
/// can be written back. Browsers use the same range for `x-user-defined`.
const STAND_INS: u32 = 0xf700;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf16Le,
    Utf16Be,
    Windows1251,
    Windows1252,
    /// One that the user named, so nothing has to detect it when the text is read back.
    Named(&'static encoding_rs::Encoding),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is no encoding that plyback reads: try utf-8, windows-1250, iso-8859-2 or koi8-r")]
pub(crate) struct UnknownEncoding(String);

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    /// Takes any name that a web browser takes, and spellings such as `1250`, `win1250` or `utf_8`.
    fn from_str(name: &str) -> Result<Self, UnknownEncoding> {
        let label = name.trim().to_lowercase().replace(['_', ' '], "-");
        let number = label.trim_start_matches(|c: char| !c.is_ascii_digit());
        let is_windows = ["win", "cp"].iter().any(|start| label.starts_with(start)) || number == label;
        let mut spellings = vec![label.clone(), label.replace('-', ""), label.replace("utf", "utf-")];
        if is_windows {
            spellings.push(format!("windows-{number}"));
        }
        let known = |label: &String| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        match spellings.iter().find_map(known) {
            Some(found) if found == encoding_rs::UTF_8 => Ok(Self::Utf8),
            Some(found) if found == encoding_rs::UTF_16LE => Ok(Self::Utf16Le),
            Some(found) if found == encoding_rs::UTF_16BE => Ok(Self::Utf16Be),
            Some(found) if found.is_ascii_compatible() => Ok(Self::Named(found)),
            _ => Err(UnknownEncoding(shortened(name, 40))),
        }
    }
}

impl Encoding {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Utf8 => "UTF-8",
            Self::Utf16Le | Self::Utf16Be => "UTF-16",
            Self::Windows1251 => "Windows-1251",
            Self::Windows1252 => "Windows-1252",
            Self::Named(named) => named.name(),
        }
    }

    pub(super) fn width(self) -> Width {
        match self {
            Self::Utf16Le => Width::Utf16Le,
            Self::Utf16Be => Width::Utf16Be,
            _ => Width::Bytes,
        }
    }

    /// The table of an encoding that is no form of Unicode.
    fn code_page(self) -> Option<&'static encoding_rs::Encoding> {
        match self {
            Self::Utf8 | Self::Utf16Le | Self::Utf16Be => None,
            Self::Windows1251 => Some(WINDOWS_1251),
            Self::Windows1252 => Some(WINDOWS_1252),
            Self::Named(named) => Some(named),
        }
    }

    /// The text of bytes that are known to be in this encoding.
    pub(super) fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        if self.width() != Width::Bytes {
            let chars = char::decode_utf16(self.width().units(bytes));
            return chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect();
        }
        let page = self.code_page().unwrap_or(encoding_rs::UTF_8);
        let text = match page.decode_without_bom_handling_and_without_replacement(bytes) {
            Some(text) => text,
            None => Cow::Owned(decode_with_stand_ins(page, bytes)),
        };
        // The tables fill the gaps of a code page with the control characters of the same number.
        let is_gap = |c: char| ('\u{80}'..='\u{9f}').contains(&c);
        if !page.is_single_byte() || !text.contains(is_gap) {
            return text;
        }
        text.chars().map(|c| if is_gap(c) { stand_in(c as u8) } else { c }).collect()
    }

    /// The text in this encoding, if it would read back unchanged. In a code page, stand-ins and the
    /// pictures of control characters become the bytes that they were read from.
    pub(crate) fn encode(self, text: &str) -> Option<Vec<u8>> {
        let Some(page) = self.code_page() else {
            return Some(match self {
                Self::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
                Self::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
                _ => text.into(),
            });
        };
        let text: String = text.chars().map(|c| control_shown_as(c).unwrap_or(c)).collect();
        let mut bytes = Vec::with_capacity(text.len());
        let mut rest = text.as_str();
        while let Some((at, byte)) = first_lacking_byte(rest) {
            bytes.extend_from_slice(&page.encode(&rest[..at]).0);
            bytes.push(byte);
            rest = &rest[at + stand_in(byte).len_utf8()..];
        }
        bytes.extend_from_slice(&page.encode(rest).0);
        let read_back = match self {
            Self::Named(_) => self.decode(&bytes),
            _ => decode(&bytes, Width::Bytes).0,
        };
        (read_back == text).then_some(bytes)
    }

    /// The bytes as the splitter must see them. The second byte of a Chinese, Japanese or Korean
    /// character can look like a brace or a bracket, so it is hidden.
    pub(super) fn masked(self, bytes: Cow<'_, [u8]>) -> Cow<'_, [u8]> {
        let is_first_of_two: fn(u8) -> bool = match self {
            Self::Named(named) if named == SHIFT_JIS => |byte| matches!(byte, 0x81..=0x9f | 0xe0..=0xfc),
            Self::Named(named) if [GBK, GB18030, BIG5, EUC_KR].contains(&named) => |byte| byte > 0x80,
            _ => return bytes,
        };
        let mut bytes = bytes.into_owned();
        let mut at = 0;
        while at + 1 < bytes.len() {
            if is_first_of_two(bytes[at]) && bytes[at + 1] >= b'@' {
                bytes[at..at + 2].fill(0xff);
                at += 1;
            }
            at += 1;
        }
        Cow::Owned(bytes)
    }
}

fn stand_in(byte: u8) -> char {
    char::from_u32(STAND_INS + u32::from(byte)).unwrap_or(char::REPLACEMENT_CHARACTER)
}

/// The place of the first stand-in in a text, and the byte that it stands for.
pub(super) fn first_lacking_byte(text: &str) -> Option<(usize, u8)> {
    let (at, found) = text.char_indices().find(|(_, c)| (stand_in(0x80)..=stand_in(0xff)).contains(c))?;
    Some((at, (found as u32 - STAND_INS) as u8))
}

#[cold]
fn decode_with_stand_ins(page: &'static encoding_rs::Encoding, bytes: &[u8]) -> String {
    use encoding_rs::DecoderResult;

    let mut decoder = page.new_decoder_without_bom_handling();
    let mut text = String::new();
    // A small buffer keeps each step cheap in a text with many bad bytes.
    let mut part = String::with_capacity(256);
    let mut at = 0;
    loop {
        part.clear();
        let (result, read) = decoder.decode_to_string_without_replacement(&bytes[at..], &mut part, true);
        text += &part;
        at += read;
        match result {
            DecoderResult::InputEmpty => return text,
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(len, read_after) => {
                let end = at.saturating_sub(read_after.into());
                let bad = &bytes[end.saturating_sub(len.into())..end];
                text.extend(
                    bad.iter().map(|&byte| if byte.is_ascii() { byte.into() } else { stand_in(byte) }),
                );
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        pgn::{Batches, ReadOptions, Reader, Reading, to_pgn},
        text::printable,
    };

    fn read(bytes: &[u8], encoding: Option<Encoding>) -> Vec<Reading> {
        let options = ReadOptions { encoding, ..ReadOptions::default() };
        let mut readings = Vec::new();
        for batch in Batches::new(bytes).with_options(options).flatten() {
            readings.extend(batch.games().map(|game| Reader::new(options).read(&batch, game).clone()));
        }
        readings
    }

    #[test]
    fn names_are_read_in_their_usual_spellings() {
        for (spellings, name) in [
            ("windows-1250 CP1250 1250 win1250 Windows_1250 windows1250", "windows-1250"),
            ("utf-8 UTF8 utf_8", "UTF-8"),
            ("utf-16 utf16le UTF-16BE", "UTF-16"),
            ("latin2 latin-2 iso-8859-2 ISO8859_2", "ISO-8859-2"),
            ("shift_jis Shift-JIS", "Shift_JIS"),
            ("cp866 866", "IBM866"),
        ] {
            for spelling in spellings.split(' ') {
                assert_eq!(spelling.parse().map(Encoding::name), Ok(name), "{spelling}");
            }
        }
        for unknown in ["klingon", "", "iso-2022-jp", "hz-gb-2312"] {
            assert_eq!(unknown.parse::<Encoding>(), Err(UnknownEncoding(unknown.into())));
        }
    }

    #[test]
    fn a_named_encoding_is_obeyed() {
        // In Shift_JIS, the second byte of `本` is a `{`.
        for (name, player) in [("1250", "Dvořák"), ("koi8-r", "Таль"), ("sjis", "山本"), ("utf-16", "Таль")]
        {
            let encoding: Encoding = name.parse().unwrap();
            let game = format!("{player}\n\n[White \"{player}\"]\n\n1. e4 {{{player}}} *\n\n");
            let bytes = encoding.encode(&game.repeat(2));
            let readings = read(&bytes.unwrap(), Some(encoding));
            let names: Vec<_> = readings.iter().map(|reading| reading.game.tags.get("White")).collect();
            assert_eq!(names, [Some(player); 2], "{name}");
        }
    }

    #[test]
    fn every_byte_of_a_comment_is_written_back() {
        let named = ["1250", "1253", "iso-8859-2"].map(|name| (Some(name.parse().unwrap()), &b"x"[..]));
        let detected = [(None, &b"caf\xe9"[..]), (None, &b"\xd2\xe0\xeb\xfc"[..])];
        for (encoding, word) in detected.into_iter().chain(named) {
            for byte in (0x7f..=0xff).chain([0x01, 0x1b]).filter(|&byte| byte != 0xa0) {
                let comment = [b"{", word, b" a", &[byte], b"b}"].concat();
                let file = [b"1. e4 ", &comment[..], b" *"].concat();
                let used = ReadOptions { encoding, language: None }.decode(&file, Width::Bytes).1;
                let written = to_pgn(&read(&file, encoding)[0].game);
                assert_eq!(printable(&written), written);
                assert!(
                    used.encode(&written).is_some_and(|bytes| bytes.ends_with(&[&file[..], b"\n"].concat())),
                    "{byte:x}"
                );
            }
        }
    }

    #[test]
    fn a_byte_that_the_encoding_lacks_gets_a_warning() {
        for (encoding, said) in [
            (None, "Windows-1252 has no character 0x81"),
            (Some(Encoding::Utf8), "UTF-8 has no character 0x81"),
        ] {
            let problems = &read(b"1. e4 {a\x81b} *", encoding)[0].problems;
            assert!(problems[0].message.starts_with(said), "{problems:?}");
        }
    }
}
