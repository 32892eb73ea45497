//! `list`: one row for each selected game.

use std::{fmt::Write, io};

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use super::{
    Context, Status,
    args::{Filters, SourceArg},
    input::Input,
    output::Output,
};
use crate::{
    export::tags_json,
    library::{Block, Hit, Visit},
    pgn::{Reader, shortened},
};

#[derive(clap::Args)]
pub(super) struct ListArgs {
    #[command(flatten)]
    source: SourceArg,
    /// Print one JSON object for each game, with all its tags
    #[arg(long, conflicts_with = "count")]
    json: bool,
    /// Print only the number of games
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: Filters,
}

fn write_row(block: &Block, hit: Hit, out: &mut String) {
    let row = &block.rows()[hit.index];
    let [white, black, event] = block.names(row);
    let player = |name: &str, rating: u16| {
        let (name, rating) =
            (shortened(name, 23), if rating > 0 { rating.to_string() } else { String::new() });
        format!("{name}{} {rating:>4}", " ".repeat(24usize.saturating_sub(name.width())))
    };
    let _ = writeln!(
        out,
        "{:>7}  {}  {}  {:<7}  {:<4}  {:<3}  {}{}",
        block.extent.first + hit.index + 1,
        player(white, row.ratings[0]),
        player(black, row.ratings[1]),
        row.result().as_str(),
        row.year().map(|year| year.to_string()).unwrap_or_default(),
        row.eco().unwrap_or_default(),
        shortened(event, 60),
        hit.ply.map(|ply| format!("  (ply {ply})")).unwrap_or_default(),
    );
}

fn json_rows(visit: &Visit, hits: &[Hit], context: &Context) -> io::Result<String> {
    let Some(last) = hits.last() else { return Ok(String::new()) };
    let (batch, mut reader) = (visit.batch(last.index)?, Reader::preferring(context.input_language));
    let pieces: Vec<_> = batch.games().collect();
    let rows = hits.iter().map(|hit| {
        let (piece, ply) = (pieces[hit.index], hit.ply.map(|ply| format!(",\"ply\":{ply}")));
        format!(
            "{{\"game\":{},\"tags\":{}{}}}\n",
            piece.number,
            tags_json(&reader.tags(&batch, piece)),
            ply.unwrap_or_default()
        )
    });
    Ok(rows.collect())
}

pub(super) fn run(args: &ListArgs, context: &Context) -> Result<Status> {
    let query = args.filters.query()?;
    let mut input = Input::open(&args.source, context)?;
    args.output.spare(&input.source)?;

    let rows = |visit: &Visit| {
        let (mut hits, mut text) = (Vec::new(), String::new());
        query.for_each_hit(&visit.block, |hit| hits.push(hit));
        if args.json {
            text = json_rows(visit, &hits, context)?;
        } else if !args.count {
            hits.iter().for_each(|&hit| write_row(&visit.block, hit, &mut text));
        }
        Ok((hits.len(), text))
    };
    args.output.write(|out| {
        let mut total = 0;
        input.each_block(&query, !args.count, rows, |_, (count, text)| {
            total += count;
            Ok(out.write_all(text.as_bytes())?)
        })?;
        if args.count {
            writeln!(out, "{total}")?;
        }
        Ok(input.status)
    })
}
