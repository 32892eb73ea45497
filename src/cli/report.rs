//! `report`: how a player scores, and what to work on.

use std::sync::atomic::Ordering;

use anyhow::{Result, bail};
use clap::{ArgMatches, Args, Command, FromArgMatches};
use shakmaty::Color;

use super::{
    Context, Status, WrongCall,
    args::SourcesArg,
    engine_args::{ReviewFlags, table_warning},
    input::{Found, Input},
    output::{Output, Writes},
    progress::progress_bar,
    selection::{FilterArgs, Selection},
    tell,
};
use crate::{
    game::Game,
    library::{Match, Needs},
    report::{LATEST_GAMES, Played, Player, PlayerReport, ReviewProgress, Seated, review_latest},
    review::Review,
    text::counted,
};

#[derive(Args)]
pub(super) struct ReportArgs {
    #[command(flatten)]
    sources: SourcesArg,
    /// Also review the latest games with an engine; those in the cache cost nothing
    #[arg(long)]
    review: bool,
    /// How many games to review
    #[arg(long, value_name = "N", default_value_t = LATEST_GAMES, requires = "review")]
    latest: usize,
    #[command(flatten)]
    review_flags: ReviewFlags,
    /// The most openings for each colour, and the most tactics, to show
    #[arg(long, value_name = "N", default_value_t = 8)]
    top: usize,
    /// Print one JSON object; without this, -o FILE.html writes a page with charts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: PlayerFilters,
}

/// The filters, of which `--player` must be given and says whose report it is.
struct PlayerFilters {
    all: FilterArgs,
    player: String,
}

impl Args for PlayerFilters {
    fn augment_args(command: Command) -> Command {
        let help = "Whose report it is, in any spelling; given again, an opponent";
        FilterArgs::augment_args(command).mut_arg("player", |flag| flag.required(true).help(help))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for PlayerFilters {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let player = matches.get_one::<String>("player").cloned().unwrap_or_default();
        Ok(Self { all: FilterArgs::from_arg_matches(matches)?, player })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// Runs `study` on each of a player's games among those selected, on all cores.
pub(super) fn games_of<T: Send>(
    player: &str,
    input: &Input,
    selection: &Selection,
    study: impl Fn(Match, &Game, Color) -> T + Sync,
) -> Result<Vec<Seated<T>>> {
    let player = Player::new(player).map_err(|error| WrongCall(format!("--{error}")))?;
    let work = |found: Found| {
        let source = found.source;
        let mut studied = Vec::new();
        let problems = found.read(|name, reading| {
            let at = Match { source: source as u32, game: name.number as u32 - 1, ply: None };
            studied.extend(player.study(at, &reading.game, &study));
        })?;
        Ok((source, problems, studied))
    };
    let mut all = Vec::new();
    input.scan(selection, Needs::TEXT, work, |(source, problems, studied)| {
        input.report(source, &problems);
        all.extend(studied);
        Ok(())
    })?;
    let name = player.name();
    let in_doubt = player.keep_meant(&mut all);
    if in_doubt > 0 {
        tell(&format!("plyback: left out {} in which '{name}' fits both players", counted(in_doubt, "game")));
    }
    if all.is_empty() {
        bail!(
            "no game of '{name}' was found; `plyback list` shows the games and how their names are spelled"
        );
    }
    Ok(all)
}

/// A review that is cut short still leaves a report, on the games that it finished.
fn review_games(review: &Review, games: &mut [Played], most: usize) -> Result<Status> {
    let bar = progress_bar(None, "Reviewing {wide_bar} {pos}/{len} games");
    let say = |text: &str| bar.suspend(|| tell(text));
    let mut status = Status::Success;
    let outcome = review_latest(review, games, most, |progress| match progress {
        ReviewProgress::Engine { name } => say(&format!("Reviewing with {name}, {}", review.effort)),
        ReviewProgress::Games { done, total } => {
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
        ReviewProgress::TableProblem(problem) => say(&table_warning(&problem)),
        ReviewProgress::Refused(refusal) => {
            say(&format!("plyback: a game was not reviewed: {refusal}"));
            status = Status::BadInput;
        }
    });
    let goes_on = "the report has the games that were done, and the same command goes on from there";
    match outcome {
        Err(failure) if !games.iter().any(Played::is_reviewed) => Err(failure.into()),
        Err(failure) => {
            say(&format!("plyback: {failure}; {goes_on}"));
            Ok(Status::BadInput)
        }
        Ok(()) if review.stop.load(Ordering::Relaxed) => {
            say(&format!("Stopped; {goes_on}"));
            Ok(Status::Interrupted)
        }
        Ok(()) => Ok(status),
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Text,
    Json,
    Page,
}

impl ReportArgs {
    fn format(&self) -> Result<Format, WrongCall> {
        let extension = self.output.file.as_ref().and_then(|path| path.extension()).unwrap_or_default();
        match extension.to_string_lossy().to_lowercase().as_str() {
            "html" | "htm" if self.json => Err(WrongCall("--json cannot go into a page".into())),
            "html" | "htm" => Ok(Format::Page),
            "pgn" => Err(WrongCall("a report holds no games; name a .html, .json or .txt file".into())),
            "json" => Ok(Format::Json),
            _ if self.json => Ok(Format::Json),
            _ => Ok(Format::Text),
        }
    }
}

pub(super) fn run(args: &ReportArgs, context: &Context) -> Result<Status> {
    let format = args.format()?;
    let selection = args.filters.all.selection()?;
    let input = Input::of(&args.sources, context)?;
    let writes = if format == Format::Page { Writes::Document } else { Writes::Text };
    args.output.write_from(&input, writes, |out| {
        let found = games_of(&args.filters.player, &input, &selection, Played::of)?;
        let mut games: Vec<_> = found.into_iter().map(|seated| seated.value).collect();
        if args.review {
            let setup = args.review_flags.setup(context)?;
            input.note(review_games(&setup.review(), &mut games, args.latest)?);
        }
        let report = PlayerReport::new(&games);
        let names = (0..input.sources().len()).filter_map(|source| input.source_name(source));
        let sources: Vec<_> = names.map(|name| name.to_string()).collect();
        let text = match format {
            Format::Text => report.to_text(&sources, args.top),
            Format::Json => format!("{}\n", report.to_json(&sources)),
            Format::Page => report.to_html(&sources, args.top),
        };
        Ok(out.write_all(text.as_bytes())?)
    })
}
