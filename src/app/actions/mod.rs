//! What commands and dialogs do without needing the state of a mode.

mod begin;
pub(super) mod collecting;
pub(super) mod comparing;
pub(super) mod copies;
mod dates;
pub(super) mod fetching;
pub(super) mod files;
pub(super) mod finding;
pub(super) mod games;
pub(super) mod handouts;
pub(super) mod jobs;
pub(super) mod marks;
pub(super) mod new_game;
pub(super) mod options;
pub(super) mod paste;
pub(super) mod puzzles;
pub(super) mod repertoire;
pub(super) mod report;
mod resume;
pub(super) mod reviewing;
mod roster;
pub(super) mod saving;
pub(super) mod share;
pub(super) mod spellings;
pub(super) mod tags;
pub(super) mod training;

pub(crate) use self::{begin::Beginning, new_game::NewGame, reviewing::Reviewing};
