//! `export`: the selected games, in any format.

use std::{
    io::{self, Write},
    sync::atomic::{AtomicBool, Ordering},
};

use anyhow::{Result, bail};
use shakmaty::Color;

use super::{
    Context, Status, WrongCall,
    args::{self, SourcesArg},
    input::{Found, GameName, Input},
    output::{Output, Writes, check_game},
    place_args::PlaceArgs,
    selection::{FilterArgs, GameNumbers, Selection},
};
use crate::{
    collection::{Needs, Rename},
    export::{Export, Format},
    game::{Game, Line},
    pgn::Problem,
    rules::{Language, Notation, Style, color_name},
    store::is_archive,
};

#[derive(clap::Args)]
pub(super) struct ExportArgs {
    #[command(flatten)]
    sources: SourcesArg,
    /// Only these games, from 1: 3, or 3,7,10-12; a picture shows the first selected one
    #[arg(long, value_name = "N")]
    game: Option<GameNumbers>,
    /// By default the extension of -o, else pgn
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// How moves are written
    #[arg(long, value_parser = args::notation())]
    notation: Option<Notation>,
    /// The piece letters to write
    #[arg(long, value_parser = args::language())]
    lang: Option<Language>,
    #[command(flatten)]
    place: PlaceArgs,
    /// Respell the player whose whole name is OLD; may be repeated
    #[arg(long, value_name = "OLD=NEW")]
    rename: Vec<Rename>,
    /// Turn pictures and pages: Black is at the bottom, unless an Orientation tag had it there
    #[arg(long)]
    flip: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: FilterArgs,
}

impl ExportArgs {
    fn format(&self) -> Result<Format, WrongCall> {
        if let Some(format) = self.format {
            return Ok(format);
        }
        let Some(path) = &self.output.file else { return Ok(Format::Pgn) };
        if let Some(format) = Format::of_path(path) {
            return Ok(format);
        }
        match path.extension() {
            // An archive has a refusal of its own.
            Some(extension) if !extension.eq_ignore_ascii_case("txt") && !is_archive(path) => {
                Err(WrongCall(format!(
                    "plyback cannot write .{} files: end the name in .pgn, .json, .html, .svg, .png or .gif, or give --format",
                    extension.display()
                )))
            }
            _ => Ok(Format::Pgn),
        }
    }
}

pub(super) fn run(args: &ExportArgs, context: &Context) -> Result<Status> {
    let format = args.format()?;
    if args.place.place().is_some() && !format.is_picture() {
        bail!(WrongCall("--move and --ply are for the formats svg, png and gif".into()));
    }
    if matches!(format, Format::Png | Format::Gif) && args.output.is_terminal() {
        bail!(WrongCall("a picture cannot be printed on the terminal; name a file with -o".into()));
    }
    let style =
        Style { notation: args.notation.unwrap_or_default(), language: args.lang.unwrap_or_default() };
    let export =
        Export { format, style, theme: context.settings.theme, bottom: Color::from_white(!args.flip) };
    let selection =
        Selection { numbers: args.game.clone(), renames: args.rename.clone(), ..args.filters.selection()? };
    let writes = match format {
        Format::Pgn => Writes::games(&selection),
        Format::Json => Writes::Text,
        Format::Svg | Format::Png | Format::Gif | Format::Html => Writes::Document,
    };
    let input = Input::of(&args.sources, context)?;
    args.output.write_from(&input, writes, |out| {
        if format.is_picture() {
            write_picture(args, &export, &input, selection, out)
        } else {
            write_games(&export, &input, &selection, out)
        }
    })
}

/// The work of one block.
struct Part {
    source: usize,
    text: String,
    problems: Vec<Problem>,
}

/// `--flip` turns the board from the side that the game itself asks for.
fn oriented(export: &Export, game: &Game) -> Export {
    match export.format {
        Format::Pgn | Format::Json => *export,
        _ => Export { bottom: export.bottom ^ (game.tags.orientation() == Some(Color::Black)), ..*export },
    }
}

/// Appends one game to `text`.
fn write_game(export: &Export, name: &GameName, game: &Game, text: &mut String) -> io::Result<()> {
    let start = text.len();
    oriented(export, game).text(game, name.number, text);
    match export.format {
        Format::Json => text.insert_str(start + "{".len(), &name.source_field()),
        Format::Pgn => check_game(&text[start..])
            .map_err(|error| io::Error::other(format!("game {} was not written: {error}", name.number)))?,
        _ => {}
    }
    Ok(())
}

fn write_games(export: &Export, input: &Input, selection: &Selection, out: &mut dyn Write) -> Result<()> {
    let renames_used: Vec<_> = selection.renames.iter().map(|_| AtomicBool::new(false)).collect();
    let write_block = |found: Found| {
        let source = found.source;
        // Room for the whole of a usual block spares growing the text while it is written.
        let room =
            if selection.is_everything() { found.visit.block.extent.span.min(1 << 20) * 5 / 4 } else { 0 };
        let mut text = String::with_capacity(room as usize);
        let mut written = Ok(());
        let problems = found.read(|name, reading| {
            for (rename, is_used) in selection.renames.iter().zip(&renames_used) {
                if Color::ALL.into_iter().any(|side| {
                    rename.applies_to(reading.game.tags.get(color_name(side)).unwrap_or_default())
                }) {
                    is_used.store(true, Ordering::Relaxed);
                }
            }
            Rename::apply(&selection.renames, &mut reading.game.tags);
            if !reading.refused && written.is_ok() {
                written = write_game(export, &name, &reading.game, &mut text);
            }
        })?;
        written?;
        Ok(Part { source, text, problems })
    };
    // The head waits for the first games, so that a source without any gives no output.
    let mut head = export.head(&input.title());
    input.scan(selection, Needs::TEXT, write_block, |part| {
        input.report(part.source, &part.problems);
        out.write_all(std::mem::take(&mut head).as_bytes())?;
        Ok(out.write_all(part.text.as_bytes())?)
    })?;
    for (rename, is_used) in selection.renames.iter().zip(renames_used) {
        if !is_used.into_inner() {
            input.tell(&format!("plyback: warning: no player written had the whole name '{}'; `list --spellings` shows the names", rename.old));
        }
    }
    Ok(out.write_all(export.tail().as_bytes())?)
}

fn write_picture(
    args: &ExportArgs,
    export: &Export,
    input: &Input,
    mut selection: Selection,
    out: &mut dyn Write,
) -> Result<()> {
    if selection.is_everything() {
        selection.numbers = Some(GameNumbers::only(1));
    }
    let first = input.with_games(&selection, |games| Ok(games.next()))?;
    let Some((_, game)) = first.filter(|(_, game)| game.unplayable.is_none()) else {
        bail!("there is no game to draw");
    };
    let line = args.place.line(&game)?;
    let line = if export.format == Format::Gif { Line::up_to(&game, line.cursor()) } else { line };
    Ok(oriented(export, &game).single(&game, &line, out)?)
}
