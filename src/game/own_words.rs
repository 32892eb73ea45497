//! plyback's own sentences among a move's comments.
//!
//! A mark such as `[%why WORDS CHECKSUM …]` finds its sentence by the count of words and their checksum, even
//! where another program has joined the comments. A sentence that the user has changed is no longer found, and so
//! is theirs. A sentence has English piece letters, except in a file whose moves have others. There its mark ends
//! with the language's code.

use std::ops::Range;

use super::{Game, Notes, SnapshotId};
use crate::rules::{Language, Style};

/// Marks what a review says of a move.
pub(crate) const WHY: &str = "why";
/// Marks what a puzzle says of its solution.
pub(crate) const LESSON: &str = "lesson";

/// Where a sentence stands among the comments after a move.
pub(crate) struct SentencePlace {
    pub(crate) comment: usize,
    pub(crate) bytes: Range<usize>,
}

fn checksum(words: &[&str]) -> String {
    format!("{:08x}", crc32fast::hash(words.join(" ").as_bytes()))
}

/// The first two values of a sentence's mark.
pub(crate) fn mark_of(sentence: &str) -> String {
    let words = Vec::from_iter(sentence.split_whitespace());
    format!("{} {}", words.len(), checksum(&words))
}

impl Notes {
    pub(crate) fn place_of_sentence(&self, command: &'static str) -> Option<SentencePlace> {
        let mut values = self.command(command)?.split_whitespace();
        let count: usize = values.next()?.parse().ok().filter(|&count| count > 0)?;
        let wanted = values.next()?;
        for (comment, text) in self.after.iter().enumerate() {
            let words: Vec<&str> = text.split_whitespace().collect();
            if let Some(found) = words.windows(count).find(|window| checksum(window) == wanted) {
                let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
                let last = found[count - 1];
                return Some(SentencePlace { comment, bytes: offset(found[0])..offset(last) + last.len() });
            }
        }
        None
    }

    /// The sentence that a command marks, if it still stands as it was written.
    pub(crate) fn sentence(&self, command: &'static str) -> Option<String> {
        Some(self.words_at(&self.place_of_sentence(command)?))
    }

    fn words_at(&self, place: &SentencePlace) -> String {
        Vec::from_iter(self.after[place.comment][place.bytes.clone()].split_whitespace()).join(" ")
    }

    fn translate_sentence(&mut self, command: &'static str, language: Language) {
        let Some(place) = self.place_of_sentence(command) else { return };
        let mut names = Vec::from_iter(self.command(command).unwrap_or_default().split_whitespace().skip(2));
        let written = names.pop_if(|name| Language::from_code(name).is_some()).and_then(Language::from_code);
        let [written, wanted] =
            [written.unwrap_or_default(), language].map(|language| Style { language, ..Style::default() });
        if written == wanted {
            return;
        }
        let sentence = wanted.applied_to(&written.taken_from(&self.words_at(&place)));
        names.extend((language != Language::English).then(|| language.code()));
        let mark = format!("{} {}", mark_of(&sentence), names.join(" "));
        self.after[place.comment].replace_range(place.bytes, &sentence);
        self.set_command(command, Some(mark.trim_end()));
    }
}

impl Game {
    /// Gives plyback's own sentences a language's piece letters.
    pub(crate) fn translate_own_words(&mut self, language: Language) {
        for command in [WHY, LESSON] {
            let is_marked = |&id: &SnapshotId| self[id].notes().command(command).is_some();
            for id in Vec::from_iter(self.all().filter(is_marked)) {
                self.notes_mut(id).translate_sentence(command, language);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;
    use crate::{
        pgn::{testing::game, to_pgn, write_game},
        rules::Notation,
    };

    const SENTENCE: &str =
        "A king on e1 is safe. But 2. Kd2 Rxb8+ (3. Nbd2 Bb4, 4. bxa8=Q#) meets Qe7 with O-O.";

    fn explained() -> Game {
        game(&format!("1. e4 {{[%{WHY} {} pin]}} {{{SENTENCE} Mine: Re2.}} *", mark_of(SENTENCE)))
    }

    fn written(style: Style) -> String {
        let mut text = String::new();
        write_game(&explained(), style, &mut text);
        text
    }

    #[test]
    fn a_sentence_has_the_letters_of_the_files_moves_and_is_read_back_in_english() {
        for &language in Language::VARIANTS {
            let style = Style { language, ..Style::default() };
            let text = written(style);
            assert!(
                text.replace('\n', " ").contains(&(style.applied_to(SENTENCE) + " Mine: Re2.")),
                "{text}"
            );
            assert_eq!(to_pgn(&game(&text)), to_pgn(&explained()), "{language:?}");
        }
        assert!(written(Style { notation: Notation::Uci, language: Language::German }).contains("Nbd2"));
    }

    #[test]
    fn an_english_sentence_among_spanish_moves_stays_as_it_is() {
        let english = to_pgn(&explained());
        assert_eq!(to_pgn(&game(&format!("[PieceLetters \"es\"]\n{english}"))), english);
    }
}
