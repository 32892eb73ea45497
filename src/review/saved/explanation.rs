//! An explanation in a move's comments. The sentence is ordinary prose, so that any program shows it:
//!
//! ```text
//! {[%why WORDS CHECKSUM MOMENT CAUSE MOTIFS LANGUAGE] [%refutation MOVES] [%missed MOVES]
//! [%cure MOVES] [%whymarks MARKS] Sentence.}
//! ```
//!
//! Its count of words and its checksum find the sentence again, even where another program has
//! joined the comments. A sentence that the user has changed is no longer found, and so is theirs.

use std::ops::Range;

use strum::VariantArray;

use crate::{
    game::{Game, Mark, Notes, SnapshotId},
    review::{
        explain::{Cause, Explanation, Moment},
        motif::Motif,
    },
    rules::{Language, Play, Position, Style},
};

const WHY: &str = "why";
const LESSON: &str = "lesson";
const REFUTATION: &str = "refutation";
const MISSED: &str = "missed";
const CURE: &str = "cure";
const MARKS: &str = "whymarks";

fn checksum(words: &[&str]) -> String {
    format!("{:08x}", crc32fast::hash(words.join(" ").as_bytes()))
}

/// The count of words and the checksum by which a sentence is found again.
fn mark_of(sentence: &str) -> String {
    let words = Vec::from_iter(sentence.split_whitespace());
    format!("{} {}", words.len(), checksum(&words))
}

/// The comment that holds an explanation of the move that led to `id`.
pub(in crate::review) fn save_explanation(game: &Game, id: SnapshotId, explanation: &Explanation) -> String {
    let mut why = vec![mark_of(&explanation.sentence)];
    why.extend(explanation.moment.map(|moment| moment.into_str().to_owned()));
    why.extend(explanation.cause.map(|cause| cause.into_str().to_owned()));
    why.extend(explanation.motifs.iter().map(|motif| motif.name().to_owned()));
    let before = &game[game[id].parent().unwrap_or_default()].position;
    let commands = [
        (WHY, why),
        (REFUTATION, line_in_san(&game[id].position, &explanation.refutation)),
        (MISSED, line_in_san(before, &explanation.missed)),
        (CURE, line_in_san(before, &explanation.cure)),
        (MARKS, explanation.marks.iter().copied().map(Mark::spelled).collect()),
    ];
    let mut comment = String::new();
    for (name, values) in commands {
        if !values.is_empty() {
            comment += &format!("[%{name} {}] ", values.join(" "));
        }
    }
    comment + &explanation.sentence
}

/// Each move of a line in standard notation, without numbers.
pub(crate) fn line_in_san(start: &Position, plays: &[Play]) -> Vec<String> {
    let mut position = start.clone();
    let mut moves = Vec::new();
    for &play in plays {
        moves.push(position.san(play));
        position.play(play);
    }
    moves
}

/// None if a move is not legal, as after a change to the game.
fn read_line(start: &Position, text: Option<&str>) -> Option<Vec<Play>> {
    start.parse_line(text.unwrap_or_default().split_whitespace())
}

/// What a review has said of the move that led to `id`, if that still stands as it was written.
pub(crate) fn saved_explanation(game: &Game, id: SnapshotId) -> Option<Explanation> {
    let notes = game[id].notes();
    let SentencePlace { comment, bytes } = find_sentence(notes, WHY)?;
    let words: Vec<&str> = notes.after[comment][bytes].split_whitespace().collect();
    let names: Vec<&str> = notes.command(WHY)?.split_whitespace().collect();
    let before = &game[game[id].parent()?].position;
    Some(Explanation {
        sentence: style_of(notes, WHY).taken_from(&words.join(" ")),
        cause: Cause::VARIANTS.iter().copied().find(|cause| names.contains(&cause.into_str())),
        motifs: names.iter().filter_map(|name| Motif::from_name(name)).collect(),
        refutation: read_line(&game[id].position, notes.command(REFUTATION))?,
        missed: read_line(before, notes.command(MISSED))?,
        cure: read_line(before, notes.command(CURE))?,
        marks: notes.command(MARKS).unwrap_or_default().split_whitespace().filter_map(Mark::parse).collect(),
        moment: Moment::VARIANTS.iter().copied().find(|moment| names.contains(&moment.into_str())),
    })
}

/// The style of a marked sentence. Its mark ends with a language's code where that is not English.
fn style_of(notes: &Notes, command: &'static str) -> Style {
    let code = notes.command(command).and_then(|values| values.split_whitespace().last());
    Style { language: code.and_then(Language::from_code).unwrap_or_default(), ..Style::default() }
}

/// Gives plyback's own sentences a language's piece letters, for a file whose moves have them.
pub(crate) fn translate_own_words(game: &mut Game, language: Language) {
    let style = Style { language, ..Style::default() };
    let is_marked =
        |id: &SnapshotId| [WHY, LESSON].iter().any(|name| game[*id].notes().command(name).is_some());
    for id in Vec::from_iter(game.all().filter(is_marked)) {
        let notes = game.notes_mut(id);
        for command in [WHY, LESSON] {
            let written = style_of(notes, command);
            let Some(SentencePlace { comment, bytes }) =
                find_sentence(notes, command).filter(|_| written != style)
            else {
                continue;
            };
            let old = Vec::from_iter(notes.after[comment][bytes.clone()].split_whitespace()).join(" ");
            let sentence = style.applied_to(&written.taken_from(&old));
            notes.after[comment].replace_range(bytes, &sentence);
            let names = notes.command(command).unwrap_or_default().split_whitespace().skip(2);
            let names = names.filter(|name| Language::from_code(name).is_none());
            let code = (language != Language::English).then(|| language.code());
            let mark = [mark_of(&sentence)].into_iter().chain(names.chain(code).map(str::to_owned));
            notes.set_command(command, Some(&Vec::from_iter(mark).join(" ")));
        }
    }
}

/// Where the sentence stands among the comments after a move.
struct SentencePlace {
    comment: usize,
    bytes: Range<usize>,
}

fn find_sentence(notes: &Notes, command: &'static str) -> Option<SentencePlace> {
    let mut values = notes.command(command)?.split_whitespace();
    let count: usize = values.next()?.parse().ok().filter(|&count| count > 0)?;
    let wanted = values.next()?;
    for (comment, text) in notes.after.iter().enumerate() {
        let words: Vec<&str> = text.split_whitespace().collect();
        if let Some(found) = words.windows(count).find(|window| checksum(window) == wanted) {
            let offset = |word: &str| word.as_ptr().addr() - text.as_ptr().addr();
            let last = found[count - 1];
            return Some(SentencePlace { comment, bytes: offset(found[0])..offset(last) + last.len() });
        }
    }
    None
}

pub(in crate::review) fn remove_explanation(notes: &mut Notes) {
    if let Some(SentencePlace { comment, bytes }) = find_sentence(notes, WHY) {
        let text = &notes.after[comment];
        let rest = format!("{} {}", text[..bytes.start].trim_end(), text[bytes.end..].trim_start());
        if rest.trim().is_empty() {
            notes.after.remove(comment);
        } else {
            notes.after[comment] = rest.trim().to_owned();
        }
    }
    for name in [WHY, REFUTATION, MISSED, CURE, MARKS] {
        notes.set_command(name, None);
    }
}

/// A comment of plyback's that is no review's sentence, marked so that it can be found again.
pub(in crate::review) fn save_lesson(lesson: &str) -> String {
    format!("[%{LESSON} {}] {lesson}", mark_of(lesson))
}

/// What plyback wrote of the comment after a move, if that still stands as it was written.
pub(crate) fn own_words(notes: &Notes) -> Option<String> {
    // Words that have a language's letters already are shown as they are.
    let in_english = [WHY, LESSON].into_iter().filter(|command| style_of(notes, command) == Style::default());
    let SentencePlace { comment, bytes } =
        in_english.filter_map(|command| find_sentence(notes, command)).next()?;
    Some(Vec::from_iter(notes.after[comment][bytes].split_whitespace()).join(" "))
}

/// The comment after a move, with the style's piece letters in plyback's own words.
pub(crate) fn prose_in_style(notes: &Notes, style: Style) -> String {
    style.applied_to_part(&notes.prose(), &own_words(notes).unwrap_or_default())
}

/// A move's notes without the review's sentence, for a view that shows it in a place of its own.
pub(crate) fn without_explanation(notes: &Notes) -> Notes {
    let mut notes = notes.clone();
    remove_explanation(&mut notes);
    notes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pgn::{testing::game, to_pgn};

    #[test]
    fn a_sentence_in_any_languages_letters_is_still_the_reviews_and_translates_back() {
        let sentence =
            "A king on e1 is safe. But 2. Kd2 Rxb8+ (3. Nbd2 Bb4, 4. bxa8=Q#) meets Qe7 with 5... O-O.";
        let mut english = game("1. e4 *");
        let (id, explanation) =
            (english.end(), Explanation { sentence: sentence.into(), ..Explanation::default() });
        let comment = save_explanation(&english, id, &explanation);
        english.notes_mut(id).after.push(format!("{comment} Mine: Re2."));
        for &language in Language::VARIANTS {
            let mut translated = english.clone();
            translate_own_words(&mut translated, language);
            let style = Style { language, ..Style::default() };
            assert_eq!(
                prose_in_style(translated[id].notes(), style),
                style.applied_to(sentence) + " Mine: Re2."
            );
            let mut reopened = game(&to_pgn(&translated));
            assert_eq!(saved_explanation(&reopened, id).as_ref(), Some(&explanation), "{language:?}");
            translate_own_words(&mut reopened, Language::English);
            assert_eq!(to_pgn(&reopened), to_pgn(&english), "{language:?}");
        }
    }

    #[test]
    fn only_plybacks_own_words_get_the_users_letters_also_after_saving() {
        let lesson = save_lesson(&"In the game, White played 1. Nh3. This misses 1. Nf3. ".repeat(3));
        let saved = game(&to_pgn(&game(&format!("1. Nf3 {{{lesson}Mine: Re2.}} *"))));
        let style = Style { language: Language::French, ..Style::default() };
        let prose = prose_in_style(saved[saved.end()].notes(), style);
        assert!(prose.ends_with("1. Ch3. This misses 1. Cf3. Mine: Re2.") && !prose.contains('N'), "{prose}");
    }
}
