//! Bytes to text and back: chardetng guesses the encoding, and encoding_rs does the rest.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{
    rules::Language,
    text::{control_shown_as, shortened},
};

/// So many words of a source are enough to tell its encoding, and so many of one game.
const WORDS_OF_SOURCE: usize = 512;
const WORDS_OF_GAME: usize = 16;
/// So many letters of another alphabet speak for themselves.
const TELLING_LETTERS: usize = 12;

/// `--input-lang` and `--encoding`, and what a source's start has shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ReadOptions {
    /// The piece letters to try first.
    pub(crate) language: Option<Language>,
    /// The encoding that the user has named.
    pub(crate) encoding: Option<&'static Encoding>,
    /// The guess for the source as a whole.
    pub(crate) usual: Option<&'static Encoding>,
    /// The guess for its words in Latin letters, which differs where files of two alphabets were joined.
    pub(crate) usual_for_latin: Option<&'static Encoding>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("'{0}' is no encoding that plyback reads: try utf-8, windows-1250, iso-8859-2 or koi8-r")]
pub(crate) struct UnknownEncoding(String);

/// Takes any name that a web browser takes, and spellings such as `1250`, `win1250` or `utf_8`.
pub(crate) fn encoding_named(name: &str) -> Result<&'static Encoding, UnknownEncoding> {
    let label = name.trim().to_lowercase().replace(['_', ' '], "-");
    let code_page = format!("cp{}", label.trim_start_matches(|c: char| !c.is_ascii_digit()));
    let spellings = [label.replace('-', ""), label.replace("utf", "utf-"), label, code_page];
    let found = spellings.iter().find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    found.ok_or_else(|| UnknownEncoding(shortened(name, 40)))
}

/// The words that are not UTF-8. Moves such as `Кf3` are left out, since they are words of no language.
fn telling_words(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let words = bytes.split_inclusive(u8::is_ascii_whitespace);
    words.filter(|word| str::from_utf8(word).is_err() && !word.iter().any(u8::is_ascii_digit))
}

fn is_latin(word: &&[u8]) -> bool {
    word.iter().filter(|byte| byte.is_ascii_alphabetic()).count() > 1
}

fn guess(words: &[&[u8]], expected: Option<&'static Encoding>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for word in words {
        detector.feed(word, false);
    }
    detector.guess(expected.and_then(country), Utf8Detection::Deny)
}

/// chardetng is told which encoding to expect by way of a country's domain.
fn country(encoding: &'static Encoding) -> Option<&'static [u8]> {
    Some(match encoding.name() {
        "windows-1252" => b"de",
        "windows-1250" | "ISO-8859-2" => b"cz",
        "windows-1251" | "KOI8-U" | "IBM866" | "ISO-8859-5" => b"ru",
        "windows-1253" | "ISO-8859-7" => b"gr",
        "windows-1254" => b"tr",
        "windows-1257" | "ISO-8859-13" | "ISO-8859-4" => b"lt",
        "GBK" => b"cn",
        _ => return None,
    })
}

impl ReadOptions {
    /// The options for a source that begins with these whole lines.
    pub(crate) fn for_source(self, start: &[u8]) -> Self {
        let words = Vec::from_iter(telling_words(start).take(WORDS_OF_SOURCE));
        let latin = Vec::from_iter(words.iter().copied().filter(is_latin));
        let [usual, usual_for_latin] = [words, latin]
            .map(|words| (self.encoding.is_none() && !words.is_empty()).then(|| guess(&words, None)));
        Self { usual, usual_for_latin, ..self }
    }

    /// The encoding of one game. A name or two are little to go by, so the source's usual encoding is
    /// expected. But files get joined, so a game that cannot be in that one has its own.
    pub(crate) fn encoding_of(self, bytes: &[u8]) -> &'static Encoding {
        if let Some(named) = self.encoding {
            return named;
        }
        if str::from_utf8(bytes).is_ok() {
            return UTF_8;
        }
        let words = Vec::from_iter(telling_words(bytes).take(WORDS_OF_GAME));
        let expected = match words.concat().iter().filter(|byte| !byte.is_ascii()).count() {
            _ if words.iter().any(is_latin) => self.usual_for_latin,
            ..TELLING_LETTERS => self.usual,
            _ => None,
        };
        let guessed = country(guess(&words, expected));
        expected.filter(|&usual| country(usual) == guessed).unwrap_or_else(|| guess(&words, None))
    }

    pub(crate) fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        if let (None, Ok(text)) = (self.encoding, str::from_utf8(bytes)) {
            return text.into();
        }
        self.encoding_of(bytes).decode_without_bom_handling(bytes).0
    }
}

/// None if the encoding lacks a character of the text.
pub(crate) fn encode(text: &str, encoding: &'static Encoding) -> Option<Vec<u8>> {
    // encoding_rs reads UTF-16, but does not write it.
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Some(text.encode_utf16().flat_map(bytes).collect());
    }
    if encoding == UTF_8 {
        return Some(text.into());
    }
    // A code page has no pictures of control characters, but it has those that they were read from.
    let text: String = text.chars().map(|c| control_shown_as(c).unwrap_or(c)).collect();
    let (bytes, _, lacks_character) = encoding.encode(&text);
    (!lacks_character).then(|| bytes.into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::{Batches, Reader, Source};

    /// The White player of each game of a file.
    fn names(bytes: &[u8], named: Option<&str>) -> std::io::Result<Vec<String>> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(file.path(), bytes).unwrap();
        let options =
            ReadOptions { encoding: named.map(|name| encoding_named(name).unwrap()), ..Default::default() };
        let opened = Source::File(file.path().into()).open(options).unwrap();
        let mut names = Vec::new();
        for batch in Batches::new(opened.text) {
            let batch = batch?;
            let tags = batch.games().map(|game| Reader::new(opened.options).tags(&batch, game));
            names.extend(tags.map(|tags| tags.get("White").unwrap().to_owned()));
        }
        Ok(names)
    }

    fn file(encoding: &str, players: &str) -> Vec<u8> {
        let games =
            players.split('|').map(|name| format!("[White \"{name}\"]\r\n\r\n1. e4 {{{name}}} *\r\n\r\n"));
        encode(&games.collect::<String>(), encoding_named(encoding).unwrap()).unwrap()
    }

    const FILES: [(&str, &str); 8] = [
        ("1252", "Réti|Weiß|Bæk, Søren|Peña|a ± b|½"),
        ("1250", "Dvořák|Němec|Soćko|Żółć, Łucja|Ftáčnik"),
        ("latin2", "Świercz|Gąsior|Śliwa|Dvořák"),
        ("1251", "Таль, Михаил|Ян|ход|Спасский"),
        ("koi8-r", "Таль, Михаил|Спасский, Борис"),
        ("1253", "Παπαϊωάννου|Νίκος"),
        ("1254", "Yılmaz|Şanal|Erdoğmuş|Atalık"),
        ("utf8", "丁立人|Ljubojević"),
    ];

    #[test]
    fn a_code_page_is_recognised_although_each_game_has_only_one_name() {
        for (encoding, players) in FILES {
            assert_eq!(names(&file(encoding, players), None).unwrap().join("|"), players);
        }
    }

    #[test]
    fn joined_files_keep_each_its_encoding() {
        let russian = ("1251", "Таль, Михаил|Спасский, Борис");
        for (first, second) in [
            (FILES[0], FILES[7]),
            (FILES[7], FILES[1]),
            (("1252", "Réti|Müller|Hübner|Peña|Bæk, Søren|Gómez|Weiß"), russian),
            (russian, ("1250", "Żółć, Łucja|Soćko")),
            (FILES[1], ("1253", "Παπαδόπουλος, Νίκος")),
            (("1253", "Παπαδόπουλος, Νίκος"), ("1251", "Спасский, Борис")),
            (FILES[6], russian),
        ] {
            let joined = [file(first.0, first.1), file(second.0, second.1)].concat();
            assert_eq!(names(&joined, None).unwrap().join("|"), format!("{}|{}", first.1, second.1));
        }
    }

    #[test]
    fn a_named_encoding_is_obeyed() {
        // In Shift_JIS, the second byte of `本` is a `{`.
        for (name, players) in
            [("Windows_1250", "Němec"), ("Shift-JIS", "山本|山本"), ("utf16le", "Таль|Ян"), ("866", "Ян")]
        {
            assert_eq!(names(&file(name, players), Some(name)).unwrap().join("|"), players);
        }
        assert!(encoding_named("klingon").is_err());
    }

    #[test]
    fn utf16_is_known_by_its_mark_and_refused_beside_other_text() {
        let marked = [&b"\xff\xfe"[..], &file("utf-16le", "Таль")].concat();
        assert_eq!(names(&marked.repeat(2), None).unwrap(), ["Таль"; 2]);
        let plain = b"[Event \"A\"]\n[White \"B\"]\n\n1. e4 *\n";
        for bytes in [[plain, &marked[..]].concat(), [&marked[..], plain].concat(), marked[2..].into()] {
            assert!(names(&bytes, None).unwrap_err().to_string().contains("UTF-16"));
        }
    }
}
