//! `fetch`: adds games from lichess or chess.com to a file.

use std::{
    io::{self, Write},
    num::NonZeroUsize,
    path::PathBuf,
};

use anyhow::{Result, bail};

use super::{Context, WrongCall, signals::stop_on_signals};
use crate::{
    game::Date,
    jobs::fetch::{self, GameFile},
    library::check_not_imported,
    sites::{FetchError, Request, Sites},
};

#[derive(clap::Args)]
pub(super) struct FetchArgs {
    /// lichess:NAME, chesscom:NAME, or the address of a lichess game, study or broadcast round
    what: String,
    /// Add the games that FILE lacks, and leave what it holds as it is; - prints them all
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    file: PathBuf,
    /// Only games from this day on, such as 2026-01-31
    #[arg(long, value_name = "DATE", value_parser = parse_day)]
    since: Option<i64>,
    /// Only a player's newest N games, or the first N of a study or round
    #[arg(long, value_name = "N")]
    max: Option<NonZeroUsize>,
}

fn parse_day(text: &str) -> Result<i64, &'static str> {
    let starts_with_year = text.find(['.', '-', '/']) == Some(4);
    let date = if starts_with_year { Date::parse(text) } else { None };
    date.and_then(Date::start_in_seconds).ok_or("expected a day such as 2026-01-31")
}

pub(super) fn request(what: &str) -> Result<Request, WrongCall> {
    Sites::from_environment().request(what).map_err(|error| WrongCall(error.to_string()))
}

pub(super) fn run(args: &FetchArgs, context: &Context) -> Result<()> {
    let request = Request { since: args.since, most: args.max.map(usize::from), ..request(&args.what)? };
    let task = &context.task;
    stop_on_signals(task)?;
    let failure = if args.file.as_os_str() == "-" {
        let fetched = Sites::from_environment().fetch(&request, task);
        context.bar.clear();
        io::stdout().write_all(fetched.games.join("\n").as_bytes())?;
        fetched.failure
    } else {
        let path = &args.file;
        check_not_imported(path).map_err(|refusal| WrongCall(format!("{}: {refusal}", path.display())))?;
        let added =
            fetch::run(GameFile { path, opener: &context.opener, folders: &context.folders }, &request, task);
        added.summary(path, &args.what).inspect(|summary| task.inform(summary));
        added.failure
    };
    match failure {
        None | Some(FetchError::Interrupted) => Ok(()),
        Some(failure) => bail!(failure),
    }
}
