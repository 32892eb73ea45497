//! Settles a game's result between its tag, the token after its moves, and the board.

use shakmaty::Outcome;

use super::{
    lex,
    problem::Faults,
    tidy::{Tidied, WrittenResult},
};
use crate::game::{Game, SnapshotId, Tags, UNREAD};

/// `end` is the end of the main line.
pub(super) fn settle(game: &mut Game, end: SnapshotId, text: &str, tidied: &Tidied, faults: &mut Faults) {
    let is_cut_short = game[end].notes().after.iter().any(|note| note.starts_with(UNREAD));
    let mut result = game.result();
    if let Some(WrittenResult { outcome, span }) = &tidied.result
        && &text[span.clone()] != "*"
    {
        let token = &text[span.clone()];
        if game.tags.get("Result") != Some(token)
            && lex::parse_result(token.trim().trim_matches(['(', ')'])).is_none()
        {
            note_irregular(&mut game.tags, token);
        }
        if *outcome != result {
            let tagged = result;
            let board_agrees =
                game[end].position.ending().is_some_and(|ending| Some(ending.outcome) == outcome.known());
            // The tag gives the result, unless it says nothing or the board sides with the token.
            if tagged.is_unknown() || (board_agrees && !is_cut_short) {
                result = *outcome;
                game.tags.set("Result", result.as_str());
            }
            if tagged.is_known() {
                let message = format!(
                    "the game ends in '{token}' but its Result tag says {tagged}; {result} was taken"
                );
                faults.warn(span.clone(), message);
            }
        }
    }
    if let Outcome::Known(claimed) = result
        && !is_cut_short
        && let Some(ending) = game[end].position.forced_ending()
        && ending.outcome != claimed
    {
        let last_token = tidied.tokens.last().map_or(0..0, |token| token.span());
        let span = tidied.result.as_ref().map_or(last_token, |written| written.span.clone());
        faults
            .warn(span, format!("the result is {claimed}, but the board says {} ({ending})", ending.outcome));
    }
}

/// Keeps a result that PGN has no token for, such as `+/-` or `1/2-0`, in the `Termination` tag.
pub(super) fn note_irregular(tags: &mut Tags, sign: &str) {
    let kind = if lex::forfeit(sign).is_some() { "forfeit" } else { "adjudication" };
    let termination = match tags.get("Termination") {
        Some(own) if own.contains(sign) || own.to_lowercase().contains(kind) => return,
        Some(own) => format!("{own} ({sign})"),
        None => format!("{kind} ({sign})"),
    };
    tags.set("Termination", &termination);
}
