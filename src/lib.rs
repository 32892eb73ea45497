//! plyback, a chess replay and analysis viewer for the terminal.
#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used, clippy::panic))]
#![allow(dead_code, unused_imports)]

mod engine;
mod export;
mod game;
mod library;
mod pgn;
mod picture;
mod review;
mod rules;
mod store;
