//! Game review: an engine's findings, lichess's verdicts and accuracy, the reason for each error,
//! and the annotated game.

mod annotate;
mod cache;
mod effort;
#[allow(dead_code)] // WIRE
mod explain;
mod formulas;
mod judge;
mod motif;
mod puzzles;
mod report;
mod run;
mod saved;
mod search;

#[cfg(test)]
mod tests;

pub(crate) use annotate::{annotate, withdraw};
pub(crate) use effort::Effort;
#[allow(unused_imports)] // WIRE
pub(crate) use explain::{
    Attempt, ErrorMotifs, Explanation, Moment, PlayedMove, explain_line, explain_threat,
};
#[allow(unused_imports)] // WIRE
pub(crate) use formulas::{Verdict, is_good_enough, move_accuracy, points_lost, win_percent};
#[allow(unused_imports)] // WIRE
pub(crate) use judge::{Judgement, Origin, judge};
pub(crate) use motif::Motif;
pub(crate) use puzzles::{PuzzleEvent, PuzzleFinder};
pub(crate) use report::{Report, Side};
pub(crate) use run::{Findings, Review, ReviewEvent};
#[allow(unused_imports)] // WIRE
pub(crate) use saved::{line_in_san, saved_explanation, without_explanation};
