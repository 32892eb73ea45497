//! The commands and the arguments that several of them share.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use clap::{
    Args, Parser, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};

use super::{WrongCall, branch, check, explore, export, list, output::Output, review, show, view};
use crate::{
    game::{Game, Line, Place},
    library::Query,
    rules::{Language, MoveNumber, Notation, Position, Variant},
};

const EXAMPLES: &str = "\
Examples:
  plyback                          the start screen, with famous games
  plyback opera                    Morphy's Opera Game; press ? for the keys
  plyback club.pgn --game 3 --move 27
  plyback play --black engine --level 2
  plyback check club.pgn           every problem, with its place
  plyback export opera -o opera.gif

Exit status: 0 for success, 1 when the input had an error, 2 for a wrong call.";

/// Replay, study and analyse chess games in the terminal
#[derive(Parser)]
#[command(name = "plyback", version, after_help = EXAMPLES, max_term_width = 100)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    #[command(flatten)]
    pub(super) view: view::ViewArgs,
    /// Read piece letters in this language first, where a game would play in two
    #[arg(long, global = true, value_name = "LANG", value_parser = language(), display_order = 100)]
    pub(super) input_lang: Option<Language>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Start a new game in the viewer
    #[command(
        after_help = "Examples:\n  plyback play --black engine --level 4\n  plyback play --variant dobutsu"
    )]
    Play(view::PlayArgs),
    /// Print one position of a game
    #[command(
        after_help = "Examples:\n  plyback show opera --move 16\n  plyback show club.pgn --game 2 --move 27b --format fen"
    )]
    Show(show::ShowArgs),
    /// Play other moves from a position, and print the game as PGN
    #[command(
        after_help = "Examples:\n  plyback branch opera --move 9 Qc7 O-O-O\n  plyback branch opera --ply 0 --as game d4 d5 -o new.pgn"
    )]
    Branch(branch::BranchArgs),
    /// Write games as PGN, JSON, pictures or a web page
    #[command(
        after_help = "Examples:\n  plyback export messy.pgn -o clean.pgn\n  plyback export big.pgn.zst --player tal --year 1960 --format json\n  plyback export opera --move 16 -o diagram.png"
    )]
    Export(export::ExportArgs),
    /// Replay every move, and report each problem with its place
    #[command(after_help = "Examples:\n  plyback check club.pgn\n  plyback check club.pgn --json")]
    Check(check::CheckArgs),
    /// List the games that pass the filters
    #[command(
        after_help = "Examples:\n  plyback list masters.pgn --white kasparov --eco B90-B99\n  plyback list masters.pgn --material KRPvKR --count"
    )]
    List(list::ListArgs),
    /// Show the moves played from a position, with their results
    #[command(
        after_help = "Examples:\n  plyback explore masters.pgn --moves \"e4 c5\"\n  plyback explore masters.pgn --player carlsen"
    )]
    Explore(explore::ExploreArgs),
    /// Annotate games with an engine; Ctrl-C stops and keeps what is done
    #[command(
        after_help = "Examples:\n  plyback review opera\n  plyback review club.pgn --nodes 1000000 -o reviewed.pgn"
    )]
    Review(review::ReviewArgs),
    /// Validate a position, and convert it to another form
    #[command(after_help = "Example:\n  plyback fen '4k3/8/8/8/8/8/4P3/4K3 w - - 0 1' --format list")]
    Fen(show::FenArgs),
    /// Print the grains on each square in the legend of Sissa
    Sissa(Output),
    /// Run the built-in engine on the UCI protocol
    Uci,
    /// List the bundled games
    Samples,
    /// Print the viewer's keys and commands, as Markdown
    Keys,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

pub(super) fn language() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::ALL.map(Language::code))
        .map(|code| Language::from_code(&code).unwrap_or_default())
}

pub(super) fn notation() -> impl TypedValueParser<Value = Notation> {
    let named =
        |name: String| Notation::ALL.into_iter().find(|notation| notation.name() == name).unwrap_or_default();
    PossibleValuesParser::new(Notation::ALL.map(Notation::name)).map(named)
}

pub(super) fn variant(name: &str) -> Result<Variant, String> {
    Variant::from_name(name)
        .ok_or_else(|| format!("plyback plays {}", Variant::ALL.map(Variant::name).join(", ")))
}

#[derive(Args)]
pub(super) struct SourceArg {
    /// A PGN file (also .zst, .gz or .zip), - for standard input, or a sample such as opera
    #[arg(value_name = "SOURCE")]
    pub(super) path: PathBuf,
}

#[derive(Args, Clone, Copy)]
#[group(id = "place", multiple = false)]
pub(super) struct PlaceArgs {
    /// The position after White's move M; 27b is after Black's 27th
    #[arg(long = "move", value_name = "M")]
    number: Option<MoveNumber>,
    /// The position after N half-moves; 0 is the start
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
}

impl PlaceArgs {
    pub(super) fn place(self) -> Option<Place> {
        self.number.map(Place::Move).or(self.ply.map(Place::Ply))
    }

    /// The main line, at the place asked for or else at its end.
    pub(super) fn line(self, game: &Game) -> Result<Line> {
        let mut line = Line::main(game);
        line.set_ply(self.place().map_or(Ok(usize::MAX), |place| line.find(game, place))?);
        Ok(line)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Filters, which must all hold")]
pub(super) struct Filters {
    /// Part of either player's name, in any case, with or without accents
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Part of White's name
    #[arg(long, value_name = "NAME")]
    white: Option<String>,
    /// Part of Black's name
    #[arg(long, value_name = "NAME")]
    black: Option<String>,
    /// Part of the event's name
    #[arg(long, value_name = "NAME")]
    event: Option<String>,
    /// 1-0, 0-1, 1/2-1/2 or *
    #[arg(long)]
    result: Option<String>,
    /// B90, or B90-B99
    #[arg(long)]
    eco: Option<String>,
    /// 1990, or 1990-1999
    #[arg(long)]
    year: Option<String>,
    /// The least rating of both players
    #[arg(long, value_name = "ELO")]
    min_elo: Option<String>,
    /// Exactly these men, for either colour, at any point: KRPvKR
    #[arg(long, value_name = "MEN")]
    material: Option<String>,
    /// A position of the main line, by any move order
    #[arg(long)]
    fen: Option<String>,
    /// The same, as moves from the start or from --fen: "e4 c5"
    #[arg(long)]
    moves: Option<String>,
    /// The game whose start --moves and explore begin from
    #[arg(long, value_name = "NAME", value_parser = variant)]
    variant: Option<Variant>,
}

impl Filters {
    pub(super) fn query(&self) -> Result<Query> {
        let mut query = self
            .variant
            .map_or_else(Query::default, |variant| Query::default().reaching(Position::start(variant)));
        let Self { player, white, black, event, result, eco, year, min_elo, material, fen, moves, .. } = self;
        let names = [
            "player", "white", "black", "event", "result", "eco", "year", "min-elo", "material", "fen",
            "moves",
        ];
        for (name, value) in names
            .into_iter()
            .zip([player, white, black, event, result, eco, year, min_elo, material, fen, moves])
        {
            value.iter().try_for_each(|value| query.set(name, value)).map_err(|fault| match name {
                "fen" | "moves" => anyhow!("--{name}: {fault}"),
                _ => WrongCall(format!("--{name}: {fault}")).into(),
            })?;
        }
        Ok(query)
    }
}
