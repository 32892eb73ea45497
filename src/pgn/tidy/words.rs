//! The words that are not standard PGN: moves in other spellings, signs, and prose.

use shakmaty::Role;

use super::{Kind, Tidier, signs};
use crate::{
    pgn::lex,
    rules::{Descriptive, Spelling, Written, is_dash},
};

/// No move is longer than this many bytes, with its spaces and signs.
pub(super) const LONGEST_MOVE: usize = 32;
/// Looking further back for a dash's move would make a text of many notes slow to read.
const MOST_NOTES_BEFORE_A_DASH: usize = 16;
/// The NAG that Scid writes as `D`.
const DIAGRAM: u8 = 201;

/// A move that starts at the tidier's place.
pub(super) struct FoundMove {
    pub(super) written: Written,
    pub(super) len: usize,
}

impl<'a> Tidier<'a> {
    /// The text up to the next blank or bracket. A promotion in parentheses is part of it.
    pub(super) fn word_at(&self, at: usize) -> &'a str {
        let rest = &self.text[at..];
        let mut chars = rest.char_indices().skip(1);
        while let Some((offset, c)) = chars.next() {
            if rest[..offset].ends_with(['1', '8', '=']) && is_bracketed_letter(&rest[offset..]) {
                chars.nth(1);
            } else if "(){};$,[]|".contains(c) || lex::blank_len(&rest.as_bytes()[offset..]) > 0 {
                return &rest[..offset];
            }
        }
        rest
    }

    pub(super) fn word(&mut self) {
        let word = self.word_at(self.at);
        if let Some(outcome) = self.forfeit(word) {
            self.result(outcome, word.len());
        } else if self.dialect.spelling == Spelling::Descriptive
            && let Some(len) = self.descriptive_len()
        {
            self.emit_move(Kind::OddMove, len, b"--");
        } else if let Some(found) = self.algebraic_move(word) {
            self.odd_move(&found);
        } else if let Some(sign) = signs::leading_sign(word) {
            self.emit_nag(sign.nag, sign.len);
        } else if word == "D" && !self.number.is_written() {
            self.emit_nag(DIAGRAM, word.len());
        } else if let Some(len) = self.banner_len() {
            self.keep_as_comment(len);
        } else if let Some(nags) = signs::nags(word) {
            self.out.hints.has_loose_dash |= word.chars().all(is_dash);
            for nag in nags {
                self.emit_nag(nag, 0);
            }
            self.at += word.len();
        } else if signs::is_closing_word(word) {
            self.closing_word(word.len());
        } else {
            self.out.hints.has_loose_dash |= word.starts_with(is_dash);
            self.out.hints.has_descriptive_move |= self.descriptive_len().is_some();
            self.emit_move(Kind::Unreadable, word.len(), b"--");
        }
    }

    fn algebraic_move(&mut self, word: &str) -> Option<FoundMove> {
        if word.len() > LONGEST_MOVE {
            return None;
        }
        // Dashes on a line of their own are a rule, unless a move number waits for them.
        if word.chars().all(is_dash) && !self.number.is_written() && self.banner_len().is_some() {
            return None;
        }
        if word.chars().count() == 1 && word.starts_with(is_dash) && self.stands_for_blacks_move(word) {
            return Some(FoundMove { written: Written::Null, len: word.len() });
        }
        if self.dialect.joins_dashes
            && let Some(found) = self.long_move_with_spaces()
        {
            return Some(found);
        }
        self.move_in(word).or_else(|| self.spaced_move(word))
    }

    /// Whether a word is all that stands between White's move and the number of White's next one.
    fn stands_for_blacks_move(&self, word: &str) -> bool {
        let mut earlier = self.out.tokens.iter().rev().take(MOST_NOTES_BEFORE_A_DASH);
        let last = earlier.find(|token| token.is_move() || matches!(token.kind, Kind::Open | Kind::Close));
        let Some(last) = last.filter(|last| last.is_move() && last.number.is_written()) else { return false };
        let next_number = format!("{}.", u64::from(last.number.value) + 1);
        let rest = self.text[self.at + word.len()..].trim_start().strip_prefix(&next_number);
        !last.number.is_blacks
            && !self.number.is_written()
            && rest.is_some_and(|rest| !rest.trim_start().starts_with(['.', '…']))
    }

    /// The length of the move in descriptive notation that starts here.
    fn descriptive_len(&self) -> Option<usize> {
        let (_, len) = Descriptive::parse_prefix(&self.text[self.at..])?;
        let end = self.at + len;
        let rest = &self.text[end..lex::word_end(self.text, end)];
        ends_move(rest.trim_end_matches(',')).then_some(len)
    }

    fn odd_move(&mut self, &FoundMove { written, len }: &FoundMove) {
        let text = &self.text[self.at..self.at + len];
        // Where case says nothing, `N-B3` passes for a knight's move to b3.
        if self.dialect.spelling == Spelling::AnyCase && self.descriptive_len().is_some() {
            self.out.hints.has_descriptive_move = true;
        }
        let mut is_standard_enough = self.dialect.spelling == Spelling::Algebraic && !text.contains(' ');
        if let Written::Move(target) = written {
            let hints = &mut self.out.hints;
            hints.names_pawns |= target.role == Some(Role::Pawn) && text.starts_with(['P', 'p']);
            hints.has_small_piece_letter |=
                text.starts_with("bb") || (target.role.is_some() && text.starts_with(char::is_lowercase));
            // With a letter it may be a pawn's or an animal's, which standard notation cannot say.
            is_standard_enough &= target.role.is_none() && target.to_rank.is_some();
        }
        if is_standard_enough {
            self.emit_move(Kind::Move, len, written.to_san().to_string().as_bytes());
        } else {
            self.emit_move(Kind::OddMove, len, b"--");
        }
    }

    /// The longest start of a word that is a move, with only signs or a result after it.
    pub(super) fn move_in(&self, word: &str) -> Option<FoundMove> {
        (1..=word.len()).rev().filter(|&len| word.is_char_boundary(len)).find_map(|len| {
            let (text, rest) = word.split_at(len);
            let written = self.dialect.spelling.parse(text, self.letters)?;
            // In `Nf3+-` and `--+`, the plus and the dashes belong to an evaluation.
            let cuts_sign = text.ends_with('+') && rest.starts_with(|c| is_dash(c) || c == '=' || c == '/');
            let is_sign =
                written == Written::Null && (word == "—" || word.contains('+') || rest.starts_with('-'));
            (ends_move(rest) && !cuts_sign && !is_sign).then_some(FoundMove { written, len })
        })
    }

    /// Adds a word such as `resigns` to the words just before it, so that they make one comment.
    fn closing_word(&mut self, len: usize) {
        if let Some(last) = self.out.tokens.last_mut()
            && last.kind == Kind::Words
            && self.text[last.span().end..self.at].trim().is_empty()
        {
            self.at += len;
            last.end = self.at as u32;
        } else {
            self.emit_comment(Kind::Words, len);
        }
    }
}

/// Whether the rest of a word may follow a move.
fn ends_move(rest: &str) -> bool {
    signs::nags(rest).is_some() || lex::parse_result(rest).is_some()
}

/// Whether a text starts as `(Q)` or `(♕)` does.
fn is_bracketed_letter(text: &str) -> bool {
    let mut chars = text.chars();
    chars.next() == Some('(')
        && chars.next().is_some_and(|c| c.is_alphabetic() || !c.is_ascii())
        && chars.next() == Some(')')
}
