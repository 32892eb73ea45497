//! `merge`: the versions of each game as one, or all games as one tree.

use anyhow::Result;

use super::{Context, args::SourcesArg, output::Output, selection::FilterArgs};
use crate::jobs::{merge, output::Content};

#[derive(clap::Args)]
pub(super) struct MergeArgs {
    #[command(flatten)]
    sources: SourcesArg,
    /// Join all games that have the same start into one tree, such as a repertoire
    #[arg(long)]
    tree: bool,
    /// Only the first N half-moves of each line
    #[arg(long, value_name = "N", requires = "tree")]
    plies: Option<usize>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: FilterArgs,
}

pub(super) fn run(args: &MergeArgs, context: &Context) -> Result<()> {
    let selection = args.filters.selection()?;
    let library = context.library(&args.sources, &args.output)?;
    args.output.write(context, &library, Content::Pgn, &mut |out| {
        if args.tree {
            let plies = args.plies.unwrap_or(usize::MAX);
            return Ok(merge::run_into_trees(&library, &selection, plies, &context.task, out)?);
        }
        Ok(merge::run(&library, &selection, &context.task, out)?)
    })
}
