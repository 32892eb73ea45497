//! Engines: the UCI client, the built-in engine, and the levels at which they play.

mod analysis;
mod builtin;
mod choice;
mod client;
mod level;
mod link;
mod starvation;

#[cfg(all(test, unix))]
mod tests;

pub(crate) use analysis::{Analysis, Limit, Question};
pub(crate) use builtin::serve;
pub(crate) use choice::EngineChoice;
pub(crate) use client::{Engine, EngineError};
pub(crate) use level::Level;
