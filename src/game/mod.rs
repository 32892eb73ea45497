//! A game as a tree of snapshots, the current line through it, and edits with their undo.

mod clocks;
mod commands;
mod edit;
mod evals;
mod landmarks;
mod line;
mod marks;
mod notes;
mod score;
mod tags;
mod tree;

pub(crate) use commands::{PERCENT_LINE, UNREAD};
pub(crate) use edit::{BranchAs, Edit, History};
pub(crate) use evals::EvalUnit;
pub(crate) use landmarks::Landmark;
pub(crate) use line::{Line, Place};
pub(crate) use marks::{Brush, Mark};
pub(crate) use notes::{NAGS, Notes, nag_symbol};
pub(crate) use score::Score;
pub(crate) use tags::{ROSTER, Tags};
pub(crate) use tree::{Game, SnapshotId, Step};

#[allow(unused_imports)] // WIRE
pub(crate) use crate::text::folded;
