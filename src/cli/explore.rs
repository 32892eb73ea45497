//! `explore`: the opening explorer as a table.

use std::io::Write;

use anyhow::Result;
use shakmaty::Color;

use super::{
    Context, Status,
    args::SourcesArg,
    input::{Found, Input},
    output::{Output, Writes},
    selection::FilterArgs,
};
use crate::{
    library::{Counts, Exploration, Figures, Needs, Tally},
    rules::{Position, color_name},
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
        &number(figures.performance.map(u32::from)),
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

fn write_text(all: &Exploration, turn: Color, out: &mut dyn Write) -> Result<()> {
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

fn name_sources(exploration: &mut Exploration, input: &Input) {
    for top in &mut exploration.top_games {
        top.source_name = input.source_name(top.source).map(|name| name.to_string());
    }
    for side in [&mut exploration.as_white, &mut exploration.as_black].into_iter().flatten() {
        name_sources(side, input);
    }
}

pub(super) fn run(args: &ExploreArgs, context: &Context) -> Result<Status> {
    let mut selection = args.filters.selection()?;
    selection.filter = selection.filter.with_position();
    let filter = &selection.filter;
    let input = Input::of(&args.sources, context)?;
    let count = |found: Found| {
        let block = &found.visit.block;
        let mut counts = Counts::default();
        counts.add_block(block, &found.hits, found.source, block.extent.first, filter);
        Ok(counts)
    };
    args.output.write_from(&input, Writes::Text, |out| {
        let mut all = Counts::default();
        input.scan(&selection, Needs::ROWS, count, |counts| {
            all = std::mem::take(&mut all).merged(counts);
            Ok(())
        })?;
        let mut exploration = all.finish(filter);
        name_sources(&mut exploration, &input);
        if args.json {
            return Ok(writeln!(out, "{}", serde_json::to_string(&exploration)?)?);
        }
        write_text(&exploration, filter.position().map_or(Color::White, Position::turn), out)
    })
}
