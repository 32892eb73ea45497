//! The move that a wrong one was probably meant to be.

use super::tidy::{Kind, Token};
use crate::rules::{Language, Play, Position, Style, Written};

/// Enough of the game to tell the candidates apart.
const LOOKAHEAD: usize = 200;

/// The index of the `)` that ends the line of the token at `from`, or the number of tokens.
pub(super) fn line_end(tokens: &[Token], from: usize) -> usize {
    let closes = depths(&tokens[from..]).position(|(_, depth)| depth < 0);
    closes.map_or(tokens.len(), |offset| from + offset)
}

fn depths(tokens: &[Token]) -> impl Iterator<Item = (Token, isize)> {
    tokens.iter().scan(0, |depth, &token| {
        *depth += isize::from(token.kind == Kind::Open) - isize::from(token.kind == Kind::Close);
        Some((token, *depth))
    })
}

/// The legal move, in place of the first token, after which most of the line still plays. Among
/// equals, the one spelled most like it.
pub(super) fn best_move(position: &Position, text: &str, line: &[Token], language: Language) -> Option<Play> {
    let letters = language.letters(position.variant());
    let moves = depths(line).filter(|&(token, depth)| depth == 0 && token.is_move());
    let mut spellings = moves.map(|(token, _)| &text[token.span()]);
    let wrong = super::shortened(spellings.next()?, 12);
    let rest: Vec<_> = spellings.take(LOOKAHEAD).map_while(|text| Written::parse(text, letters)).collect();
    let candidates = position.legal_moves().into_iter().map(|m| {
        let mut after = position.after(Play::Move(m));
        let played =
            rest.iter().map_while(|&written| after.resolve(written).ok().map(|play| after.play(play)));
        let spelled = position.spell(Play::Move(m), Style { language, ..Style::default() });
        (Play::Move(m), played.count(), distance(&wrong, &spelled))
    });
    let (play, played, distance) =
        candidates.min_by_key(|&(_, played, distance)| (usize::MAX - played, distance))?;
    (played > 0 || distance <= 2).then_some(play)
}

/// Edits between two spellings; changing the piece counts more than changing the square.
fn distance(wrong: &str, legal: &str) -> usize {
    let bare = |text: &str| text.chars().filter(|c| c.is_alphanumeric() && *c != 'x').collect::<Vec<_>>();
    let (wrong, legal) = (bare(wrong), bare(legal));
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
