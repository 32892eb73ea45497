//! What commands and dialogs do without needing the state of a mode.

mod begin;
mod dates;
pub(super) mod files;
pub(super) mod games;
pub(super) mod new_game;
pub(super) mod options;
pub(super) mod paste;
mod resume;
pub(super) mod reviewing;
pub(super) mod saving;
pub(super) mod share;
pub(super) mod tags;

pub(crate) use self::{begin::Beginning, new_game::NewGame, reviewing::Reviewing};
