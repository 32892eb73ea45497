//! Verdicts and sentences where the endgame tables know the result.

use super::{Attempt, standing::Standing};
use crate::{
    engine::{TableResult, is_exact},
    text::listed,
};

/// More moves than this are counted, not listed.
const MOST_LISTED: usize = 3;

/// The exact result for the mover, before and after a move.
pub(super) struct ResultChange {
    before: TableResult,
    after: TableResult,
}

impl ResultChange {
    pub(super) fn of(attempt: &Attempt) -> Option<Self> {
        if !is_exact(attempt.before) {
            return None;
        }
        // The tables know nothing of a game that has ended by repetition.
        let after = if attempt.after.best().is_none() {
            attempt.after.score()?
        } else {
            attempt.before.lines.iter().find(|line| line.plays.first() == Some(&attempt.tried.play))?.score
        };
        Some(Self {
            before: TableResult::of_score(attempt.before.score()?, attempt.mover()),
            after: TableResult::of_score(after, attempt.mover()),
        })
    }

    pub(super) fn is_for_the_worse(&self) -> bool {
        self.after.under_fifty_move_rule() < self.before.under_fifty_move_rule()
    }
}

/// Whether a move into the tables only confirms what the engine thought. A table's score is on
/// another scale than an engine's, so the fall between them would mean nothing.
pub(super) fn was_already_decided(attempt: &Attempt) -> bool {
    let (Some(before), Some(after)) = (attempt.before.score(), attempt.after.score()) else { return false };
    is_exact(attempt.after)
        && match TableResult::of_score(after, attempt.mover()) {
            TableResult::Win => true,
            TableResult::Loss => Standing::of(before, attempt.mover()) == Standing::Losing,
            _ => false,
        }
}

/// Such as "This turns a win into a draw; only Kd6 won."
pub(super) fn sentence(attempt: &Attempt) -> Option<String> {
    let Some(change) = ResultChange::of(attempt) else { return entering_the_tables(attempt) };
    if !change.is_for_the_worse() {
        return None;
    }
    let had = change.before.under_fifty_move_rule();
    let mut moves = Vec::new();
    for line in &attempt.before.lines {
        let keeps_it = TableResult::of_score(line.score, attempt.mover()).under_fifty_move_rule() == had;
        if let Some(&play) = line.plays.first().filter(|&&play| keeps_it && play != attempt.tried.play) {
            moves.push(attempt.tried.position.spell(play, attempt.style));
        }
    }
    let did = if had == TableResult::Win { "won" } else { "held the draw" };
    let others = match &moves[..] {
        [first, others @ ..] if moves.len() > MOST_LISTED => {
            format!("{first} and {} other moves", others.len())
        }
        _ => format!("only {}", listed(&moves, "and")),
    };
    Some(format!("This turns {} into {}; {others} {did}.", in_words(change.before), in_words(change.after)))
}

fn entering_the_tables(attempt: &Attempt) -> Option<String> {
    let result = TableResult::of_score(attempt.after.score()?, attempt.mover());
    is_exact(attempt.after)
        .then(|| format!("This goes into an ending that the tables give as {}.", in_words(result)))
}

fn in_words(result: TableResult) -> &'static str {
    match result {
        TableResult::Win => "a win",
        TableResult::CursedWin | TableResult::BlessedLoss => "a draw by the fifty-move rule",
        TableResult::Draw => "a draw",
        TableResult::Loss => "a loss",
    }
}
