//! plyback, a chess replay and analysis viewer for the terminal.
//!
//! The product is the binary. This library offers only [`run`], which `main` calls.
#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod cli;
mod document;
mod engine;
mod export;
mod game;
mod jobs;
mod library;
mod pgn;
mod picture;
mod review;
mod rules;
mod sites;
mod store;
mod task;
mod text;
mod training;
mod viewer;

pub use cli::run;
