//! Moves whose text may mean more than one thing, such as `bxc3` where capitals say nothing.

use super::{Descriptive, Language, MoveError, Play, Position, Written, color_name, letters::Letters};
use crate::text::capitalised;

/// How a text writes its moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Spelling {
    /// Capitals for pieces and small letters for files.
    #[default]
    Algebraic,
    /// Algebraic, with no meaning in the case of a letter: `nf3`, `NF3`.
    AnyCase,
    /// `N-KB3`, with algebraic moves among them.
    Descriptive,
}

/// A legal move that a text may mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Candidate {
    pub(crate) play: Play,
    /// False if the text fits it only when the writer was careless.
    pub(crate) is_likely: bool,
}

/// What a text may say if the case of its letters does not count. The text as it stands is first.
fn in_any_case(text: &str, letters: Letters) -> Vec<Written> {
    let small = text.to_lowercase();
    // `b2c3` names two squares, and never a bishop on the second rank.
    let starts_with_square = small.chars().nth(1).is_some_and(|second| second.is_ascii_digit());
    let as_piece = if starts_with_square { &small } else { &capitalised(&small) };
    let mut found = Vec::new();
    for form in [text, &small, as_piece] {
        if let Some(written) = Written::parse(form, letters)
            && !found.contains(&written)
        {
            found.push(written);
        }
    }
    if found.len() > 1 {
        found.retain(|written| !written.is_unnatural_for_pawn());
    }
    found
}

/// Whether a move's letters are of both cases, so that its writer chose them.
fn has_both_cases(text: &str) -> bool {
    text.contains(char::is_uppercase) && text.contains(|c: char| c.is_lowercase() && c != 'x')
}

impl Spelling {
    /// What a word says as an algebraic move; the likeliest, if it may say several things.
    pub(crate) fn parse(self, text: &str, letters: Letters) -> Option<Written> {
        match self {
            Self::AnyCase => in_any_case(text, letters).first().copied(),
            Self::Algebraic | Self::Descriptive => Written::parse(text, letters),
        }
    }
}

impl Position {
    /// The legal moves that a text may mean: at least one, or the reason why there is none.
    pub(crate) fn candidates(
        &self,
        text: &str,
        spelling: Spelling,
        letters: Letters,
    ) -> Result<Vec<Candidate>, MoveError> {
        if spelling == Spelling::Descriptive
            && let Some((descriptive, len)) = Descriptive::parse_prefix(text)
            && len == text.len()
        {
            let found = descriptive.candidates(self);
            if found.is_empty() {
                return Err(MoveError::Illegal(format!("{} has no such move", color_name(self.turn()))));
            }
            return Ok(found);
        }
        let readings = match spelling {
            Spelling::AnyCase => in_any_case(text, letters),
            Spelling::Algebraic | Spelling::Descriptive => {
                Written::parse(text, letters).into_iter().collect()
            }
        };
        let chosen = if has_both_cases(text) { Written::parse(text, letters) } else { None };
        let mut found = Vec::new();
        let mut first_error = None;
        for written in readings {
            match self.resolve(written) {
                Ok(play) => {
                    found.push(Candidate { play, is_likely: chosen.is_none_or(|own| own == written) })
                }
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        if found.is_empty() {
            return Err(first_error.unwrap_or(MoveError::Unreadable));
        }
        Ok(found)
    }

    /// Reads a line that plyback stored. None if a move is not legal, as after a change to the game.
    pub(crate) fn parse_line<'a>(&self, words: impl Iterator<Item = &'a str>) -> Option<Vec<Play>> {
        let mut position = self.clone();
        let mut plays = Vec::new();
        for word in words {
            let play = position.parse_move(word, Language::English).ok()?;
            position.play(play);
            plays.push(play);
        }
        Some(plays)
    }

    /// Reads a typed move in the user's letters, or else in English. Capitals may be left out, as in
    /// `nf3`, `bb5` and `o-o`; where a pawn and a bishop can both play `bxc3`, it is the pawn.
    pub(crate) fn parse_move(&self, text: &str, language: Language) -> Result<Play, MoveError> {
        let text = text.trim().trim_end_matches(['!', '?']);
        let alphabets = [language, Language::English].map(|language| language.letters(self.variant()));
        let as_typed = alphabets.iter().find_map(|&letters| Written::parse(text, letters));
        if let Some(written) = as_typed
            && has_both_cases(text)
        {
            return self.resolve(written);
        }
        let mut readings = alphabets.iter().map(|&letters| in_any_case(text, letters));
        let mut first_error = None;
        for written in readings.find(|found| !found.is_empty()).unwrap_or_default() {
            match self.resolve(written) {
                Err(illegal @ MoveError::Illegal(_)) => first_error = first_error.or(Some(illegal)),
                settled => return settled,
            }
        }
        Err(first_error.unwrap_or(MoveError::Unreadable))
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::{Language, parse_fen};

    #[test]
    fn typed_moves_need_no_capitals() {
        let position = parse_fen("4k3/8/8/8/1P6/2n5/1P1B4/4KBNR w K - 0 1", None).unwrap();
        for (text, language, answer) in [
            ("nf3", Language::English, "Nf3"),
            ("NF3", Language::English, "Nf3"),
            ("bb5", Language::English, "Bb5+"),
            ("b5", Language::English, "b5"),
            ("B5", Language::English, "b5"),
            ("be2", Language::English, "Be2"),
            ("bxc3", Language::English, "bxc3"),
            ("Bxc3", Language::English, "Bxc3"),
            ("bf5", Language::English, "illegal: no white bishop can reach f5"),
            ("Bb3", Language::English, "illegal: no white bishop can reach b3"),
            ("b2e3", Language::English, "illegal: the pawn on b2 cannot reach e3"),
            ("cf3", Language::Spanish, "Nf3"),
            ("кf3", Language::Russian, "Nf3"),
            ("Крf2", Language::Russian, "Kf2"),
            ("Nf3", Language::Russian, "Nf3"),
        ] {
            let read = position.parse_move(text, language);
            assert_eq!(
                read.map_or_else(|error| error.to_string(), |play| position.san(play)),
                answer,
                "{text}"
            );
        }
    }
}
