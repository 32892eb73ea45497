//! The move that a wrong one was probably meant to be.

use std::cmp::Reverse;

use super::{
    dialect::Dialect,
    tidy::{Token, moves_of_line},
};
use crate::{
    rules::{Play, Position, Spelling, Style, Written},
    text::shortened,
};

/// Enough of the game to tell the candidates apart.
const LOOKAHEAD: usize = 200;
/// The most [`distance`] at which a move is offered for its spelling alone.
const NEAR: usize = 2;

struct Suggestion {
    play: Play,
    /// How many of the later moves play after it.
    played: usize,
    distance: usize,
}

/// The legal move, in place of the line's first, after which most of the line still plays. Among
/// equals, the one spelled most like it.
pub(super) fn best_move(position: &Position, text: &str, line: &[Token], dialect: Dialect) -> Option<Play> {
    if dialect.spelling == Spelling::Descriptive {
        return None;
    }
    let letters = dialect.language.letters(position.variant());
    let mut words = moves_of_line(line).map(|token| &text[token.span()]);
    let wrong = shortened(words.next()?, 12);
    let rest: Vec<_> =
        words.take(LOOKAHEAD).map_while(|word| dialect.spelling.parse(word, letters)).collect();
    let style = Style { language: dialect.language, ..Style::default() };
    let suggestions = position.legal_moves().into_iter().map(Play::Move).map(|play| Suggestion {
        play,
        played: playable(position.after(play), &rest),
        distance: distance(&wrong, &position.spell(play, style)),
    });
    let best = suggestions.min_by_key(|suggestion| (Reverse(suggestion.played), suggestion.distance))?;
    (best.played > 0 || best.distance <= NEAR).then_some(best.play)
}

/// How many of the moves play, one after another.
fn playable(mut position: Position, moves: &[Written]) -> usize {
    for (played, &written) in moves.iter().enumerate() {
        match position.resolve(written) {
            Ok(play) => position.play(play),
            Err(_) => return played,
        }
    }
    moves.len()
}

/// Twice the Levenshtein distance between two spellings, and one more if they name other pieces.
fn distance(wrong: &str, legal: &str) -> usize {
    let bare = |text: &str| text.chars().filter(|c| c.is_alphanumeric() && *c != 'x').collect::<Vec<_>>();
    let wrong = bare(wrong);
    let legal = bare(legal);
    let mut row: Vec<_> = (0..=legal.len()).collect();
    for (i, &a) in wrong.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], i + 1);
        for (j, &b) in legal.iter().enumerate() {
            let best = (diagonal + usize::from(a != b)).min(row[j] + 1).min(row[j + 1] + 1);
            diagonal = std::mem::replace(&mut row[j + 1], best);
        }
    }
    2 * row[legal.len()] + usize::from(wrong.first() != legal.first())
}
