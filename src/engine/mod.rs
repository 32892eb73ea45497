//! Engines: the UCI client, the built-in engine, and the levels at which they play.

mod analyst;
mod builtin;
mod choice;
mod client;
mod collector;
mod error;
mod info;
mod level;
mod link;
mod question;
mod stopwatch;
#[cfg(unix)]
mod suspend;
mod tablebase;
mod watchdog;

#[cfg(test)]
mod tests;

pub(crate) use builtin::serve;
pub(crate) use choice::EngineChoice;
pub(crate) use client::Engine;
pub(crate) use error::EngineError;
pub(crate) use level::Level;
pub(crate) use question::{Analysis, Variation, WhatIf};
pub(crate) use question::{Limit, Question};
#[cfg(unix)]
pub(crate) use suspend::suspend;
pub(crate) use tablebase::{EXACT_DEPTH, Probe, TableError, TableResult, Tablebase, is_exact};

pub(crate) use analyst::{Analyst, AnalystNews, AnalystRequest};
