//! Opening the viewer: on a source, on a position, or on a new game.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result, bail};
use shakmaty::ByColor;

use super::{
    Context, WrongCall,
    args::{self, PlaceArgs},
    engine_args::EngineArgs,
    fetch, tell,
};
use crate::{
    engine::Level,
    game::{Clock, Place},
    jobs::spar::Openings,
    library::{Library, find_sources},
    pgn::SourceError,
    rules::{Language, Notation, Position, Variant, parse_fen, parse_position},
    sites::{Sites, is_address},
    store::Seats,
    viewer::{self, Beginning, NewGame},
};

#[derive(clap::Args)]
pub(super) struct ViewerOptions {
    /// The piece letters to show and to type
    #[arg(long, value_parser = args::language())]
    lang: Option<Language>,
    /// How moves are shown
    #[arg(long, value_parser = args::notation())]
    notation: Option<Notation>,
    #[command(flatten)]
    engine: EngineArgs,
    /// Work line by line, in words, for screen readers
    #[arg(long)]
    plain: bool,
}

#[derive(clap::Args)]
pub(super) struct ViewArgs {
    /// PGN or ChessBase files, folders, - for standard input, a sample such as opera, a FEN, or a lichess address
    #[arg(value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// Open this game, from 1
    #[arg(long, value_name = "N", requires = "sources")]
    game: Option<usize>,
    #[command(flatten)]
    place: PlaceArgs,
    #[command(flatten)]
    options: ViewerOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum PlayedBy {
    Human,
    Engine,
}

#[derive(clap::Args)]
pub(super) struct PlayArgs {
    /// Who plays White
    #[arg(long, value_enum, default_value = "human")]
    white: PlayedBy,
    /// Who plays Black
    #[arg(long, value_enum, default_value = "human")]
    black: PlayedBy,
    /// White's name in the saved game
    #[arg(long, value_name = "NAME")]
    white_name: Option<String>,
    /// Black's name in the saved game
    #[arg(long, value_name = "NAME")]
    black_name: Option<String>,
    /// The position to start from
    #[arg(long)]
    fen: Option<String>,
    /// chess960, crazyhouse, three-check, atomic, antichess, horde, koth, racingkings or dobutsu
    #[arg(long, value_name = "NAME")]
    variant: Option<Variant>,
    /// Minutes for each side, and seconds added for each move: 5+3
    #[arg(long, value_name = "M+S")]
    clock: Option<Clock>,
    /// The engine's side plays this player's openings; unless you say otherwise, it has Black
    #[arg(long, value_name = "NAME")]
    like: Option<String>,
    /// The games for --like [default: the setting reference]; alone, the openings of all of them
    #[arg(long, value_name = "SOURCE")]
    games: Vec<PathBuf>,
    /// The engine's strength, from 1 (first steps) to 10 (full) [default: 3, or the nearest to the player's]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(Level::MOST)))]
    level: Option<u8>,
    #[command(flatten)]
    options: ViewerOptions,
}

impl ViewerOptions {
    /// A script that feeds the viewer must find it the same every time, and can answer no question.
    fn has_person(&self) -> bool {
        if self.plain { io::stdin().is_terminal() } else { io::stdout().is_terminal() }
    }

    pub(super) fn run(&self, context: &Context, beginning: Beginning) -> Result<()> {
        let mut settings = self.engine.applied_to(&context.settings)?;
        settings.style.language = self.lang.unwrap_or(settings.style.language);
        settings.style.notation = self.notation.unwrap_or(settings.style.notation);
        let mistakes = context.settings_mistakes.clone();
        let mut runtime =
            viewer::Runtime::new(context.folders.clone(), context.opener.clone(), settings, mistakes);
        if self.plain {
            runtime.speak_commands();
        }
        runtime.begin(beginning)?;
        if !self.plain && !io::stdout().is_terminal() {
            bail!(
                "the viewer needs a terminal; `plyback show` and `plyback export` print, and --plain works line by line"
            );
        }
        let exit = if self.plain { viewer::run_plain(runtime) } else { viewer::run(runtime) }?;
        exit.message.inspect(|message| tell(message));
        if exit.was_interrupted {
            context.task.stop();
        }
        Ok(())
    }
}

fn looks_like_position(text: &str) -> bool {
    let placement = text.split([' ', '_']).next().unwrap_or_default();
    let is_placement =
        placement.matches('/').count() >= 6 && !placement.starts_with('/') && !placement.contains('.');
    is_placement || text.starts_with(['[', '{']) || parse_position(text).is_ok()
}

/// A mistyped sample or folder must not become a new file.
fn could_be_new_file(path: &Path) -> bool {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"))
        && folder.is_none_or(Path::is_dir)
}

fn beginning(args: &ViewArgs, context: &Context) -> Result<Beginning> {
    let place = args.place.place();
    let names_place = args.game.is_some() || place.is_some();
    if args.sources.is_empty() {
        if names_place {
            bail!(WrongCall("--move and --ply need a SOURCE".into()));
        }
        return Ok(Beginning::StartScreen);
    }
    let sources = match (find_sources(&args.sources, None, &context.task), &args.sources[..]) {
        (Err(SourceError::Missing(_)), [only]) if looks_like_position(&only.to_string_lossy()) => {
            return Ok(Beginning::Position(
                parse_position(&only.to_string_lossy()).context("invalid position")?,
            ));
        }
        (Err(error @ SourceError::Missing(_)), [only]) => {
            let may_create = args.options.has_person() && !names_place && could_be_new_file(only);
            return Ok(Beginning::Missing {
                path: only.clone(),
                complaint: (!may_create).then(|| error.to_string()),
            });
        }
        (found, _) => found?,
    };
    Ok(if names_place {
        Beginning::Game { sources, number: args.game.unwrap_or(1), place }
    } else if args.options.has_person() {
        Beginning::WhereLeft(sources)
    } else {
        Beginning::Sources(sources)
    })
}

pub(super) fn open(args: &ViewArgs, context: &Context) -> Result<()> {
    if let [only] = &args.sources[..]
        && let Some(address) = only.to_str().filter(|text| is_address(text) && !only.exists())
    {
        // Nothing is being written, so Ctrl-C may simply end the program.
        let request = fetch::request(address)?;
        let fetched = Sites::from_environment().fetch(&request, &context.task);
        context.bar.clear();
        if let Some(failure) = fetched.failure {
            bail!(failure);
        }
        let (name, games) = (request.wanted.name().into(), fetched.games);
        let place = args.place.place().or(request.ply.map(Place::Ply));
        let beginning = Beginning::Fetched { name, games, number: args.game, place };
        return args.options.run(context, beginning);
    }
    let beginning = beginning(args, context)?;
    context.bar.clear();
    args.options.run(context, beginning)
}

fn openings(args: &PlayArgs, context: &Context) -> Result<Option<Openings>> {
    let paths = match (&args.games[..], &args.like, &context.settings.reference) {
        ([], None, _) => return Ok(None),
        ([], _, Some(reference)) => std::slice::from_ref(reference),
        ([], _, None) => bail!(WrongCall("--like needs the player's games: give --games SOURCE".into())),
        (named, ..) => named,
    };
    let library = Library::of_paths(paths, None, &context.opener, &context.task)?;
    let openings = Openings::of(&library, args.like.as_deref(), &context.task)?;
    context.bar.clear();
    Ok(Some(openings))
}

pub(super) fn play(args: PlayArgs, context: &Context) -> Result<()> {
    let start = match (&args.fen, args.variant) {
        (None, _) => None,
        (Some(fen), None) => Some(parse_position(fen).context("invalid FEN")?),
        (Some(fen), variant) => Some(parse_fen(fen, variant).context("invalid FEN")?),
    };
    let openings = openings(&args, context)?;
    let (white_is_engine, black_is_engine) = (args.white == PlayedBy::Engine, args.black == PlayedBy::Engine);
    let nearest =
        openings.as_ref().and_then(|openings| openings.rating).map(|rating| Level::nearest(rating).number());
    let seats = Seats {
        white_is_engine,
        black_is_engine: black_is_engine || openings.is_some() && !white_is_engine,
        level: args.level.or(nearest).unwrap_or(Level::DEFAULT),
        clock: args.clock,
    };
    let new_game = NewGame {
        seats: Some(seats),
        names: ByColor {
            white: args.white_name.unwrap_or_default(),
            black: args.black_name.unwrap_or_default(),
        },
        variant: start.as_ref().map(Position::variant).or(args.variant).unwrap_or_default(),
        start,
        played_from: None,
        openings,
    };
    args.options.run(context, Beginning::Play(new_game.into()))
}
