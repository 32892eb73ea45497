//! Opening the viewer: on a source, on a position, or on a new game.

use std::{
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result, bail};
use shakmaty::ByColor;

use super::{Context, Status, WrongCall, args, engine_args::EngineArgs, fetch, place_args::PlaceArgs, tell};
use crate::{
    app::{Beginning, NewGame},
    engine::Level,
    library::find_sources,
    pgn::SourceError,
    rules::{Language, Notation, Position, Variant, parse_fen, parse_position},
    sites::is_address,
    store::Seats,
    terminal::{self, Runtime},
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
enum Player {
    Human,
    Engine,
}

#[derive(clap::Args)]
pub(super) struct PlayArgs {
    /// Who plays White
    #[arg(long, value_enum, default_value = "human")]
    white: Player,
    /// Who plays Black
    #[arg(long, value_enum, default_value = "human")]
    black: Player,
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
    /// The engine's strength, from 1 (first steps) to 10 (full)
    #[arg(long, value_name = "N", default_value_t = Level::DEFAULT, value_parser = clap::value_parser!(u8).range(1..=i64::from(Level::MOST)))]
    level: u8,
    #[command(flatten)]
    options: ViewerOptions,
}

impl ViewerOptions {
    /// A script that feeds the viewer must find it the same every time, and can answer no question.
    fn has_person(&self) -> bool {
        if self.plain { io::stdin().is_terminal() } else { io::stdout().is_terminal() }
    }

    pub(super) fn run(&self, context: Context, beginning: Beginning) -> Result<Status> {
        let mut settings = self.engine.applied_to(&context.settings)?;
        settings.style.language = self.lang.unwrap_or(settings.style.language);
        settings.style.notation = self.notation.unwrap_or(settings.style.notation);
        let opener = context.opener();
        let mut runtime = Runtime::new(context.folders, opener, settings, context.settings_mistakes);
        if self.plain {
            runtime.speak_commands();
        }
        runtime.begin(beginning).map_err(anyhow::Error::msg)?;
        if !self.plain && !io::stdout().is_terminal() {
            bail!(
                "the viewer needs a terminal; `plyback show` and `plyback export` print, and --plain works line by line"
            );
        }
        let farewell = if self.plain { terminal::run_plain(runtime) } else { terminal::run(runtime) }?;
        for message in &farewell.messages {
            tell(message);
        }
        Ok(if farewell.was_interrupted { Status::Interrupted } else { Status::Success })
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

fn beginning(args: &ViewArgs) -> Result<Beginning> {
    let place = args.place.place();
    let names_place = args.game.is_some() || place.is_some();
    if args.sources.is_empty() {
        if names_place {
            bail!(WrongCall("--move and --ply need a SOURCE".into()));
        }
        return Ok(Beginning::StartScreen);
    }
    let sources = match (find_sources(&args.sources), &args.sources[..]) {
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

pub(super) fn open(args: ViewArgs, context: Context) -> Result<Status> {
    if let [only] = &args.sources[..]
        && let Some(address) = only.to_str().filter(|text| is_address(text) && !only.exists())
    {
        let (name, games) = fetch::into_memory(address)?;
        let beginning = Beginning::Fetched { name, games, number: args.game, place: args.place.place() };
        return args.options.run(context, beginning);
    }
    args.options.run(context, beginning(&args)?)
}

pub(super) fn play(args: PlayArgs, context: Context) -> Result<Status> {
    let start = match (&args.fen, args.variant) {
        (None, _) => None,
        (Some(fen), None) => Some(parse_position(fen).context("invalid FEN")?),
        (Some(fen), variant) => Some(parse_fen(fen, variant).context("invalid FEN")?),
    };
    let seats = Seats {
        white_is_engine: args.white == Player::Engine,
        black_is_engine: args.black == Player::Engine,
        level: args.level,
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
    };
    args.options.run(context, Beginning::Play(new_game))
}
