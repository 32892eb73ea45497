//! Game review: an engine's findings, lichess's verdicts and accuracy, the reason for each error,
//! and the annotated game.

mod annotate;
mod cache;
#[allow(dead_code)] // WIRE
mod effort;
#[allow(dead_code)] // WIRE
mod explain;
mod flat;
mod formulas;
mod judge;
mod motif;
mod report;
#[allow(dead_code)] // WIRE
mod run;
mod saved;
mod search;

#[cfg(test)]
mod tests;

pub(crate) use annotate::{annotate, withdraw};
#[allow(unused_imports)] // WIRE
pub(crate) use effort::Effort;
#[allow(unused_imports)] // WIRE
pub(crate) use explain::{Attempt, Explanation, Moment, PlayedMove, explain_line, explain_threat};
pub(crate) use flat::{Progress, Reviewer};
pub(crate) use formulas::{Verdict, is_good_enough, points_lost, win_percent};
#[allow(unused_imports)] // WIRE
pub(crate) use judge::{Judgement, Origin, judge};
#[allow(unused_imports)] // WIRE
pub(crate) use motif::Motif;
pub(crate) use report::{Report, Side};
#[allow(unused_imports)] // WIRE
pub(crate) use run::{Findings, Review, ReviewEvent};
#[allow(unused_imports)] // WIRE
pub(crate) use saved::{line_in_san, saved_explanation, without_explanation};
