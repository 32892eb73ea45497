//! Comments, brackets and the other marks that stand between moves.

use super::{Kind, Number, Tidier};
use crate::{
    pgn::lex::{self, CommentEnd},
    text::shortened,
};

/// A `[` that starts no variation must be closed this soon to be a remark.
const LONGEST_REMARK: usize = 400;

impl Tidier<'_> {
    pub(super) fn punctuation_or_word(&mut self) {
        let bytes = self.text.as_bytes();
        let at = self.at;
        let rest = &bytes[at..];
        match rest[0] {
            b'{' => self.brace_comment(),
            b';' => self.semicolon(),
            b'%' if lex::starts_line(bytes, at) => {
                self.emit_comment(Kind::PercentLine, lex::line_end(bytes, at) - at)
            }
            // The quote marks of mail, in a game whose first line has none.
            b'>' if lex::starts_line(bytes, at) && !rest.starts_with(b">=") => {
                self.at += rest.iter().take_while(|byte| b"> \t".contains(byte)).count();
            }
            b',' => self.at += 1,
            b'|' if !rest.starts_with(b"|^") => self.at += 1,
            b'(' | b'[' | b'0'..=b'9' if let Some(len) = lex::time_len(rest) => {
                self.emit_comment(Kind::Words, len)
            }
            b'[' | b'<' | b'`' if let Some(len) = lex::fence_len(rest) => self.at += len,
            b'(' => self.parenthesis(),
            b'[' => self.square_bracket(),
            b')' | b']' if !self.open.is_empty() => self.close_variation(1),
            stray @ (b')' | b']' | b'}') => {
                self.faults.error(at..at + 1, format!("'{}' closes nothing", char::from(stray)));
                self.at += 1;
            }
            b'$' if rest.get(1).is_some_and(u8::is_ascii_digit) => self.numeric_nag(),
            b'*' if rest.starts_with(b"***") || rest.starts_with(b"* * *") => self.word(),
            _ => match lex::result_at(rest) {
                Some((_, len)) if self.is_in_closed_variation() => self.emit_comment(Kind::Words, len),
                Some((outcome, len)) => self.result(outcome, len),
                None => self.word(),
            },
        }
    }

    fn open_variation(&mut self) {
        self.open.push(self.at);
        self.number = Number::NONE;
        self.emit(Kind::Open, 1, b"(");
    }

    fn close_variation(&mut self, len: usize) {
        self.open.pop();
        self.number = Number::NONE;
        self.emit(Kind::Close, len, b")");
    }

    fn is_in_closed_variation(&self) -> bool {
        !self.open.is_empty() && memchr::memchr2(b')', b']', &self.text.as_bytes()[self.at..]).is_some()
    }

    /// Starts a variation, unless it only holds the game's result: `(1-0)`.
    fn parenthesis(&mut self) {
        let inside = &self.text.as_bytes()[self.at + 1..];
        match lex::result_at(inside) {
            Some((outcome, len)) if self.open.is_empty() && inside[len..].trim_ascii() == b")" => {
                self.result(outcome, 1 + inside.len());
            }
            _ => self.open_variation(),
        }
    }

    /// Books put variations in square brackets, and programs put commands in them.
    fn square_bracket(&mut self) {
        let bytes = self.text.as_bytes();
        let rest = &bytes[self.at..];
        let remark_len =
            rest.iter().take(LONGEST_REMARK).position(|&byte| byte == b']').map(|close| close + 1);
        let is_command = matches!(rest.get(1), Some(b'%' | b'#'));
        let last_closing = *self.last_square_bracket.get_or_init(|| memchr::memrchr(b']', bytes));
        let first = lex::skip_blanks(bytes, self.at + 1);
        let starts_variation = || bytes.get(first) == Some(&b'{') || lex::is_movetext(bytes, first);
        match remark_len {
            Some(len) if is_command => self.emit_comment(Kind::Words, len),
            _ if last_closing > Some(self.at) && starts_variation() => self.open_variation(),
            Some(len) if self.moves > 0 => self.keep_as_comment(len),
            _ => self.word(),
        }
    }

    pub(super) fn keep_as_comment(&mut self, len: usize) {
        let span = self.at..self.at + len;
        let shown = shortened(&self.text[span.clone()], 40);
        self.faults.warn(span, format!("'{shown}' is not movetext, and was kept as a comment"));
        self.emit_comment(Kind::Words, len);
    }

    /// Whether what follows a `;` is another try at the move that the open variation began with.
    fn is_other_try(&self) -> bool {
        let number_at = |at: usize| {
            let text = self.text[at + 1..].trim_start();
            let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
            (!digits.is_empty())
                .then(|| (digits, rest.trim_start().starts_with("..") || rest.starts_with('…')))
        };
        self.open
            .last()
            .and_then(|&bracket| number_at(bracket))
            .is_some_and(|own| number_at(self.at) == Some(own))
            && lex::is_among_moves(self.text.as_bytes(), self.at)
    }

    /// In PGN, `;` makes a comment of the rest of its line. Books also put it between variations, and
    /// some people between moves.
    fn semicolon(&mut self) {
        let bytes = self.text.as_bytes();
        let has_moves = lex::is_movetext(bytes, self.at + 1);
        let is_in_square_brackets = self.open.last().is_some_and(|&bracket| bytes[bracket] != b'(');
        if has_moves && is_in_square_brackets || self.is_other_try() {
            self.close_variation(0);
            return self.open_variation();
        }
        if has_moves {
            self.out.hints.semicolon.get_or_insert(self.at);
        }
        let next = &bytes[lex::skip_blanks(bytes, self.at + 1)..];
        if self.dialect.semicolons_part_moves && (has_moves || lex::result_at(next).is_some()) {
            self.at += 1;
        } else {
            self.emit_comment(Kind::Comment, lex::line_end(bytes, self.at) - self.at);
        }
    }

    fn brace_comment(&mut self) {
        let at = self.at;
        match lex::comment_end(self.text.as_bytes(), at) {
            CommentEnd::Closed(end) => {
                let count = |brace| self.text[at..end].matches(brace).count();
                if count('{') > count('}') {
                    self.faults.warn(
                        at..at + 1,
                        "this comment holds another '{': if it is unclosed, it hides moves",
                    );
                }
                self.emit_comment(Kind::Comment, end - at);
            }
            CommentEnd::Open { end, .. } => {
                self.faults.error(at..at + 1, "unclosed comment: '{' has no '}'");
                self.emit_comment(Kind::Unclosed, end - at);
            }
        }
    }

    fn numeric_nag(&mut self) {
        let text = self.text;
        let len = 1 + text[self.at + 1..].bytes().take_while(u8::is_ascii_digit).count();
        let word = &text[self.at..self.at + len];
        if let Ok(nag) = word[1..].parse() {
            self.emit_nag(nag, len);
        } else {
            let message =
                format!("'{}' is past the last NAG, $255, and was kept as a comment", shortened(word, 20));
            self.faults.warn(self.at..self.at + len, message);
            self.emit_comment(Kind::Words, len);
        }
    }
}
