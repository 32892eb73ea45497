//! plyback, a chess replay and analysis viewer for the terminal.
//!
//! The product is the binary. This library offers only [`run`], which `main` calls.
#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod app;
mod cli;
mod engine;
mod export;
mod game;
mod jobs;
mod library;
mod pgn;
mod picture;
mod report;
mod review;
mod rules;
mod sites;
mod store;
mod terminal;
mod text;
mod training;
mod ui;
mod workspace;

pub use cli::run;
