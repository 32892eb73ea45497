//! The command line: what commands share, and one file for each command.

mod args;
mod context;
mod engine_args;
mod help;
mod output;
mod selection;
mod signals;

mod branch;
mod check;
mod commands;
mod diff;
mod explain;
mod explore;
mod export;
mod fetch;
mod list;
mod manual;
mod merge;
mod people;
mod probe;
mod puzzles;
mod repertoire;
mod report;
mod review;
mod show;
mod sissa;
mod table;
mod train;
mod uci;
mod view;

use std::{io, process::ExitCode};

use clap::{CommandFactory, FromArgMatches};

use self::{
    commands::Cli,
    context::{Context, WrongCall, tell},
};
use crate::{jobs::JobError, library::ScanError, pgn::ReadOptions};

/// Runs plyback with the process's arguments.
pub(crate) fn run() -> ExitCode {
    let matches = help::grouped_by_job(Cli::command()).get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let options = ReadOptions { language: cli.input_lang, encoding: cli.encoding, ..ReadOptions::default() };
    let context = Context::new(options);
    let outcome = match cli.command {
        Some(command) => command.run(&context),
        None => view::open(&cli.view, &context),
    };
    context.bar.clear();
    ExitCode::from(match outcome {
        Err(error) => status_of_failure(&error),
        Ok(()) if context.task.is_stopped() => INTERRUPTED,
        Ok(()) => u8::from(context.task.has_errors()),
    })
}

const INTERRUPTED: u8 = 130;

/// Says why a command failed, unless that has been said.
fn status_of_failure(error: &anyhow::Error) -> u8 {
    let (scan, write) = match error.downcast_ref() {
        Some(JobError::Scan(scan)) => (Some(scan), None),
        Some(JobError::Io(write)) => (None, Some(write)),
        _ => (error.downcast_ref(), error.downcast_ref::<io::Error>()),
    };
    match (scan, write) {
        (Some(ScanError::Stopped(_)), _) => INTERRUPTED,
        (Some(ScanError::NothingRead), _) => 1,
        // The reader of a pipe has had enough, as `head` does.
        (_, Some(write)) if write.kind() == io::ErrorKind::BrokenPipe => 0,
        _ => {
            tell(&format!("plyback: {error:#}"));
            if error.is::<WrongCall>() { 2 } else { 1 }
        }
    }
}
