//! The table of commands.

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use super::{
    Context, args, branch, check, diff, explain, explore, export, fetch, list, manual, merge, output::Output,
    people, probe, puzzles, repertoire, report, review, show, sissa, table, train, uci, view,
};
use crate::{pgn::encoding_named, rules::Language};

const EXAMPLES: &str = "\
Examples:
  plyback                          the start screen, with famous games
  plyback opera                    Morphy's Opera Game; press ? for the keys
  plyback club.pgn --game 3 --move 27
  plyback review club.pgn -o reviewed.pgn
  plyback train e4.pgn --side white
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
    #[arg(long, global = true, value_name = "LANG", value_parser = args::language(), display_order = 100)]
    pub(super) input_lang: Option<Language>,
    /// Read the source in this encoding, such as windows-1250, where the guess is wrong
    #[arg(long, global = true, value_name = "NAME", value_parser = encoding_named, display_order = 100)]
    pub(super) encoding: Option<&'static encoding_rs::Encoding>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Start a new game in the viewer
    #[command(
        after_help = "Examples:\n  plyback play --black engine --level 4 --clock 5+3\n  plyback play --like carlsen --games masters.pgn\n  plyback play --variant dobutsu"
    )]
    Play(view::PlayArgs),
    /// Get games from lichess or chess.com, and add those that a file lacks
    #[command(
        after_help = "Examples:\n  plyback fetch lichess:NAME -o mine.pgn\n  plyback fetch chesscom:NAME -o mine.pgn --since 2026-01-31"
    )]
    Fetch(fetch::FetchArgs),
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
    /// Write games as PGN, JSON, pictures, a web page, a book, a worksheet or a quiz
    #[command(
        after_help = "Examples:\n  plyback export messy.pgn -o clean.pgn\n  plyback export big.pgn.zst --player tal --year 1960 --format json\n  plyback export club.pgn --game 3,7,10-12 -o best.pgn --append\n  plyback export opera --move 16 -o diagram.png"
    )]
    Export(export::ExportArgs),
    /// Replay every move, and report each problem with its place
    #[command(after_help = "Examples:\n  plyback check club.pgn\n  plyback check season/ --json")]
    Check(check::CheckArgs),
    /// List the games that pass the filters
    #[command(
        after_help = "Examples:\n  plyback list masters.pgn --white kasparov --eco B90-B99\n  plyback list masters.pgn --material KRPvKR --count"
    )]
    List(list::ListArgs),
    /// Show the standings and the cross-table of each event
    #[command(
        after_help = "Examples:\n  plyback table club.pgn\n  plyback table masters.pgn --event candidates --year 2018-"
    )]
    Table(table::TableArgs),
    /// Show the moves played from a position, with their results
    #[command(
        after_help = "Examples:\n  plyback explore masters.pgn --moves \"e4 c5\"\n  plyback explore masters.pgn --player carlsen"
    )]
    Explore(explore::ExploreArgs),
    /// Show what a new version of a file adds, drops and changes
    #[command(after_help = "Example:\n  plyback diff lesson.pgn from-pupil.pgn")]
    Diff(diff::DiffArgs),
    /// Join the versions of each game into one, or all games into a tree
    #[command(
        after_help = "Examples:\n  plyback merge lesson.pgn from-pupil.pgn -o lesson.pgn\n  plyback merge masters.pgn --white tal --tree --plies 12"
    )]
    Merge(merge::MergeArgs),
    /// Annotate games with an engine; Ctrl-C stops and keeps what is done
    #[command(
        after_help = "Examples:\n  plyback review opera\n  plyback review club.pgn --deep -o reviewed.pgn"
    )]
    Review(review::ReviewArgs),
    /// Say how the rest of each game punishes its first move; needs no engine
    #[command(
        after_help = "Examples:\n  plyback explain puzzles.pgn\n  plyback explain puzzles.pgn --game 3 --json"
    )]
    Explain(explain::ExplainArgs),
    /// Give the exact result of an ending and of each move, from Syzygy tables
    #[command(after_help = "Example:\n  plyback probe '3k4/8/8/3K4/3P4/8/8/8 w - - 0 1' --syzygy ~/syzygy")]
    Probe(probe::ProbeArgs),
    /// Make puzzles from the errors in games
    #[command(after_help = "Examples:\n  plyback puzzles mine.pgn --player NAME -o puzzles.pgn")]
    Puzzles(puzzles::PuzzlesArgs),
    /// Validate a position, and convert it to another form
    #[command(after_help = "Example:\n  plyback fen '4k3/8/8/8/8/8/4P3/4K3 w - - 0 1' --format list")]
    Fen(show::FenArgs),
    /// Check a repertoire against your games, and find its gaps
    #[command(
        after_help = "Examples:\n  plyback repertoire e4.pgn --side white --games mine.pgn --player NAME\n  plyback repertoire e4.pgn --side white --reference masters.pgn"
    )]
    Repertoire(repertoire::RepertoireArgs),
    /// Drill a repertoire or solve puzzles; with no file, whatever is due
    #[command(
        after_help = "Examples:\n  plyback train e4.pgn --side white\n  plyback train puzzles.pgn\n  plyback train"
    )]
    Train(train::TrainArgs),
    /// Fetch, review what is new, and turn the mistakes into cards
    #[command(after_help = "Examples:\n  plyback catch-up\n  plyback catch-up --person Anna --latest 5")]
    CatchUp(people::CatchUpArgs),
    /// List you and your pupils, with what is due; add or remove one
    #[command(
        after_help = "Examples:\n  plyback people add Me --account lichess:NAME --white e4.pgn\n  plyback people add Anna --games club.pgn --player \"Berg, Anna\""
    )]
    People(people::PeopleArgs),
    /// Show how a player scores, and what to work on
    #[command(
        after_help = "Examples:\n  plyback report mine.pgn --player NAME\n  plyback report mine.pgn --player NAME --review -o report.html"
    )]
    Report(report::ReportArgs),
    /// Print the grains on each square in the legend of Sissa
    Sissa(Output),
    /// Run the built-in engine on the UCI protocol
    Uci,
    /// List the bundled games
    Samples,
    /// List the themes that --theme finds, as Markdown
    Themes,
    /// Print the viewer's keys and commands, as Markdown
    Keys,
    /// Print completions for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

impl Command {
    pub(super) fn run(self, context: &Context) -> Result<()> {
        // The viewer shows these itself.
        if !matches!(&self, Self::Play(_)) && !matches!(&self, Self::Train(args) if args.opens_viewer()) {
            context.settings_mistakes.iter().for_each(|mistake| context.task.warn(mistake));
        }
        let print = |text: String| Output::default().print(context, &text);
        match self {
            Self::Play(args) => view::play(args, context),
            Self::Fetch(args) => fetch::run(&args, context),
            Self::Show(args) => show::game(&args, context),
            Self::Branch(args) => branch::run(&args, context),
            Self::Export(args) => export::run(&args, context),
            Self::Check(args) => check::run(&args, context),
            Self::List(args) => list::run(&args, context),
            Self::Table(args) => table::run(&args, context),
            Self::Explore(args) => explore::run(&args, context),
            Self::Diff(args) => diff::run(&args, context),
            Self::Merge(args) => merge::run(&args, context),
            Self::Review(args) => review::run(&args, context),
            Self::Explain(args) => explain::run(&args, context),
            Self::Probe(args) => probe::run(&args, context),
            Self::Puzzles(args) => puzzles::run(&args, context),
            Self::Fen(args) => show::position(&args, context),
            Self::Repertoire(args) => repertoire::run(&args, context),
            Self::Train(args) => train::run(&args, context),
            Self::CatchUp(args) => people::catch_up(&args, context),
            Self::People(args) => people::run(args, context),
            Self::Report(args) => report::run(&args, context),
            Self::Sissa(output) => output.print(context, &sissa::table()),
            Self::Uci => {
                uci::serve();
                Ok(())
            }
            Self::Samples => print(manual::samples()),
            Self::Themes => print(manual::themes()),
            Self::Keys => print(crate::viewer::key_reference()),
            Self::Completions { shell } => print(manual::completions(shell, Cli::command())),
            Self::Man => print(manual::man_page(&Cli::command())?),
        }
    }
}
