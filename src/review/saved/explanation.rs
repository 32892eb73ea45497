//! An explanation in a move's comments. The sentence is ordinary prose, so that any program shows it:
//!
//! ```text
//! {[%why WORDS CHECKSUM MOMENT CAUSE MOTIFS] [%refutation MOVES] [%missed MOVES] [%whymarks MARKS] Sentence.}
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
        puzzles::has_puzzles_lesson,
    },
    rules::{Play, Position, Style},
};

const WHY: &str = "why";
const REFUTATION: &str = "refutation";
const MISSED: &str = "missed";
const MARKS: &str = "whymarks";

fn checksum(words: &[&str]) -> String {
    format!("{:08x}", crc32fast::hash(words.join(" ").as_bytes()))
}

/// The comment that holds an explanation of the move that led to `id`.
pub(in crate::review) fn save_explanation(game: &Game, id: SnapshotId, explanation: &Explanation) -> String {
    let words: Vec<&str> = explanation.sentence.split_whitespace().collect();
    let mut why = vec![words.len().to_string(), checksum(&words)];
    why.extend(explanation.moment.map(|moment| moment.into_str().to_owned()));
    why.extend(explanation.cause.map(|cause| cause.into_str().to_owned()));
    why.extend(explanation.motifs.iter().map(|motif| motif.name().to_owned()));
    let before = &game[game[id].parent().unwrap_or_default()].position;
    let commands = [
        (WHY, why),
        (REFUTATION, line_in_san(&game[id].position, &explanation.refutation)),
        (MISSED, line_in_san(before, &explanation.missed)),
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
    let SentencePlace { comment, bytes } = find_sentence(notes)?;
    let words: Vec<&str> = notes.after[comment][bytes].split_whitespace().collect();
    let names: Vec<&str> = notes.command(WHY)?.split_whitespace().collect();
    Some(Explanation {
        sentence: words.join(" "),
        cause: Cause::VARIANTS.iter().copied().find(|cause| names.contains(&cause.into_str())),
        motifs: names.iter().filter_map(|name| Motif::from_name(name)).collect(),
        refutation: read_line(&game[id].position, notes.command(REFUTATION))?,
        missed: read_line(&game[game[id].parent()?].position, notes.command(MISSED))?,
        marks: notes.command(MARKS).unwrap_or_default().split_whitespace().filter_map(Mark::parse).collect(),
        moment: Moment::VARIANTS.iter().copied().find(|moment| names.contains(&moment.into_str())),
    })
}

/// Where the sentence stands among the comments after a move.
struct SentencePlace {
    comment: usize,
    bytes: Range<usize>,
}

fn find_sentence(notes: &Notes) -> Option<SentencePlace> {
    let mut values = notes.command(WHY)?.split_whitespace();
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
    if let Some(SentencePlace { comment, bytes }) = find_sentence(notes) {
        let text = &notes.after[comment];
        let rest = format!("{} {}", text[..bytes.start].trim_end(), text[bytes.end..].trim_start());
        if rest.trim().is_empty() {
            notes.after.remove(comment);
        } else {
            notes.after[comment] = rest.trim().to_owned();
        }
    }
    for name in [WHY, REFUTATION, MISSED, MARKS] {
        notes.set_command(name, None);
    }
}

/// The comment after a move, with the style's piece letters in what plyback wrote of it.
pub(crate) fn prose_in_style(game: &Game, id: SnapshotId, style: Style) -> String {
    let prose = game[id].notes().prose();
    match saved_explanation(game, id) {
        Some(Explanation { sentence, .. }) => prose.replacen(&sentence, &style.applied_to(&sentence), 1),
        None if has_puzzles_lesson(game, id) => style.applied_to(&prose),
        None => prose,
    }
}

/// A move's notes without the review's sentence, for a view that shows it in a place of its own.
pub(crate) fn without_explanation(notes: &Notes) -> Notes {
    let mut notes = notes.clone();
    remove_explanation(&mut notes);
    notes
}
