//! The things in movetext that start with a digit: move numbers and results.

use shakmaty::Outcome;

use super::{Number, Tidier, WrittenResult};
use crate::pgn::lex;

impl Tidier<'_> {
    /// Takes `12.`, `12...`, `12. ...`, `12…`, `12)` or a bare `12`, and tells whether one was here.
    #[inline]
    pub(super) fn move_number(&mut self) -> bool {
        let bytes = self.text.as_bytes();
        let mut end = self.at;
        let mut value = 0u32;
        while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
            value = value.saturating_mul(10).saturating_add(u32::from(digit - b'0'));
            end += 1;
        }
        // Some programs count from move 0, but other zeros are castling, a null move or a result.
        if value == 0 && (end > self.at + 1 || bytes.get(end) != Some(&b'.')) {
            return false;
        }
        if let [b'.', b'A'..=b'z', ..] | [b'.', b' ', b'A'..=b'z', ..] = bytes[end..] {
            self.at = end + 1;
            self.number = Number { value, is_blacks: false };
            return true;
        }
        let rest = &bytes[self.at..];
        if lex::result_at(rest).is_some() || lex::time_len(rest).is_some() {
            return false;
        }
        let (dots, end) = self.dots_at(end);
        let stands_alone = dots > 0 || lex::blank_len(&bytes[end..]) > 0;
        let is_title =
            dots < 3 && self.moves == 0 && self.banner_len().is_some() && !self.is_null_move_at(end);
        if !stands_alone || is_title {
            return false;
        }
        self.at = end;
        self.number = Number { value, is_blacks: dots > 1 };
        true
    }

    /// How many dots follow a number, and where they end. The bracket of `12)` counts as one.
    fn dots_at(&self, mut end: usize) -> (usize, usize) {
        let bytes = self.text.as_bytes();
        let mut dots = 0;
        if bytes.get(end) == Some(&b')') && self.open.is_empty() {
            dots += 1;
            end += 1;
        }
        loop {
            let next = lex::skip_blanks(bytes, end);
            // An ellipsis is three dots in three bytes.
            let len = match bytes[next..] {
                [b'.', ..] => 1,
                [0xe2, 0x80, 0xa6, ..] => 3,
                _ => return (dots, end),
            };
            dots += len;
            end = next + len;
        }
    }

    fn is_null_move_at(&self, at: usize) -> bool {
        self.text[at..].split_whitespace().next() == Some("---")
    }

    /// Takes the next `len` bytes as the result.
    pub(super) fn result(&mut self, outcome: Outcome, len: usize) {
        let span = self.at..self.at + len;
        self.at = span.end;
        match self.out.result {
            Some(WrittenResult { outcome: first @ Outcome::Known(_), .. }) if first != outcome => {
                self.faults
                    .warn(span, format!("a second result, '{outcome}', was skipped: the first says {first}"));
            }
            _ => self.out.result = Some(WrittenResult { outcome, span }),
        }
    }

    /// The result that a sign such as `+/-` or `0-0` stands for here: it is all the movetext that a
    /// game has, or it ends the game and repeats a tag.
    pub(super) fn forfeit(&self, word: &str) -> Option<Outcome> {
        if self.number.is_written() || !self.open.is_empty() {
            return None;
        }
        let bytes = self.text.as_bytes();
        let rest = &bytes[lex::skip_blanks(bytes, self.at + word.len())..];
        let is_unplayed = self.moves == 0
            && self.starts_as_usual
            && (rest.is_empty() || rest.starts_with(b"{") || lex::result_at(rest).is_some());
        let repeats_tag = || rest.is_empty() && self.text.contains(&format!("\"{word}\""));
        if is_unplayed || repeats_tag() { lex::forfeit(word) } else { None }
    }
}
