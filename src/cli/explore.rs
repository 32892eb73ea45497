//! `explore`: the opening explorer as a table.

use std::io::Write;

use anyhow::Result;
use shakmaty::Color;

use super::{Context, args::SourcesArg, output::Output, selection::FilterArgs};
use crate::{
    jobs::output::Content,
    library::{Exploration, Figures, Tally},
    rules::color_name,
};

#[derive(clap::Args)]
pub(super) struct ExploreArgs {
    #[command(flatten)]
    sources: SourcesArg,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: FilterArgs,
}

fn line([label, games, white, draws, black, score, rating, performance, year]: [&str; 9]) -> String {
    let line = format!(
        "{label:<8} {games:>9} {white:>6} {draws:>6} {black:>6} {score:>7} {rating:>7} {performance:>6} {year:>6}"
    );
    format!("{}\n", line.trim_end())
}

fn row(label: &str, tally: Tally, figures: Figures) -> String {
    let share = |count: usize| format!("{:.0}%", 100.0 * count as f64 / tally.games.max(1) as f64);
    let number = |value: Option<u32>| value.map(|value| value.to_string()).unwrap_or_default();
    line([
        label,
        &tally.games.to_string(),
        &share(tally.white),
        &share(tally.draws),
        &share(tally.black),
        &figures.score.map(|score| format!("{score:.1}%")).unwrap_or_default(),
        &number(figures.rating.map(u32::from)),
        &number(figures.performance_to_show().map(u32::from)),
        &number(figures.last_year),
    ])
}

fn table(exploration: &Exploration) -> String {
    let mut text = line(["Move", "Games", "White", "Draws", "Black", "Score", "Rating", "Perf", "Last"]);
    for next in &exploration.moves {
        text += &row(&next.san, next.tally, next.figures);
    }
    text + &row("All", exploration.tally, exploration.figures)
}

fn write_text(all: &Exploration, out: &mut dyn Write) -> Result<()> {
    let turn = Color::from_black(all.is_blacks_turn);
    let mut parts = Vec::new();
    for (color, side) in [(Color::White, &all.as_white), (Color::Black, &all.as_black)] {
        if let Some(side) = side {
            parts.push(format!(
                "As {}, with the player's score and ratings\n{}",
                color_name(color),
                table(side)
            ));
        }
    }
    if parts.is_empty() {
        parts.push(format!(
            "{} to move, with that side's score and ratings\n{}",
            color_name(turn),
            table(all)
        ));
    }
    if !all.top_games.is_empty() {
        let mut games = "Top-rated games\n".to_owned();
        for top in &all.top_games {
            let source = top.source_name.as_ref().map(|name| format!("  in {name}")).unwrap_or_default();
            games += &format!("{:>8}  {top}{source}\n", top.game);
        }
        parts.push(games);
    }
    Ok(out.write_all(parts.join("\n").as_bytes())?)
}

pub(super) fn run(args: &ExploreArgs, context: &Context) -> Result<()> {
    let filter = args.filters.selection()?.filter;
    let library = context.library(&args.sources, &args.output)?;
    args.output.write(context, &library, Content::Text, &mut |out| {
        let exploration = library.explore(&filter, &context.task)?;
        if exploration.tally.games == 0 {
            context.tell_why_none(&library, &filter)?;
        }
        if args.json {
            return Ok(writeln!(out, "{}", serde_json::to_string(&exploration)?)?);
        }
        write_text(&exploration, out)
    })
}
