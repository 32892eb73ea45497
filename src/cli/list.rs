//! `list`: one row for each selected game.

use std::{fmt::Write, io};

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use super::{
    Context, Status,
    args::SourcesArg,
    input::{Found, Input},
    output::{Output, Writes},
    selection::{FilterArgs, Selection},
};
use crate::{
    export::tags_json,
    library::{Needs, Spellings},
    text::shortened,
};

const NAME_COLUMNS: usize = 24;
const EVENT_COLUMNS: usize = 60;

#[derive(clap::Args)]
pub(super) struct ListArgs {
    #[command(flatten)]
    sources: SourcesArg,
    /// Print one JSON object for each game, with all its tags
    #[arg(long, conflicts_with = "count")]
    json: bool,
    /// Print only the number of games
    #[arg(long)]
    count: bool,
    /// Print the players' names that hold NAME or have its surname, with their numbers of games
    #[arg(long, value_name = "NAME", conflicts_with = "count")]
    spellings: Option<String>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: FilterArgs,
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn player(name: &str, rating: Option<u16>) -> String {
    let name = shortened(name, NAME_COLUMNS - 1);
    let padding = " ".repeat(NAME_COLUMNS.saturating_sub(name.width()));
    format!("{name}{padding} {:>4}", or_blank(rating))
}

fn table_rows(found: Found) -> io::Result<String> {
    let mut rows = String::new();
    for &hit in &found.hits {
        let game = found.visit.block.summary(hit.index);
        let name = found.name(hit);
        let _ = writeln!(
            rows,
            "{:>7}  {}  {}  {:<7}  {:<4}  {:<3}  {}{}{}",
            name.number,
            player(&game.white, game.white_elo),
            player(&game.black, game.black_elo),
            game.result.as_str(),
            or_blank(game.year),
            or_blank(game.eco),
            shortened(&game.event, EVENT_COLUMNS),
            or_blank(hit.ply.map(|ply| format!("  (ply {ply})"))),
            or_blank(name.source.map(|source| format!("  in {source}"))),
        );
    }
    Ok(rows)
}

fn json_rows(found: Found) -> io::Result<String> {
    let mut rows = String::new();
    let names: Vec<_> = found.hits.iter().map(|&hit| (found.name(hit), hit.ply)).collect();
    let mut texts = found.into_texts()?;
    let Some(batch) = &texts.batch else { return Ok(rows) };
    for (piece, (name, ply)) in batch.games().zip(names) {
        let tags = tags_json(&texts.reader.tags(batch, piece));
        let ply = or_blank(ply.map(|ply| format!(",\"ply\":{ply}")));
        let _ = writeln!(rows, "{{{}\"game\":{},\"tags\":{tags}{ply}}}", name.source_field(), name.number);
    }
    Ok(rows)
}

fn spelling_rows(name: &str, args: &ListArgs, input: &Input, selection: &Selection) -> Result<String> {
    let wanted = Spellings::of(name);
    let mut counted = Vec::new();
    let count = |found: Found| Ok(wanted.in_block(&found.visit.block, &found.hits));
    input.scan(selection, Needs::ROWS, count, |more| {
        counted.extend(more);
        Ok(())
    })?;
    let mut rows = String::new();
    for spelling in Spellings::total(counted) {
        if args.json {
            writeln!(rows, "{}", serde_json::to_string(&spelling)?)?;
        } else {
            writeln!(rows, "{:>7}  {}", spelling.games, spelling.name)?;
        }
    }
    Ok(rows)
}

pub(super) fn run(args: &ListArgs, context: &Context) -> Result<Status> {
    let selection = args.filters.selection()?;
    let input = Input::of(&args.sources, context)?;
    args.output.write_from(&input, Writes::Text, |out| {
        let mut write = |rows: String| Ok(out.write_all(rows.as_bytes())?);
        if let Some(name) = &args.spellings {
            return write(spelling_rows(name, args, &input, &selection)?);
        }
        if args.json {
            return input.scan(&selection, Needs::TEXT, json_rows, write);
        }
        if !args.count {
            return input.scan(&selection, Needs::ROWS, table_rows, write);
        }
        let mut total = 0;
        let add = |games| {
            total += games;
            Ok(())
        };
        input.scan(&selection, Needs::default(), |found| Ok(found.hits.len()), add)?;
        Ok(writeln!(out, "{total}")?)
    })
}
