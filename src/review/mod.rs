//! Game review: an engine's findings, lichess's verdicts and accuracy, and the annotated game.

mod annotate;
mod formulas;
mod report;
mod run;

pub(crate) use annotate::{annotate, withdraw};
pub(crate) use formulas::{Verdict, is_good_enough, points_lost, win_percent};
pub(crate) use report::{Report, Side};
pub(crate) use run::{Findings, Progress, Reviewer};
