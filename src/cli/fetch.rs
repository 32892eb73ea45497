//! `fetch`: adds games from lichess or chess.com to a file.

use std::{
    cell::Cell,
    io::{self, Write},
    num::NonZeroUsize,
    path::PathBuf,
    sync::atomic::AtomicBool,
    time::Duration,
};

use anyhow::{Result, bail};
use indicatif::ProgressBar;

use super::{Context, Status, WrongCall, progress::progress_bar, signals::stop_on_signals, tell};
use crate::{
    game::Date,
    jobs::fetch::{Choice, Target},
    library::{append_chosen_games, check_not_imported},
    sites::{FetchError, Progress, Request, Site, Sites, Watch},
    text::counted,
};

const BAR_STEPS: u64 = 1000;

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
    Date::parse(text)
        .filter(|_| text.find(['.', '-', '/']) == Some(4))
        .and_then(Date::start_in_seconds)
        .ok_or("expected a day such as 2026-01-31")
}

struct Display {
    bar: ProgressBar,
    site: Site,
    is_paused: Cell<bool>,
}

impl Display {
    fn new(site: Site) -> Self {
        let bar = progress_bar(Some(BAR_STEPS), "{spinner} {wide_bar} {msg}");
        bar.enable_steady_tick(Duration::from_millis(200));
        Self { bar, site, is_paused: Cell::new(false) }
    }

    fn show(&self, progress: Progress) {
        let was_paused = self.is_paused.replace(progress.pause.is_some());
        if let Some(left) = progress.pause.filter(|_| !was_paused) {
            let pause = counted(left.as_secs_f64().ceil() as usize, "second");
            self.bar.suspend(|| tell(&format!("{} asks for a pause: waiting {pause}", self.site)));
        }
        self.bar.set_position((progress.fraction.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
        self.bar.set_message(format!("{} from {}", counted(progress.games, "game"), self.site));
    }
}

pub(super) fn run(args: &FetchArgs, context: &Context) -> Result<Status> {
    let sites = Sites::from_environment();
    let wanted = sites.parse(&args.what).map_err(WrongCall)?;
    let display = Display::new(wanted.site());
    let request = Request { wanted, since: args.since, most: args.max.map(usize::from) };
    let stop = stop_on_signals()?;
    let watch = Watch { stop: &stop, progress: &|progress| display.show(progress) };
    let failure = if args.file.as_os_str() == "-" {
        let fetched = sites.fetch(&request, watch);
        display.bar.finish_and_clear();
        io::stdout().write_all(fetched.games.join("\n").as_bytes())?;
        fetched.failure
    } else {
        let path = &args.file;
        check_not_imported(path).map_err(|refusal| WrongCall(format!("{}: {refusal}", path.display())))?;
        let append = &|games: Choice| append_chosen_games(&context.opener(), games, path).map(drop);
        let target = Target { path, options: context.read_options(), append, folders: &context.folders };
        let added = sites.fetch_into(&request, target, watch);
        display.bar.finish_and_clear();
        let summary = added.summary(&args.file.to_string_lossy());
        match added.failure {
            None => tell(&summary),
            Some(_) if added.games > 0 => tell(&format!("{summary} Fetch again for the rest.")),
            Some(_) => {}
        }
        added.failure
    };
    match failure {
        None => Ok(Status::Success),
        Some(FetchError::Interrupted) => Ok(Status::Interrupted),
        Some(failure) => bail!(failure),
    }
}

/// Fetches for the viewer. Returns a name for the games, and the PGN of each.
pub(super) fn into_memory(what: &str) -> Result<(String, Vec<String>)> {
    let sites = Sites::from_environment();
    let wanted = sites.parse(what).map_err(WrongCall)?;
    let name = wanted.name().to_owned();
    let display = Display::new(wanted.site());
    // Nothing is being written, so Ctrl-C may simply end the program.
    let watch = Watch { stop: &AtomicBool::new(false), progress: &|progress| display.show(progress) };
    let fetched = sites.fetch(&Request { wanted, since: None, most: None }, watch);
    display.bar.finish_and_clear();
    match fetched.failure {
        Some(failure) => bail!(failure),
        None => Ok((name, fetched.games)),
    }
}
