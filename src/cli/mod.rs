//! The command line: what commands share, and one file for each command.

mod args;
mod context;
mod engine_args;
mod help;
mod input;
mod output;
mod place_args;
mod progress;
mod selection;
mod signals;
mod versions;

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
mod probe;
mod puzzles;
mod repertoire;
mod report;
mod review;
mod show;
mod sissa;
mod train;
mod uci;
mod view;

use std::{io, process::ExitCode};

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches};

use self::{
    commands::Cli,
    context::{AlreadyTold, Context, Status, WrongCall, tell},
};
use crate::store::{Folders, Settings};

/// Runs plyback with the process's arguments.
pub fn run() -> ExitCode {
    let matches = help::grouped_by_job(Cli::command()).get_matches();
    let error = match dispatch(Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())) {
        Ok(status) => return ExitCode::from(status as u8),
        Err(error) => error,
    };
    // The reader of a pipe has had enough, as `head` does.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    if !error.is::<AlreadyTold>() {
        tell(&format!("plyback: {error:#}"));
    }
    ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
}

fn dispatch(cli: Cli) -> Result<Status> {
    let folders = Folders::of_user();
    let (settings, settings_mistakes) = Settings::load(&folders);
    let context = Context {
        folders,
        settings,
        settings_mistakes,
        input_language: cli.input_lang,
        encoding: cli.encoding,
    };
    let Some(command) = cli.command else { return view::open(cli.view, context) };
    if !command.opens_viewer() {
        for mistake in &context.settings_mistakes {
            tell(&format!("plyback: warning: {mistake}"));
        }
    }
    command.run(context)
}
