//! `puzzles`: exercises from the errors in games.

use anyhow::{Result, bail};

use super::{Context, args::SourcesArg, engine_args::ReviewFlags, output::Output, selection::FilterArgs};
use crate::{
    jobs::{output::Content, puzzles},
    library::{GameNumbers, Selection},
    pgn::to_pgn,
};

#[derive(clap::Args)]
pub(super) struct PuzzlesArgs {
    #[command(flatten)]
    sources: SourcesArg,
    /// Only these games, from 1: 3, or 3,7,10-12
    #[arg(long, value_name = "N")]
    game: Option<GameNumbers>,
    /// Take each mistake and blunder, for training; else only those with one clear answer, for a handout
    #[arg(long)]
    every_mistake: bool,
    #[command(flatten)]
    flags: ReviewFlags,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: FilterArgs,
}

pub(super) fn run(args: &PuzzlesArgs, context: &Context) -> Result<()> {
    let selection = Selection { numbers: args.game.clone(), ..args.filters.selection()? };
    let library = context.library(&args.sources, &args.output)?;
    let made_before = if args.output.append { args.output.path().map(Into::into) } else { None };
    let review = args.flags.review(context)?;
    let options = puzzles::Options {
        selection,
        review,
        made_before,
        is_last_first: false,
        takes_every_mistake: args.every_mistake,
    };
    args.output.write(context, &library, Content::Pgn, &mut |out| {
        let made = puzzles::run(&library, &options, &context.task, &mut |exercises| {
            for exercise in exercises {
                writeln!(out, "{}", to_pgn(&exercise))?;
            }
            Ok(out.flush()?)
        })?;
        if made == 0 && args.output.file.is_some() && !args.output.append {
            bail!("no puzzle was found, so nothing was written");
        }
        Ok(())
    })
}
