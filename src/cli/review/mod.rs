//! `review`: games annotated by an engine.

mod json;
mod writer;

use std::io::Write;

use anyhow::{Result, bail};

use self::writer::{Format, ReviewWriter};
use super::{
    Context, Status, WrongCall,
    args::SourcesArg,
    engine_args::ReviewFlags,
    input::{GameName, Input},
    output::{Output, Writes},
    selection::{GameNumbers, Selection},
};
use crate::{game::Game, pgn::to_pgn, review::Review};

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

pub(super) fn run(args: &ReviewArgs, context: &Context) -> Result<Status> {
    let input = Input::of(&args.sources, context)?;
    let setup = args.flags.setup(context)?;
    let review = setup.review();
    let selection = Selection { numbers: args.game.clone(), ..Selection::default() };
    let format = if args.json { Format::Json } else { Format::Pgn };
    let writes = if args.json { Writes::Text } else { Writes::games(&selection) };
    args.output.write_from(&input, writes, |out| {
        input.note(input.with_games(&selection, |games| write_reviews(&review, games, format, out))?);
        if input.would_lose_text() {
            bail!(WrongCall("-o would lose part of the source; name another file".into()));
        }
        Ok(())
    })
}

fn write_reviews(
    review: &Review,
    games: &mut dyn Iterator<Item = (GameName, Game)>,
    format: Format,
    out: &mut dyn Write,
) -> Result<Status> {
    let mut writer = ReviewWriter::new(review, format, out);
    let outcome = review.run(&mut *games, |event| writer.take(event));
    let status = writer.finish(outcome)?;
    // The games that a stopped review did not reach are written as they were.
    if format == Format::Pgn {
        for (_, game) in games {
            writeln!(out, "{}", to_pgn(&game))?;
        }
    }
    Ok(status)
}
