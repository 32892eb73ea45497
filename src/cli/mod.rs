//! The command line: arguments, and one file for each command.

mod args;
mod branch;
mod check;
mod explore;
mod export;
mod input;
mod list;
mod manual;
mod output;
mod review;
mod show;
mod sissa;
mod view;

use std::{io, process::ExitCode};

use anyhow::Result;
use clap::Parser;

use self::args::{Cli, Command};
use crate::{
    pgn::printable,
    rules::Language,
    store::{Folders, Settings},
};

/// How a command ended, when it did not fail outright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Success = 0,
    /// The input had an error; what could be read was still written.
    BadInput = 1,
    Interrupted = 130,
}

/// A wrong call that the argument parser could not see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct WrongCall(String);

/// What every command may need.
struct Context {
    folders: Folders,
    settings: Settings,
    settings_mistakes: Vec<String>,
    input_language: Option<Language>,
}

/// Standard error may be closed too, which is no reason to panic.
fn tell(text: &str) {
    let _ = io::Write::write_all(&mut io::stderr(), format!("{}\n", printable(text)).as_bytes());
}

/// Runs plyback with the process's arguments.
pub fn run() -> ExitCode {
    let cli = Cli::parse();
    let folders = Folders::of_user();
    let (settings, settings_mistakes) = Settings::load(&folders);
    match dispatch(cli, Context { folders, settings, settings_mistakes, input_language: None }) {
        Ok(status) => ExitCode::from(status as u8),
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            tell(&format!("plyback: {error:#}"));
            ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
        }
    }
}

fn dispatch(cli: Cli, context: Context) -> Result<Status> {
    let context = Context { input_language: cli.input_lang, ..context };
    let Some(command) = cli.command else { return view::open(cli.view, context) };
    if !matches!(command, Command::Play(_)) {
        context.settings_mistakes.iter().for_each(|mistake| tell(&format!("plyback: warning: {mistake}")));
    }
    match command {
        Command::Play(args) => view::play(args, context),
        Command::Show(args) => show::game(&args, &context),
        Command::Branch(args) => branch::run(&args, &context),
        Command::Export(args) => export::run(&args, &context),
        Command::Check(args) => check::run(&args, &context),
        Command::List(args) => list::run(&args, &context),
        Command::Explore(args) => explore::run(&args, &context),
        Command::Review(args) => review::run(&args, &context),
        Command::Fen(args) => show::position(&args, &context),
        Command::Sissa(output) => output.print(&sissa::table()),
        Command::Samples => manual::samples(),
        Command::Keys => manual::keys(),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man_page(),
        Command::Uci => {
            let lines = io::BufRead::split(io::stdin().lock(), b'\n').map_while(Result::ok);
            let commands = lines.map(|line| String::from_utf8_lossy(&line).into_owned());
            crate::engine::serve(commands, &|line| {
                _ = io::Write::write_all(&mut io::stdout(), (line + "\n").as_bytes())
            });
            Ok(Status::Success)
        }
    }
}
