//! `repertoire`: its size, where a player's games left it, and its gaps.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use shakmaty::Color;

use super::{Context, output::Output};
use crate::{
    jobs::{output::Content, repertoire},
    library::Library,
    rules::Style,
};

#[derive(clap::Args)]
pub(super) struct RepertoireArgs {
    /// A PGN file with variations; each game is a chapter
    #[arg(value_name = "REP")]
    repertoire: PathBuf,
    /// The side that plays it
    #[arg(long, value_parser = side())]
    side: Color,
    /// Show where the games of --player in this file or folder left it; may be repeated
    #[arg(long, value_name = "SOURCE", requires = "player")]
    games: Vec<PathBuf>,
    /// Whose games to take from --games
    #[arg(long, value_name = "NAME", requires = "games")]
    player: Option<String>,
    /// Find the replies in these games that it has no answer to; may be repeated
    #[arg(long, value_name = "SOURCE")]
    reference: Vec<PathBuf>,
    /// The most rows in each table of the text
    #[arg(long, value_name = "N", default_value_t = 10)]
    top: usize,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

pub(super) fn side() -> impl TypedValueParser<Value = Color> {
    PossibleValuesParser::new(["white", "black"]).map(|name| Color::from_white(name == "white"))
}

pub(super) fn run(args: &RepertoireArgs, context: &Context) -> Result<()> {
    let library = context.library_of(&args.repertoire)?;
    let open = |paths: &[PathBuf]| {
        (!paths.is_empty())
            .then(|| Library::of_paths(paths, None, &context.opener, &context.task))
            .transpose()
    };
    let (games, reference) = (open(&args.games)?, open(&args.reference)?);
    let options =
        repertoire::Options { player: args.player.clone(), games, reference, style: Style::default() };
    args.output.write(context, &library, Content::Text, &mut |out| {
        let document = repertoire::run(&library, args.side, &options, &context.task)?;
        let text = if args.json { format!("{}\n", document.to_json()) } else { document.to_text(args.top) };
        Ok(out.write_all(text.as_bytes())?)
    })
}
