//! Rewrites movetext as standard PGN. pgn-reader drops what it does not know without a word, so
//! here every character must belong to a token, and each token keeps its place in the source.

mod words;

use std::ops::Range;

use shakmaty::{Outcome, san::SanPlus};

use super::{
    lex::{self, CommentEnd},
    limits,
    problem::Faults,
    shape, shortened,
};
use crate::rules::{Language, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A move that standard notation says in full.
    Move,
    /// A move that only its source text says in full.
    OddMove,
    /// Stands where a move would, and is none.
    Unreadable,
    BraceComment,
    LineComment,
    /// A `{` that nothing closes, and the rest of the game with it.
    Unclosed,
    /// Words outside any comment, kept as one.
    Words,
    Nag,
    Open,
    Close,
}

/// One thing that pgn-reader will report, in the same order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    start: u32,
    end: u32,
    /// The last move number since the move before; 0 for none.
    pub(super) number: u32,
    pub(super) numbered_for_black: bool,
}

impl Token {
    pub(super) fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(super) fn is_move(self) -> bool {
        matches!(self.kind, Kind::Move | Kind::OddMove | Kind::Unreadable)
    }
}

/// The result of tidying; its buffers serve game after game.
#[derive(Default)]
pub(super) struct Tidied {
    pub(super) standard: Vec<u8>,
    pub(super) tokens: Vec<Token>,
    pub(super) result: Option<(Outcome, Range<usize>)>,
    /// Whether a pawn's move has a letter, which in Dutch would be a knight's.
    pub(super) names_pawns: bool,
}

/// The place and the words of a refusal to read a game past a limit.
pub(super) type Refusal = (Range<usize>, String);

pub(super) struct Tidier<'a> {
    text: &'a str,
    at: usize,
    language: Language,
    variant: Variant,
    out: &'a mut Tidied,
    faults: &'a mut Faults,
    open: Vec<usize>,
    number: (u32, bool),
    moves: usize,
    spaces_knights: std::cell::OnceCell<bool>,
}

impl<'a> Tidier<'a> {
    pub(super) fn run(
        text: &'a str,
        from: usize,
        (language, variant): (Language, Variant),
        out: &'a mut Tidied,
        faults: &'a mut Faults,
    ) -> Result<(), Refusal> {
        out.standard.clear();
        out.tokens.clear();
        (out.result, out.names_pawns) = (None, false);
        let mut tidier = Self {
            text,
            at: from,
            language,
            variant,
            out,
            faults,
            open: Vec::new(),
            number: (0, false),
            moves: 0,
            spaces_knights: Default::default(),
        };
        tidier.tokens()?;
        tidier.finish();
        Ok(())
    }

    fn tokens(&mut self) -> Result<(), Refusal> {
        let bytes = self.text.as_bytes();
        let is_standard = self.language == Language::English && self.variant != Variant::Dobutsu;
        loop {
            if is_standard {
                self.everyday_moves();
            }
            self.at = lex::skip_blanks(bytes, self.at);
            let (start, rest) = (self.at, &bytes[self.at..]);
            match rest.first() {
                None => return Ok(()),
                Some(b'1'..=b'9') if self.move_number() => {}
                Some(b'a'..=b'h' | b'N' | b'B' | b'R' | b'Q' | b'K' | b'O')
                    if is_standard
                        && let Ok((_, len)) = SanPlus::from_ascii_prefix(rest)
                        && matches!(rest.get(len), None | Some(b' ' | b'\r' | b'\n' | b')')) =>
                {
                    self.emit_move(Kind::Move, len, &rest[..len]);
                }
                Some(_) => self.other_token(),
            }
            if self.open.len() > limits::NESTING
                || self.moves > limits::GAME_MOVES
                || self.out.tokens.len() > limits::GAME_TOKENS
            {
                return Err((start..self.at, self.limit_passed()));
            }
        }
    }

    /// Takes a run of numbers and everyday moves, which is nearly all of most files.
    #[inline(never)]
    fn everyday_moves(&mut self) {
        let (bytes, out) = (self.text.as_bytes(), &mut *self.out);
        let (mut at, (mut number, mut numbered_for_black)) = (self.at, self.number);
        let room = limits::GAME_MOVES.saturating_sub(self.moves);
        let (before, digit) = (out.tokens.len(), |byte: u8| u32::from(byte - b'0'));
        while let Some(text) = bytes[at..].first_chunk::<8>().filter(|_| out.tokens.len() - before < room) {
            match *text {
                [b' ' | b'\r' | b'\n', ..] => at += 1,
                [ones @ b'1'..=b'9', b'.', b'A'..=b'z', ..]
                | [ones @ b'1'..=b'9', b'.', b' ', b'A'..=b'z', ..] => {
                    (at, number, numbered_for_black) = (at + 2, digit(ones), false);
                }
                [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'.', b'A'..=b'z', ..]
                | [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'.', b' ', b'A'..=b'z', ..] => {
                    (at, number, numbered_for_black) = (at + 3, digit(tens) * 10 + digit(ones), false);
                }
                _ => {
                    let Some(len) = shape::everyday_move_len(text) else { break };
                    out.tokens.push(Token {
                        kind: Kind::Move,
                        start: at as u32,
                        end: (at + len) as u32,
                        number,
                        numbered_for_black,
                    });
                    // Copying all eight bytes and cutting back is quicker than copying a length.
                    let end = out.standard.len() + len;
                    out.standard.extend_from_slice(text);
                    out.standard[end] = b' ';
                    out.standard.truncate(end + 1);
                    (at, number, numbered_for_black) = (at + len + usize::from(text[len] == b' '), 0, false);
                }
            }
        }
        (self.at, self.number) = (at, (number, numbered_for_black));
        self.moves += out.tokens.len() - before;
    }

    #[cold]
    fn limit_passed(&self) -> String {
        match () {
            _ if self.open.len() > limits::NESTING => {
                format!("'(' nests variations past the limit of {}", limits::NESTING)
            }
            _ if self.moves > limits::GAME_MOVES => {
                format!("the game is past the limit of {} moves", limits::GAME_MOVES)
            }
            _ => format!("the game is past the limit of {} moves, notes and brackets", limits::GAME_TOKENS),
        }
    }

    /// Adds the token that covers the next `len` bytes.
    #[inline]
    fn emit(&mut self, kind: Kind, len: usize, standard: &[u8]) {
        let (start, (number, numbered_for_black)) = (self.at as u32, self.number);
        self.at += len;
        self.out.tokens.push(Token { kind, start, end: self.at as u32, number, numbered_for_black });
        self.out.standard.extend_from_slice(standard);
        self.out.standard.push(b' ');
    }

    #[inline]
    fn emit_move(&mut self, kind: Kind, len: usize, standard: &[u8]) {
        self.emit(kind, len, standard);
        self.number = (0, false);
        self.moves += 1;
    }

    /// Takes `12.`, `12...`, `12. ...`, `12…`, `12)` or a bare `12`.
    #[inline]
    fn move_number(&mut self) -> bool {
        let bytes = self.text.as_bytes();
        let (mut end, mut number) = (self.at, 0u32);
        while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
            number = number.saturating_mul(10).saturating_add(u32::from(digit - b'0'));
            end += 1;
        }
        if let [b'.', b'A'..=b'z', ..] | [b'.', b' ', b'A'..=b'z', ..] = bytes[end..] {
            (self.at, self.number) = (end + 1, (number, false));
            return true;
        }
        if lex::result_at(&bytes[self.at..]).is_some() {
            return false;
        }
        let mut dots = 0;
        loop {
            let next = lex::skip_blanks(bytes, end);
            (end, dots) = match bytes[next..] {
                [b'.', ..] => (next + 1, dots + 1),
                [0xe2, 0x80, 0xa6, ..] => (next + 3, dots + 3),
                [b')', ..] if dots == 0 && next == end && self.open.is_empty() => (next + 1, 1),
                _ => break,
            };
        }
        let stands_alone = dots > 0 || lex::blank_len(&bytes[end..]) > 0;
        let is_title = dots < 3 && self.moves == 0 && self.banner_len().is_some();
        if stands_alone && !is_title {
            (self.at, self.number) = (end, (number, dots > 1));
        }
        stands_alone && !is_title
    }

    fn banner_len(&self) -> Option<usize> {
        let bytes = self.text.as_bytes();
        (lex::starts_line(bytes, self.at) && lex::is_banner(bytes, self.at))
            .then(|| lex::line_end(bytes, self.at) - self.at)
    }

    fn other_token(&mut self) {
        let bytes = self.text.as_bytes();
        let (at, rest) = (self.at, &bytes[self.at..]);
        match rest[0] {
            b'{' => self.brace_comment(),
            b';' => self.line_comment(),
            b'%' if lex::starts_line(bytes, at) => {
                self.at = lex::line_end(bytes, at);
                self.faults.skipped_line(self.text, at..self.at);
            }
            b',' => self.at += 1,
            b'(' if let Some((outcome, len)) = lex::result_at(&rest[1..])
                && self.open.is_empty()
                && rest[1 + len..].trim_ascii() == b")" =>
            {
                self.result(outcome, rest.len());
            }
            b'(' => {
                self.open.push(at);
                self.number = (0, false);
                self.emit(Kind::Open, 1, b"(");
            }
            b')' if self.open.pop().is_some() => {
                self.number = (0, false);
                self.emit(Kind::Close, 1, b")");
            }
            stray @ (b')' | b'}') => {
                self.faults.error(at..at + 1, format!("'{}' closes nothing", char::from(stray)));
                self.at += 1;
            }
            b'[' if matches!(rest.get(1), Some(b'%' | b'#'))
                && let Some(close) = rest.iter().take(400).position(|&byte| byte == b']') =>
            {
                self.emit(Kind::Words, close + 1, b"{}");
            }
            b'$' if rest.get(1).is_some_and(u8::is_ascii_digit) => self.numeric_nag(),
            _ => match lex::result_at(rest)
                .filter(|_| !rest.starts_with(b"***") && !rest.starts_with(b"* * *"))
            {
                Some((_, len)) if !self.open.is_empty() && self.variation_closes() => {
                    self.emit(Kind::Words, len, b"{}")
                }
                Some((outcome, len)) => self.result(outcome, len),
                None => self.word(),
            },
        }
    }

    fn result(&mut self, outcome: Outcome, len: usize) {
        let span = self.at..self.at + len;
        self.at = span.end;
        match self.out.result {
            Some((first @ Outcome::Known(_), _)) if first != outcome => {
                self.faults
                    .warn(span, format!("a second result, '{outcome}', was skipped: the first says {first}"));
            }
            _ => self.out.result = Some((outcome, span)),
        }
    }

    fn line_comment(&mut self) {
        let line = &self.text[self.at..lex::line_end(self.text.as_bytes(), self.at)];
        let ends_game = line.split_whitespace().next_back().and_then(lex::parse_result).is_some();
        if ends_game && lex::is_movetext(line.as_bytes(), 1) {
            self.faults
                .warn(self.at..self.at + 1, "';' makes a comment of the moves and the result after it");
        }
        self.emit(Kind::LineComment, line.len(), b"{}");
    }

    fn variation_closes(&self) -> bool {
        memchr::memchr(b')', &self.text.as_bytes()[self.at..]).is_some()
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
                self.emit(Kind::BraceComment, end - at, b"{}");
            }
            CommentEnd::Open { end, .. } => {
                self.faults.error(at..at + 1, "unclosed comment: '{' has no '}'");
                self.emit(Kind::Unclosed, end - at, b"{}");
            }
        }
    }

    fn numeric_nag(&mut self) {
        let text = self.text;
        let len = 1 + text[self.at + 1..].bytes().take_while(u8::is_ascii_digit).count();
        let word = &text[self.at..self.at + len];
        if let Ok(nag) = word[1..].parse::<u8>() {
            self.emit(Kind::Nag, len, format!("${nag}").as_bytes());
        } else {
            let message =
                format!("'{}' is past the last NAG, $255, and was kept as a comment", shortened(word, 20));
            self.faults.warn(self.at..self.at + len, message);
            self.emit(Kind::Words, len, b"{}");
        }
    }

    fn finish(&mut self) {
        if let Some((_, span)) = &self.out.result
            && self
                .out
                .tokens
                .iter()
                .rev()
                .take_while(|token| token.span().start > span.start)
                .any(|t| t.is_move())
        {
            let message = format!("moves follow the result '{}'", &self.text[span.clone()]);
            self.faults.warn(span.clone(), message);
        }
        if let Some(&first) = self.open.first() {
            self.faults.error(first..first + 1, "unclosed variation: '(' has no ')'");
        }
        self.at = self.out.tokens.last().map_or(self.at, |last| last.span().end);
        for _ in 0..self.open.len() {
            self.emit(Kind::Close, 0, b")");
        }
        // pgn-reader refills its buffer for every token unless it can see 255 bytes ahead.
        self.out.standard.extend_from_slice(&[b'\n'; 256]);
    }
}
