//! The words that are not standard PGN: moves in other spellings, signs, and prose.

use shakmaty::{Outcome, Role};

use super::{Kind, Tidier};
use crate::{
    pgn::{lex, shortened, symbols},
    rules::{Written, is_dash},
};

impl<'a> Tidier<'a> {
    /// The text up to the next blank or bracket. A promotion in parentheses is part of it.
    fn word_at(&self, at: usize) -> &'a str {
        let rest = &self.text[at..];
        let mut chars = rest.char_indices().skip(1);
        while let Some((offset, c)) = chars.next() {
            if c == '(' && rest[..offset].ends_with(['1', '8', '=']) {
                let mut inside = rest[offset + 1..].chars();
                if inside.next().is_some_and(|c| c.is_alphabetic() || !c.is_ascii())
                    && inside.next() == Some(')')
                {
                    chars.nth(1);
                    continue;
                }
            }
            if "(){};$,[".contains(c) || lex::blank_len(&rest.as_bytes()[offset..]) > 0 {
                return &rest[..offset];
            }
        }
        rest
    }

    pub(super) fn word(&mut self) {
        let word = self.word_at(self.at);
        let span = self.at..self.at + word.len();
        let short = Some(word).filter(|word| word.len() <= 32);
        if self.is_double_forfeit(word) {
            self.out.result = Some((Outcome::Unknown, span.clone()));
            self.at = span.end;
        } else if let Some((written, len)) =
            short.and_then(|word| self.move_in(word).or_else(|| self.spaced_move(word)))
        {
            self.odd_move(written, len);
        } else if let Some((nag, len)) = symbols::leading_sign(word) {
            self.emit(Kind::Nag, len, format!("${nag}").as_bytes());
        } else if let Some(len) = self.banner_len() {
            let message = format!(
                "'{}' is not movetext, and was kept as a comment",
                shortened(&self.text[self.at..], 40)
            );
            self.faults.warn(self.at..self.at + len, message);
            self.emit(Kind::Words, len, b"{}");
        } else if let Some(nags) = short.and_then(symbols::nags) {
            for nag in nags {
                self.emit(Kind::Nag, 0, format!("${nag}").as_bytes());
            }
            self.at = span.end;
        } else if symbols::is_closing_word(word) {
            self.closing_word(word.len());
        } else {
            self.emit_move(Kind::Unreadable, word.len(), b"--");
        }
    }

    /// `0-0` alone is the result of a game that neither side came to.
    fn is_double_forfeit(&self, word: &str) -> bool {
        let is_last = || lex::skip_blanks(self.text.as_bytes(), self.at + word.len()) == self.text.len();
        word == "0-0" && self.number.0 == 0 && is_last() && (self.moves == 0 || self.text.contains("\"0-0\""))
    }

    fn odd_move(&mut self, written: Written, len: usize) {
        let target = if let Written::Move(target) = written { Some(target) } else { None };
        self.out.names_pawns |= target.is_some_and(|target| target.role == Some(Role::Pawn))
            && self.text[self.at..].starts_with('P');
        // With a letter it may be a pawn's or an animal's, which standard notation cannot say.
        match target.is_some_and(|target| target.to_rank.is_none() || target.role.is_some())
            || self.text[self.at..][..len].contains(' ')
        {
            true => self.emit_move(Kind::OddMove, len, b"--"),
            false => self.emit_move(Kind::Move, len, written.to_san().to_string().as_bytes()),
        }
    }

    /// A move with spaces in it: `♘ f3`, `e4 x d5`, `a8 =R`. It may take back the token before.
    fn spaced_move(&mut self, word: &str) -> Option<(Written, usize)> {
        let is_letter = word.chars().count() == 1
            && self.language.letters(self.variant).role(word.chars().next()?).is_some();
        let is_promotion = word.starts_with('=') && word.len() > 1;
        if !(is_letter || is_promotion || matches!(word, "x" | ":" | "×")) {
            return None;
        }
        let next = lex::skip_blanks(self.text.as_bytes(), self.at + word.len());
        let end = if is_promotion { self.at + word.len() } else { next + self.word_at(next).len() };
        let previous = self.out.tokens.last().copied().filter(|token| token.is_move() && self.number.0 == 0);
        let start = if is_letter { self.at } else { previous?.span().start };
        let (written, len) = self.move_in(Some(&self.text[start..end]).filter(|text| text.len() <= 32)?)?;
        if start + len < self.at + word.len() {
            return None;
        }
        // After a move, an `N` is the novelty sign, unless this game writes its knights so.
        if word == "N"
            && self.number.0 == 0
            && !*self.spaces_knights.get_or_init(|| self.text.contains(". N "))
        {
            self.faults.warn(
                self.at..end,
                format!(
                    "'{}' was read as a novelty sign and a pawn move",
                    self.text[self.at..end].replace(['\r', '\n'], " ")
                ),
            );
            return None;
        }
        if let Some(previous) = previous.filter(|_| !is_letter) {
            let standard = &mut self.out.standard;
            standard.truncate(
                standard.trim_ascii_end().iter().rposition(|&byte| byte == b' ').map_or(0, |space| space + 1),
            );
            self.out.tokens.pop();
            (self.at, self.number, self.moves) =
                (start, (previous.number, previous.numbered_for_black), self.moves - 1);
        }
        Some((written, len))
    }

    /// The longest start of a word that is a move, with only signs or a result after it.
    fn move_in(&self, word: &str) -> Option<(Written, usize)> {
        let letters = self.language.letters(self.variant);
        (1..=word.len()).rev().filter(|&len| word.is_char_boundary(len)).find_map(|len| {
            let (text, rest) = word.split_at(len);
            let written = Written::parse(text, letters)?;
            // In `Nf3+-` and `--+`, the plus and the dashes belong to an evaluation.
            let cuts_sign = text.ends_with('+') && rest.starts_with(|c| is_dash(c) || c == '=' || c == '/');
            let is_sign =
                written == Written::Null && (word == "—" || word.contains('+') || rest.starts_with('-'));
            let ends_well = symbols::nags(rest).is_some() || lex::parse_result(rest).is_some();
            (ends_well && !cuts_sign && !is_sign).then_some((written, len))
        })
    }

    fn closing_word(&mut self, len: usize) {
        match self.out.tokens.last_mut() {
            Some(last)
                if last.kind == Kind::Words && self.text[last.end as usize..self.at].trim().is_empty() =>
            {
                self.at += len;
                last.end = self.at as u32;
            }
            _ => self.emit(Kind::Words, len, b"{}"),
        }
    }
}
