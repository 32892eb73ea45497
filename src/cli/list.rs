//! `list`: one row for each selected game.

use std::fmt::Write;

use anyhow::Result;
use unicode_width::UnicodeWidthStr;

use super::{Context, args::SourcesArg, output::Output, selection::FilterArgs};
use crate::{
    export::{name_fields, tags_json},
    jobs::output::Content,
    library::{Found, Library, Needs, Texts},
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

fn table_rows(found: &Found, library: &Library) -> String {
    let mut rows = String::new();
    for (hit, game) in found.summaries() {
        let name = library.name_of(hit.game);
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
    rows
}

fn json_rows(mut texts: Texts, library: &Library) -> String {
    let mut rows = String::new();
    while let Some((at, tags)) = texts.next_tags() {
        let ply = or_blank(at.ply.map(|ply| format!(",\"ply\":{ply}")));
        let _ = writeln!(
            rows,
            "{{{},\"tags\":{}{ply}}}",
            name_fields(&library.name_of(at.game)),
            tags_json(&tags)
        );
    }
    rows
}

pub(super) fn run(args: &ListArgs, context: &Context) -> Result<()> {
    let selection = args.filters.selection()?;
    let library = context.library(&args.sources, &args.output)?;
    let task = &context.task;
    let mut is_empty = true;
    args.output.write(context, &library, Content::Text, &mut |out| {
        let mut write = |rows: String| {
            is_empty &= rows.is_empty();
            Ok(out.write_all(rows.as_bytes())?)
        };
        if let Some(name) = &args.spellings {
            return library.spellings(name, &selection, task)?.iter().try_for_each(|spelling| {
                write(if args.json {
                    serde_json::to_string(spelling)? + "\n"
                } else {
                    format!("{:>7}  {}\n", spelling.games, spelling.name)
                })
            });
        }
        if args.json {
            return library.scan_texts(&selection, task, |texts| Ok(json_rows(texts, &library)), write);
        }
        if !args.count {
            return library.scan(&selection, Needs::ROWS, task, |found| table_rows(found, &library), write);
        }
        let mut total = 0;
        library.scan(
            &selection,
            Needs::default(),
            task,
            |found| found.len(),
            |games| {
                total += games;
                anyhow::Ok(())
            },
        )?;
        write(format!("{total}\n"))?;
        is_empty = total == 0;
        Ok(())
    })?;
    match &args.spellings {
        Some(name) if is_empty => {
            task.inform(format!("No name is like '{name}'.{}", library.nearest_names(name, task)))
        }
        None if is_empty => context.tell_why_none(&library, &selection.filter)?,
        _ => {}
    }
    Ok(())
}
