//! An explanation in a move's comments. The sentence is ordinary prose, so that any program shows it:
//!
//! ```text
//! {[%why WORDS CHECKSUM MOMENT CAUSE MOTIFS] [%refutation MOVES] [%missed MOVES] [%cure MOVES]
//! [%whymarks MARKS] Sentence.}
//! ```

use strum::VariantArray;

use crate::{
    game::{Game, LESSON, Mark, Notes, SentencePlace, SnapshotId, WHY, mark_of},
    review::{
        explain::{Cause, Explanation, Moment},
        motif::Motif,
    },
    rules::{Play, Position, Style},
};

const REFUTATION: &str = "refutation";
const MISSED: &str = "missed";
const CURE: &str = "cure";
const MARKS: &str = "whymarks";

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
    let sentence = notes.sentence(WHY)?;
    let names: Vec<&str> = notes.command(WHY)?.split_whitespace().collect();
    let before = &game[game[id].parent()?].position;
    Some(Explanation {
        sentence,
        cause: Cause::VARIANTS.iter().copied().find(|cause| names.contains(&cause.into_str())),
        motifs: names.iter().filter_map(|name| Motif::from_name(name)).collect(),
        refutation: read_line(&game[id].position, notes.command(REFUTATION))?,
        missed: read_line(before, notes.command(MISSED))?,
        cure: read_line(before, notes.command(CURE))?,
        marks: notes.command(MARKS).unwrap_or_default().split_whitespace().filter_map(Mark::parse).collect(),
        moment: Moment::VARIANTS.iter().copied().find(|moment| names.contains(&moment.into_str())),
    })
}

pub(in crate::review) fn remove_explanation(notes: &mut Notes) {
    if let Some(SentencePlace { comment, bytes }) = notes.place_of_sentence(WHY) {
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
    notes.sentence(WHY).or_else(|| notes.sentence(LESSON))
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
    use crate::{
        pgn::{testing::game, to_pgn},
        rules::Language,
    };

    #[test]
    fn only_plybacks_own_words_get_the_users_letters_also_after_saving() {
        let lesson = save_lesson(&"In the game, White played 1. Nh3. This misses 1. Nf3. ".repeat(3));
        let saved = game(&to_pgn(&game(&format!("1. Nf3 {{{lesson}Mine: Re2.}} *"))));
        let style = Style { language: Language::French, ..Style::default() };
        let prose = prose_in_style(saved[saved.end()].notes(), style);
        assert!(prose.ends_with("1. Ch3. This misses 1. Cf3. Mine: Re2.") && !prose.contains('N'), "{prose}");
    }
}
