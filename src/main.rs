//! plyback, a chess replay and analysis viewer for the terminal.
#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]

mod cli;
mod document;
mod engine;
mod export;
mod game;
mod jobs;
mod library;
mod order;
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

fn main() -> std::process::ExitCode {
    cli::run()
}
