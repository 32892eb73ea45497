//! Moves with spaces in them: `♘ f3`, `e4 x d5`, `a8 =R` and `e2 - e4`.

use super::{
    Tidier,
    words::{FoundMove, LONGEST_MOVE},
};
use crate::{pgn::lex, rules::is_dash};

impl Tidier<'_> {
    /// The end of the word that follows `at`.
    fn next_word_end(&self, at: usize) -> usize {
        let start = lex::skip_blanks(self.text.as_bytes(), at);
        start + self.word_at(start).len()
    }

    /// The move that starts at `start`, if it goes on past `beyond` and stops by `end`.
    fn move_across(&self, start: usize, beyond: usize, end: usize) -> Option<FoundMove> {
        if end - start > LONGEST_MOVE {
            return None;
        }
        self.move_in(&self.text[start..end]).filter(|found| start + found.len >= beyond)
    }

    /// The move that a word is only a part of.
    pub(super) fn spaced_move(&mut self, word: &str) -> Option<FoundMove> {
        let word_end = self.at + word.len();
        let mut chars = word.chars();
        let is_piece =
            self.letters.role_in_move(chars.next()?).is_some() && matches!(chars.as_str(), "" | "р");
        if is_piece {
            self.move_after_letter(word)
        } else if word.starts_with('=') && word.len() > 1 {
            self.extend_last_move(word_end, word_end)
        } else if matches!(word, "x" | "X" | ":" | "×") {
            self.extend_last_move(word_end, self.next_word_end(word_end))
        } else {
            None
        }
    }

    fn move_after_letter(&mut self, letter: &str) -> Option<FoundMove> {
        let letter_end = self.at + letter.len();
        let end = self.next_word_end(letter_end);
        let found = self.move_across(self.at, letter_end, end)?;
        // After a move, an `N` is the novelty sign, unless this game writes its knights so.
        if letter == "N"
            && !self.number.is_written()
            && !*self.spaces_knights.get_or_init(|| self.text.contains(". N "))
        {
            let shown = self.text[self.at..end].replace(['\r', '\n'], " ");
            self.faults.warn(self.at..end, format!("'{shown}' was read as a novelty sign and a pawn move"));
            return None;
        }
        Some(found)
    }

    /// Takes back the move before, if it is only the start of a longer one.
    fn extend_last_move(&mut self, beyond: usize, end: usize) -> Option<FoundMove> {
        let last = *self.out.tokens.last()?;
        if !last.is_move() || self.number.is_written() {
            return None;
        }
        let found = self.move_across(last.span().start, beyond, end)?;
        self.out.pop();
        self.at = last.span().start;
        self.number = last.number;
        self.moves -= 1;
        Some(found)
    }

    /// `e2 - e4`, `Ng1 -f3` or `e2- e4`, in a game whose dashes do not stand between two moves.
    pub(super) fn long_move_with_spaces(&self) -> Option<FoundMove> {
        let first = self.word_at(self.at);
        let origin_end = self.at + first.trim_end_matches(is_dash).len();
        let dash = lex::skip_blanks(self.text.as_bytes(), origin_end);
        let after_dash = self.text.len() - self.text[dash..].strip_prefix(is_dash)?.len();
        self.move_across(self.at, after_dash + 1, self.next_word_end(after_dash))
    }
}
