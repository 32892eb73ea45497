//! Opening the viewer: on a source, on a position, or on a new game.

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use anyhow::{Context as _, Result, bail};

use super::{
    Context, Status, WrongCall, args, engine_args::EngineArgs, input::no_such_game, place_args::PlaceArgs,
    tell,
};
use crate::{
    app::NewGame,
    engine::Level,
    pgn::{Source, SourceError},
    rules::{Language, Notation, Position, Variant, parse_fen, parse_position},
    terminal::{self, Runtime},
};

#[derive(clap::Args)]
struct ViewerOptions {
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
    /// A PGN file (also .zst, .gz or .zip), - for standard input, a sample such as opera, or a FEN
    source: Option<PathBuf>,
    /// Open this game, from 1
    #[arg(long, value_name = "N", requires = "source")]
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
    #[arg(long, value_name = "NAME", value_parser = args::variant)]
    variant: Option<Variant>,
    /// The engine's strength, from 1 (first steps) to 10 (full)
    #[arg(long, value_name = "N", default_value_t = Level::DEFAULT, value_parser = clap::value_parser!(u8).range(1..=i64::from(Level::MOST)))]
    level: u8,
    #[command(flatten)]
    options: ViewerOptions,
}

impl ViewerOptions {
    fn runtime(&self, context: Context) -> Result<Runtime> {
        let mut settings = self.engine.applied_to(&context.settings)?;
        settings.style.language = self.lang.unwrap_or(settings.style.language);
        settings.style.notation = self.notation.unwrap_or(settings.style.notation);
        Ok(Runtime::new(context.folders, settings, context.settings_mistakes, context.input_language))
    }

    fn run(&self, runtime: Runtime) -> Result<Status> {
        if !self.plain && !io::stdout().is_terminal() {
            bail!(
                "the viewer needs a terminal; `plyback show` and `plyback export` print, and --plain works line by line"
            );
        }
        let farewell = if self.plain { terminal::run_plain(runtime) } else { terminal::run(runtime) }?;
        farewell.messages.iter().for_each(|message| tell(message));
        Ok(if farewell.was_interrupted { Status::Interrupted } else { Status::Success })
    }
}

pub(super) fn open(args: ViewArgs, context: Context) -> Result<Status> {
    let mut runtime = args.options.runtime(context)?;
    let Some(argument) = &args.source else {
        if args.place.place().is_some() {
            bail!(WrongCall("--move and --ply need a SOURCE".into()));
        }
        runtime.offer_interrupted(None);
        return args.options.run(runtime);
    };
    let text = argument.to_string_lossy();
    match Source::find(argument) {
        Err(SourceError::Missing(_)) if looks_like_position(&text) => {
            runtime.app.open_position(parse_position(&text).context("invalid position")?);
        }
        // A file that is gone may still have work to resume.
        Err(SourceError::Missing(_)) if runtime.offer_interrupted(Some(&Source::File(argument.clone()))) => {}
        Err(error) => bail!(error),
        Ok(source) => match runtime.open(source.clone()) {
            Ok(()) => {
                go_to(&mut runtime, &source, &args)?;
                runtime.offer_interrupted(Some(&source));
            }
            Err(_) if runtime.offer_interrupted(Some(&source)) => {}
            Err(error) => bail!(error),
        },
    }
    args.options.run(runtime)
}

fn looks_like_position(text: &str) -> bool {
    let placement = text.split([' ', '_']).next().unwrap_or_default();
    let is_placement =
        placement.matches('/').count() >= 6 && !placement.starts_with('/') && !placement.contains('.');
    is_placement || text.starts_with(['[', '{']) || parse_position(text).is_ok()
}

fn go_to(runtime: &mut Runtime, source: &Source, args: &ViewArgs) -> Result<()> {
    if args.game.is_none() && args.place.place().is_none() {
        return Ok(());
    }
    let number = args.game.unwrap_or(1);
    let games = runtime.games_up_to(if number == 0 { usize::MAX } else { number });
    if !(1..=games).contains(&number) {
        bail!(no_such_game(source, number, games));
    }
    runtime.act(|app| app.open_game_number(number)).map_err(anyhow::Error::msg)?;
    if let Some(place) = args.place.place() {
        let study = &runtime.app.study;
        let ply = study.line.find(&study.game, place)?;
        runtime.act(|app| app.go_to_ply(ply)).map_err(anyhow::Error::msg)?;
    }
    Ok(())
}

pub(super) fn play(args: PlayArgs, context: Context) -> Result<Status> {
    let fen = args
        .fen
        .as_ref()
        .map(|fen| args.variant.map_or_else(|| parse_position(fen), |_| parse_fen(fen, args.variant)));
    let start: Option<Position> = fen.transpose().context("invalid FEN")?;
    let mut runtime = args.options.runtime(context)?;
    let new_game = NewGame {
        engines: [args.white, args.black].map(|player| player == Player::Engine),
        names: [args.white_name, args.black_name].map(Option::unwrap_or_default),
        level: args.level,
        variant: start.as_ref().map(Position::variant).or(args.variant).unwrap_or_default(),
        start,
    };
    runtime.act(|app| app.start_game(&new_game));
    args.options.run(runtime)
}
