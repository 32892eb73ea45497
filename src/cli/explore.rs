//! `explore`: the opening explorer as a table.

use std::fmt::Write;

use anyhow::Result;
use shakmaty::Color;

use super::{
    Context, Status,
    args::{Filters, SourceArg},
    input::Input,
    output::Output,
};
use crate::{
    library::{Exploration, Tally},
    rules::color_name,
};

#[derive(clap::Args)]
pub(super) struct ExploreArgs {
    #[command(flatten)]
    source: SourceArg,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: Filters,
}

fn row(label: &str, tally: Tally, scorer: Color) -> String {
    let share = |count: usize| format!("{:.0}%", 100.0 * count as f64 / tally.games.max(1) as f64);
    let score = tally.score(scorer).map(|score| format!("{score:.1}%")).unwrap_or_default();
    format!(
        "{label:<8} {:>9} {:>6} {:>6} {:>6} {score:>7}\n",
        tally.games,
        share(tally.white),
        share(tally.draws),
        share(tally.black)
    )
}

fn table(exploration: &Exploration, scorer: Color) -> String {
    let mut text =
        format!("{:<8} {:>9} {:>6} {:>6} {:>6} {:>7}\n", "Move", "Games", "White", "Draws", "Black", "Score");
    text.extend(
        exploration.moves.iter().map(|continuation| row(&continuation.san, continuation.tally, scorer)),
    );
    text + &row("All", exploration.tally, scorer)
}

pub(super) fn run(args: &ExploreArgs, context: &Context) -> Result<Status> {
    let mut query = args.filters.query()?;
    let turn = query.position.get_or_insert_default().turn();
    let mut input = Input::open(&args.source, context)?;
    args.output.spare(&input.source)?;
    let mut all = Exploration::default();
    input.each_block(
        &query,
        true,
        |visit| Ok(Exploration::of_block(&visit.block, &query)),
        |_, part| {
            all = std::mem::take(&mut all).merged(part);
            Ok(())
        },
    )?;
    if args.json {
        return args.output.print(&serde_json::to_string(&all)?).map(|_| input.status);
    }
    let mut text = String::new();
    let sides = [(Color::White, &all.as_white), (Color::Black, &all.as_black)];
    for (color, side) in sides.into_iter().filter_map(|(color, side)| Some((color, side.as_ref()?))) {
        writeln!(text, "As {}, with the player's score\n{}", color_name(color), table(side, color))?;
    }
    if text.is_empty() {
        writeln!(text, "{} to move, with that side's score\n{}", color_name(turn), table(&all, turn))?;
    }
    for (index, top) in all.top_games.iter().enumerate() {
        writeln!(text, "{}{:>8}  {top}", if index == 0 { "Top-rated games\n" } else { "" }, top.game)?;
    }
    args.output.print(&text).map(|_| input.status)
}
