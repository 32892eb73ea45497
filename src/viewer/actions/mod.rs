//! What commands and dialogs do without needing the state of a mode.

mod begin;
mod catching_up;
pub(crate) mod collecting;
mod commands;
mod comparing;
mod copies;

mod departure;
mod fetching;
pub(crate) mod files;
pub(crate) mod finding;
pub(crate) mod following;
pub(crate) mod games;
pub(crate) mod guide;
pub(crate) mod handouts;
mod help;
pub(crate) mod marks;
pub(crate) mod new_game;
pub(crate) mod options;
pub(crate) mod paste;
mod people;
pub(crate) mod players;
mod preparing;
mod puzzles;
mod repertoire;
mod report;
mod resume;
pub(crate) mod reviewing;
mod saving;
pub(crate) mod share;
mod spellings;
mod standings;
pub(crate) mod tabs;
pub(crate) mod tags;
pub(crate) mod training;
mod whom;
mod whose_games;
mod writing;

pub(crate) use self::{
    begin::Beginning, commands::run, games::Direction, help::key_reference, new_game::NewGame,
};
