//! `review`: games annotated by an engine.

use anyhow::Result;

use super::{Context, args::SourcesArg, engine_args::ReviewFlags, output::Output};
use crate::{
    jobs::{output::Content, review},
    library::{GameNumbers, Selection},
};

#[derive(clap::Args)]
pub(super) struct ReviewArgs {
    #[command(flatten)]
    sources: SourcesArg,
    /// Only these games, from 1: 3, or 3,7,10-12
    #[arg(long, value_name = "N")]
    game: Option<GameNumbers>,
    #[command(flatten)]
    flags: ReviewFlags,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: &ReviewArgs, context: &Context) -> Result<()> {
    let library = context.library(&args.sources, &args.output)?;
    let options = review::Options {
        selection: Selection { numbers: args.game.clone(), ..Selection::default() },
        review: args.flags.review(context)?,
        passes_on_the_rest: !args.json,
        style: context.settings.style,
    };
    let content = if args.json { Content::Text } else { Content::Pgn };
    args.output.write(context, &library, content, &mut |out| {
        review::run(&library, &options, &context.task, &mut |reviewed| {
            let text = if args.json {
                review::to_json(&reviewed, &library).to_string()
            } else {
                review::to_annotated_pgn(reviewed)?
            };
            writeln!(out, "{text}")?;
            Ok(out.flush()?)
        })?;
        Ok(())
    })
}
