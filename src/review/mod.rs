//! Game review: an engine's findings, lichess's verdicts and accuracy, the reason for each error,
//! and the annotated game.

mod annotate;
mod cache;
mod effort;
mod explain;
mod formulas;
mod judge;
mod motif;
mod pool;
mod puzzles;
mod report;
mod run;
mod saved;
mod search;
mod story;
mod turning_points;

#[cfg(test)]
mod tests;

pub(crate) use annotate::{annotate, persons_judgement, remove_review, starts_engines_line, withdraw};
pub(crate) use effort::Effort;
pub(crate) use explain::{
    Attempt, ErrorMotifs, Explanation, PlayedMove, Standing, explain_line, explain_threat,
};
pub(crate) use formulas::{Verdict, is_good_enough, move_accuracy, points_lost, win_percent};
pub(crate) use judge::{Judgement, judge};
pub(crate) use motif::{Motif, theme_in_words};
pub(crate) use puzzles::{PuzzleFinder, of_every_mistake};
pub(crate) use report::{Judged, Report, Side};
pub(crate) use run::{Findings, Review, ReviewedGame, Watcher};
pub(crate) use saved::{line_in_san, own_words, prose_in_style, saved_explanation, without_explanation};

pub(crate) use self::{
    story::{Story, first_ply_out_of_book},
    turning_points::turning_points,
};
