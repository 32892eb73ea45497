//! Finds the language of a game's piece letters, and whether their case counts.

use std::{cmp::Reverse, ops::Range};

use shakmaty::{File, Role};
use strum::VariantArray;

use super::{Attempt, Dialect, Doubt, Guess, Guesser};
use crate::{
    pgn::{problem::Refusal, tidy::Tidied},
    rules::{Language, Play, Spelling, Variant},
};

/// The languages that may be guessed for a game whose letters are all English too. With more of
/// them, more mistyped English games would play.
const GUESSED_FROM_ENGLISH_LETTERS: [Language; 5] =
    [Language::English, Language::Dutch, Language::Spanish, Language::German, Language::Portuguese];

/// An attempt in one language, with the moves that it gave.
struct Trial {
    attempt: Attempt,
    plays: Vec<Option<Play>>,
}

impl Guesser<'_> {
    pub(super) fn is_sure_of_letters(&self, attempt: &Attempt) -> bool {
        let may_be_dutch = attempt.hints.names_pawns && self.named.is_none();
        let may_hide_bishops =
            attempt.hints.has_small_piece_letter && attempt.dialect.spelling != Spelling::AnyCase;
        attempt.is_whole() && !may_be_dutch && !may_hide_bishops
    }

    pub(super) fn guess_letters(&mut self, mut dialect: Dialect) -> Result<Guess, Refusal> {
        let text = self.movetext.text;
        let mut first = self.trial(dialect)?;
        if !self.is_sure_of_letters(&first) && ignores_case(text, self.tidied) {
            dialect.spelling = Spelling::AnyCase;
            first = self.trial(dialect)?;
        }
        if self.is_sure_of_letters(&first) {
            return Ok(Guess { attempt: first, doubts: Vec::new() });
        }
        let used = UsedLetters::of(text, self.tidied, dialect.spelling);
        let mut meanings = vec![used.meaning(dialect.language)];
        let mut trials = vec![self.with_plays(first)];
        for &language in Language::VARIANTS {
            let meaning = used.meaning(language);
            let is_plausible = used.has_foreign_letter() || GUESSED_FROM_ENGLISH_LETTERS.contains(&language);
            if is_plausible && !meanings.contains(&meaning) {
                meanings.push(meaning);
                let attempt = self.trial(Dialect { language, ..dialect })?;
                trials.push(self.with_plays(attempt));
            }
        }
        let best = best_trial(&trials, &used);
        let mut doubts = Vec::new();
        if let Some(why) = reason_for_doubt(best, &trials, &used) {
            let name = best.attempt.dialect.language.name();
            let first_move = &text[used.first.clone()];
            let message = format!(
                "'{first_move}' and the rest were read in {name} letters; {why}. --input-lang chooses"
            );
            doubts.push(Doubt { span: used.first, message });
        }
        Ok(Guess { attempt: best.attempt, doubts })
    }

    fn with_plays(&self, attempt: Attempt) -> Trial {
        Trial { attempt, plays: self.game.all().map(|id| self.game[id].played()).collect() }
    }
}

fn is_english(attempt: &Attempt) -> bool {
    attempt.dialect.language == Language::English
}

/// The trial that reads the game best. Among equals, the earliest wins.
fn best_trial<'a>(trials: &'a [Trial], used: &UsedLetters) -> &'a Trial {
    let rank = |attempt: &Attempt| {
        (!attempt.is_whole(), attempt.unreadable, Reverse(attempt.moves), attempt.hints.names_pawns)
    };
    let mut best = &trials[0];
    for trial in &trials[1..] {
        // Only a whole game is reason enough to take an English letter for another piece.
        let is_eligible = trial.attempt.is_whole() || used.has_foreign_letter() || is_english(&trial.attempt);
        if is_eligible && rank(&trial.attempt) < rank(&best.attempt) {
            best = trial;
        }
    }
    best
}

fn reason_for_doubt(best: &Trial, trials: &[Trial], used: &UsedLetters) -> Option<String> {
    if !best.attempt.is_whole() || is_english(&best.attempt) {
        return None;
    }
    let whole = || trials.iter().filter(|trial| trial.attempt.is_whole());
    if let Some(rival) = whole().find(|trial| trial.plays != best.plays) {
        return Some(format!(
            "{} letters also play, and give another game",
            rival.attempt.dialect.language.name()
        ));
    }
    if !used.has_foreign_letter() && !whole().any(|trial| is_english(&trial.attempt)) {
        return Some("it does not play in English ones".into());
    }
    None
}

fn move_texts<'a>(text: &'a str, tidied: &'a Tidied) -> impl Iterator<Item = &'a str> {
    tidied.tokens.iter().filter(|token| token.is_move()).map(|token| &text[token.span()])
}

/// Whether a game has a piece in small letters, a file in capitals, or no piece letter at all.
fn ignores_case(text: &str, tidied: &Tidied) -> bool {
    let has_capital_file = |word: &str| {
        let before_signs = word.trim_end_matches(|c: char| !c.is_ascii_digit());
        matches!(before_signs.as_bytes(), [.., b'A'..=b'H', b'1'..=b'8'])
    };
    let names_piece =
        |word: &str| word.starts_with(|c: char| (c.is_uppercase() && c != 'O') || ('♔'..='♟').contains(&c));
    tidied.hints.has_small_piece_letter
        || move_texts(text, tidied).any(has_capital_file)
        || !move_texts(text, tidied).any(names_piece)
}

/// The piece letters that a game's moves use.
struct UsedLetters {
    capitals: Vec<char>,
    /// The first move with one.
    first: Range<usize>,
}

impl UsedLetters {
    fn of(text: &str, tidied: &Tidied, spelling: Spelling) -> Self {
        let mut used = Self { capitals: Vec::new(), first: 0..0 };
        for token in tidied.tokens.iter().filter(|token| token.is_move()) {
            for capital in piece_letters(&text[token.span()], spelling) {
                if used.capitals.contains(&capital) || !is_piece_letter(capital) {
                    continue;
                }
                if used.capitals.is_empty() {
                    used.first = token.span();
                }
                used.capitals.push(capital);
            }
        }
        used
    }

    fn meaning(&self, language: Language) -> Vec<Option<Role>> {
        let letters = language.letters(Variant::Standard);
        self.capitals.iter().map(|&capital| letters.role_in_move(capital)).collect()
    }

    fn has_foreign_letter(&self) -> bool {
        self.meaning(Language::English).contains(&None)
    }
}

fn is_piece_letter(capital: char) -> bool {
    Language::VARIANTS
        .iter()
        .any(|language| language.letters(Variant::Standard).role_in_move(capital).is_some())
}

/// The letters of a move that are no files, as capitals.
fn piece_letters(word: &str, spelling: Spelling) -> Vec<char> {
    let mut symbols: Vec<char> = word.chars().take(12).collect();
    if spelling == Spelling::AnyCase {
        symbols = symbols.into_iter().flat_map(char::to_lowercase).collect();
        // No pawn goes from c to f, so the first letter of `cf3` names a piece.
        if let [first, second, ..] = &mut symbols[..]
            && let (Some(from), Some(to)) = (File::from_char(*first), File::from_char(*second))
            && from.distance(to) != 1
        {
            first.make_ascii_uppercase();
        }
    }
    // The Cyrillic letters that look like files are files, unless they stand first.
    let is_file =
        |index: usize, c: char| matches!(c, 'a'..='h' | 'x') || (index > 0 && matches!(c, 'а' | 'с' | 'е'));
    let others =
        symbols.into_iter().enumerate().filter(|&(index, c)| c.is_alphabetic() && !is_file(index, c));
    others.flat_map(|(_, c)| c.to_uppercase()).collect()
}
