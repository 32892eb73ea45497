//! A game as a tree of snapshots, the current line through it, and edits with their undo.

mod allowance;
mod clocks;
mod commands;
mod date;
mod diff;
mod edit;
mod evals;
mod exercise;
mod landmarks;
mod line;
mod marks;
mod merge;
mod merge_notes;
mod notes;
mod own_words;
mod score;
mod signs;
mod speed;
mod tags;
mod termination;
mod time_control;
mod tree;
pub(crate) mod typed_date;

#[cfg(test)]
mod tests;

pub(crate) use allowance::Clock;
pub(crate) use commands::{PERCENT_LINE, UNREAD};
pub(crate) use date::{Date, seconds_of_day};
pub(crate) use diff::{Branch, Change, CommentPlace, Difference, differences};
pub(crate) use edit::{BranchAs, Edit, History};
pub(crate) use evals::{EvalUnit, RESCORE};
pub(crate) use exercise::is_task;
pub(crate) use landmarks::Landmark;
pub(crate) use line::{Line, Place, PlaceError};
pub(crate) use marks::{Brush, Mark};
pub(crate) use merge::{DroppedTag, Lacking};
pub(crate) use notes::{NAGS, Notes, nag_symbol};
pub(crate) use own_words::{LESSON, SentencePlace, WHY, mark_of};
pub(crate) use score::Score;
pub(crate) use signs::{with_old_signs_read, with_signs_read};
pub(crate) use speed::{SPEEDS, UNKNOWN_SPEED, Venue, speed_in_name};
pub(crate) use tags::{ROSTER, Tags};
pub(crate) use tree::{Game, SnapshotId, Step};
