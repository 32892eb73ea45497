//! The viewer. Each part here uses only those above it in this list, which `tests/layers.rs` checks.
//!
//! A key only changes state. Files are reached through the workspace, and whatever takes time runs on a
//! worker. `App::update` then works out what the new state needs, so no command has to remember to ask.

// The open files, and threads. Nothing else but the terminal touches the world.
mod workers;
mod workspace;

// Plain data, and the means to draw it.
mod command;

mod keymap;
mod pointer;

mod remark;

mod canvas;

// What outlasts a mode.
mod choices;
mod listing;
mod trained;

mod context;

// What the user can do.
mod dialogs;

mod actions;
mod thinking;

mod board;

mod panels;

mod view;

mod modes;
mod screens;

mod app;

mod terminal;

#[cfg(test)]
mod tests;

pub(crate) use self::{
    actions::{Beginning, NewGame},
    terminal::{Runtime, color_depth, printed_board, run, run_plain},
};

/// The page `docs/keys.md`.
pub(crate) fn key_reference() -> String {
    actions::key_reference(&keymap::Keymap::new(panels::commands()))
}
