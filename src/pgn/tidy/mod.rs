//! Rewrites movetext as standard PGN. pgn-reader drops what it does not know without a word, so
//! here every character must belong to a token, and each token keeps its place in the source.

mod columns;
mod numbers;
mod punctuation;
mod signs;
mod spaced;
mod token;
mod words;

use std::cell::OnceCell;

use shakmaty::san::SanPlus;
pub(super) use token::{Hints, Kind, Number, Tidied, Token, WrittenResult, line_end, moves_of_line};

use super::{
    dialect::{Dialect, Movetext},
    lex, limits,
    problem::{Faults, Refusal},
};
use crate::rules::{Language, Letters, Spelling, Variant};

pub(super) struct Tidier<'a> {
    text: &'a str,
    at: usize,
    dialect: Dialect,
    letters: Letters,
    starts_as_usual: bool,
    out: &'a mut Tidied,
    faults: &'a mut Faults,
    /// The place of each bracket whose variation is still open.
    open: Vec<usize>,
    /// The move number that waits for its move.
    number: Number,
    moves: usize,
    /// Whether this game writes `N f3`; worked out at the first `N` that stands alone.
    spaces_knights: OnceCell<bool>,
    /// The place of the text's last `]`, looked for when the first `[` comes.
    last_square_bracket: OnceCell<Option<usize>>,
}

impl<'a> Tidier<'a> {
    pub(super) fn run(
        movetext: &Movetext<'a>,
        dialect: Dialect,
        out: &'a mut Tidied,
        faults: &'a mut Faults,
    ) -> Result<(), Refusal> {
        out.clear();
        let variant = movetext.start.variant();
        let mut tidier = Self {
            text: movetext.text,
            at: movetext.from,
            dialect,
            letters: dialect.language.letters(variant),
            starts_as_usual: !movetext.is_set_up,
            out,
            faults,
            open: Vec::new(),
            number: Number::NONE,
            moves: 0,
            spaces_knights: OnceCell::new(),
            last_square_bracket: OnceCell::new(),
        };
        tidier.tokens(variant)?;
        tidier.finish();
        Ok(())
    }

    fn tokens(&mut self, variant: Variant) -> Result<(), Refusal> {
        let bytes = self.text.as_bytes();
        let has_standard_moves = self.dialect.language == Language::English
            && self.dialect.spelling == Spelling::Algebraic
            && !self.dialect.joins_dashes
            && variant != Variant::Dobutsu;
        loop {
            if has_standard_moves {
                self.everyday_moves();
            }
            self.at = lex::skip_blanks(bytes, self.at);
            let start = self.at;
            let rest = &bytes[start..];
            match rest.first() {
                None => return Ok(()),
                Some(b'0'..=b'9') if self.move_number() => {}
                Some(b'a'..=b'h' | b'N' | b'B' | b'R' | b'Q' | b'K' | b'O')
                    if has_standard_moves && let Some(len) = standard_move_len(rest) =>
                {
                    self.emit_move(Kind::Move, len, &rest[..len]);
                }
                Some(_) => self.punctuation_or_word(),
            }
            if let Some(reason) = self.limit_passed() {
                return Err(Refusal { span: start..self.at, reason });
            }
        }
    }

    /// Takes a run of numbers and everyday moves, which is nearly all of most files.
    #[inline(never)]
    fn everyday_moves(&mut self) {
        let bytes = self.text.as_bytes();
        let out = &mut *self.out;
        let mut at = self.at;
        let mut number = self.number;
        let room = limits::GAME_MOVES.saturating_sub(self.moves);
        let before = out.tokens.len();
        let digit = |byte: u8| u32::from(byte - b'0');
        while out.tokens.len() - before < room
            && let Some(text) = bytes[at..].first_chunk::<8>()
        {
            match *text {
                [b' ' | b'\r' | b'\n', ..] => at += 1,
                [ones @ b'1'..=b'9', b'.', b'A'..=b'z', ..]
                | [ones @ b'1'..=b'9', b'.', b' ', b'A'..=b'z', ..] => {
                    number = Number { value: digit(ones), is_blacks: false };
                    at += 2;
                }
                [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'.', b'A'..=b'z', ..]
                | [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'.', b' ', b'A'..=b'z', ..] => {
                    number = Number { value: digit(tens) * 10 + digit(ones), is_blacks: false };
                    at += 3;
                }
                _ => {
                    let Some(len) = lex::everyday_move_len(text) else { break };
                    out.tokens.push(Token {
                        kind: Kind::Move,
                        start: at as u32,
                        end: (at + len) as u32,
                        number,
                    });
                    // Copying all eight bytes and cutting back is quicker than copying a length.
                    let end = out.standard.len() + len;
                    out.standard.extend_from_slice(text);
                    out.standard[end] = b' ';
                    out.standard.truncate(end + 1);
                    number = Number::NONE;
                    at += len + usize::from(text[len] == b' ');
                }
            }
        }
        self.at = at;
        self.number = number;
        self.moves += out.tokens.len() - before;
    }

    #[inline]
    fn limit_passed(&self) -> Option<String> {
        if self.open.len() > limits::NESTING {
            Some(format!("'(' nests variations past the limit of {}", limits::NESTING))
        } else if self.moves > limits::GAME_MOVES {
            Some(format!("the game is past the limit of {} moves", limits::GAME_MOVES))
        } else if self.out.tokens.len() > limits::GAME_TOKENS {
            Some(format!(
                "the game is past the limit of {} moves, comments and brackets",
                limits::GAME_TOKENS
            ))
        } else {
            None
        }
    }

    /// Adds the token that covers the next `len` bytes.
    #[inline]
    fn emit(&mut self, kind: Kind, len: usize, standard: &[u8]) {
        let start = self.at as u32;
        self.at += len;
        self.out.tokens.push(Token { kind, start, end: self.at as u32, number: self.number });
        self.out.standard.extend_from_slice(standard);
        self.out.standard.push(b' ');
    }

    #[inline]
    fn emit_move(&mut self, kind: Kind, len: usize, standard: &[u8]) {
        self.emit(kind, len, standard);
        self.number = Number::NONE;
        self.moves += 1;
    }

    /// pgn-reader sees an empty comment, and the text is later taken from the source.
    fn emit_comment(&mut self, kind: Kind, len: usize) {
        self.emit(kind, len, b"{}");
    }

    fn emit_nag(&mut self, nag: u8, len: usize) {
        self.emit(Kind::Nag, len, format!("${nag}").as_bytes());
    }

    /// The length of the line that starts here, if it is a title or a rule.
    fn banner_len(&self) -> Option<usize> {
        let bytes = self.text.as_bytes();
        if !lex::starts_line(bytes, self.at) || !lex::is_banner(bytes, self.at) {
            return None;
        }
        Some(lex::line_end(bytes, self.at) - self.at)
    }

    fn finish(&mut self) {
        if let Some(&first) = self.open.first() {
            let (opening, closing) =
                if self.text[first..].starts_with('(') { ('(', ')') } else { ('[', ']') };
            self.faults
                .error(first..first + 1, format!("unclosed variation: '{opening}' has no '{closing}'"));
        }
        self.at = self.out.tokens.last().map_or(self.at, |last| last.span().end);
        for _ in 0..self.open.len() {
            self.emit(Kind::Close, 0, b")");
        }
        if self.dialect.has_columns {
            columns::read_downwards(self.text, self.out);
        }
        if let Some(WrittenResult { span, .. }) = &self.out.result {
            let mut later = self.out.tokens.iter().rev().take_while(|token| token.span().start > span.start);
            if later.any(|token| token.is_move()) {
                self.faults
                    .warn(span.clone(), format!("moves follow the result '{}'", &self.text[span.clone()]));
            }
        }
        // pgn-reader refills its buffer for every token unless it can see 255 bytes ahead.
        self.out.standard.extend_from_slice(&[b'\n'; 256]);
    }
}

/// The length of the word that `bytes` starts with, if it is a move in standard notation.
#[inline]
fn standard_move_len(bytes: &[u8]) -> Option<usize> {
    let (_, len) = SanPlus::from_ascii_prefix(bytes).ok()?;
    let ends_word = matches!(bytes.get(len), None | Some(b' ' | b'\r' | b'\n' | b')'));
    // shakmaty takes `bb5` for a pawn's move, but it is a bishop's without its capital.
    (ends_word && !bytes.starts_with(b"bb")).then_some(len)
}
