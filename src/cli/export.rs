//! `export`: the selected games, in any format.

use std::{
    io::{self, Write},
    path::Path,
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
    export::{Export, Format, Layout, Orientation, Page, PageError, is_exercise},
    game::{Game, Line, Tags},
    library::{Needs, Rename},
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
    /// The kind of web page; by default viewer
    #[arg(long, value_enum)]
    layout: Option<Layout>,
    /// The title of a web page; by default the source's name
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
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
    /// Put the other side at the bottom of pictures and pages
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
        let usual = if self.layout.is_some() { Format::Html } else { Format::Pgn };
        let Some(path) = &self.output.file else { return Ok(usual) };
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
            _ => Ok(usual),
        }
    }

    /// Refuses flags that would do nothing in this format.
    fn check(&self, format: Format) -> Result<(), WrongCall> {
        let refusal = if self.place.place().is_some() && !format.is_picture() {
            "--move and --ply are for the formats svg, png and gif"
        } else if matches!(format, Format::Png | Format::Gif) && self.output.is_terminal() {
            "a picture cannot be printed on the terminal; name a file with -o"
        } else if (self.layout.is_some() || self.title.is_some()) && format != Format::Html {
            "--layout and --title are for web pages; end the name in .html, or give --format html"
        } else if self.flip && self.layout.is_some_and(Layout::holds_exercises) {
            "--flip cannot turn exercises: the side to move is at the bottom"
        } else {
            return Ok(());
        };
        Err(WrongCall(refusal.into()))
    }

    fn orientation(&self) -> Orientation {
        if self.flip { Orientation::Flipped } else { Orientation::Usual }
    }

    fn page(&self, export: &Export, input: &Input) -> Page {
        let layout = self.layout.unwrap_or_default();
        let title = self.title.clone().unwrap_or_else(|| usual_title(layout, input));
        let mut page = Page::new(layout, &title);
        page.theme = export.theme;
        page.orientation = self.orientation();
        if self.notation.is_some() || self.lang.is_some() {
            page.style = export.style;
        }
        page
    }
}

/// A handout's title is printed, so it is a file's name without the extension, or a plain word.
fn usual_title(layout: Layout, input: &Input) -> String {
    if layout == Layout::Viewer {
        return input.title();
    }
    if let [only] = input.sources()
        && let Some(stem) = only.path().and_then(Path::file_stem)
    {
        return stem.to_string_lossy().trim_end_matches(".pgn").trim_end_matches(".csv").replace('_', " ");
    }
    if layout.holds_exercises() { "Exercises".into() } else { "Games".into() }
}

pub(super) fn run(args: &ExportArgs, context: &Context) -> Result<Status> {
    let format = args.format()?;
    args.check(format)?;
    let style =
        Style { notation: args.notation.unwrap_or_default(), language: args.lang.unwrap_or_default() };
    let export = Export { format, style, theme: context.settings.theme, bottom: Color::White };
    let selection =
        Selection { numbers: args.game.clone(), renames: args.rename.clone(), ..args.filters.selection()? };
    let writes = match format {
        Format::Pgn => Writes::games(&selection),
        Format::Json => Writes::Text,
        Format::Svg | Format::Png | Format::Gif | Format::Html => Writes::Document,
    };
    let input = Input::of(&args.sources, context)?;
    args.output.write_from(&input, writes, |out| match format {
        Format::Svg | Format::Png | Format::Gif => write_picture(args, &export, &input, selection, out),
        Format::Html => write_page(&args.page(&export, &input), &input, &selection, out),
        Format::Pgn | Format::Json => write_games(&export, &input, &selection, out),
    })
}

/// Applies `--rename`, on any thread, and remembers which of the names were met.
struct Renamer<'a> {
    renames: &'a [Rename],
    used: Vec<AtomicBool>,
}

impl<'a> Renamer<'a> {
    fn new(renames: &'a [Rename]) -> Self {
        Self { renames, used: renames.iter().map(|_| AtomicBool::new(false)).collect() }
    }

    fn apply(&self, tags: &mut Tags) {
        for (rename, is_used) in self.renames.iter().zip(&self.used) {
            let has_name = |side| rename.applies_to(tags.get(color_name(side)).unwrap_or_default());
            if Color::ALL.into_iter().any(has_name) {
                is_used.store(true, Ordering::Relaxed);
            }
        }
        Rename::apply(self.renames, tags);
    }

    fn warn_of_unused(self, input: &Input) {
        for (Rename { old, .. }, is_used) in self.renames.iter().zip(self.used) {
            if !is_used.into_inner() {
                input.tell(&format!(
                    "plyback: warning: no player written had the whole name '{old}'; `list --spellings` shows the names"
                ));
            }
        }
    }
}

/// The work of one block.
struct Part {
    source: usize,
    text: String,
    problems: Vec<Problem>,
}

/// Appends one game to `text`.
fn write_game(export: &Export, name: &GameName, game: &Game, text: &mut String) -> io::Result<()> {
    let start = text.len();
    export.text(game, name.number, text);
    match export.format {
        Format::Json => text.insert_str(start + "{".len(), &name.source_field()),
        Format::Pgn => check_game(&text[start..])
            .map_err(|error| io::Error::other(format!("game {} was not written: {error}", name.number)))?,
        _ => {}
    }
    Ok(())
}

fn write_games(export: &Export, input: &Input, selection: &Selection, out: &mut dyn Write) -> Result<()> {
    let renamer = Renamer::new(&selection.renames);
    let write_block = |found: Found| {
        let source = found.source;
        // Room for the whole of a usual block spares growing the text while it is written.
        let room =
            if selection.is_everything() { found.visit.block.extent.span.min(1 << 20) * 5 / 4 } else { 0 };
        let mut text = String::with_capacity(room as usize);
        let mut written = Ok(());
        let problems = found.read(|name, reading| {
            renamer.apply(&mut reading.game.tags);
            if !reading.refused && written.is_ok() {
                written = write_game(export, &name, &reading.game, &mut text);
            }
        })?;
        written?;
        Ok(Part { source, text, problems })
    };
    input.scan(selection, Needs::TEXT, write_block, |part| {
        input.report(part.source, &part.problems);
        Ok(out.write_all(part.text.as_bytes())?)
    })?;
    renamer.warn_of_unused(input);
    Ok(())
}

fn write_page(page: &Page, input: &Input, selection: &Selection, out: &mut dyn Write) -> Result<()> {
    let renamer = Renamer::new(&selection.renames);
    let renamed = |(_, mut game): (GameName, Game)| {
        renamer.apply(&mut game.tags);
        game
    };
    // A source that cannot be read gives no games, and its own error says more than the page's.
    let written = input.with_games(selection, |games| match page.write(games.map(renamed), out) {
        Err(PageError::Io(error)) => Err(error.into()),
        other => Ok(other),
    })?;
    if let Some(warning) = written?.warning() {
        input.tell(&format!("plyback: warning: {warning}"));
    }
    renamer.warn_of_unused(input);
    Ok(())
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
    let mut line = args.place.line(&game)?;
    if export.format == Format::Gif {
        line = Line::up_to(&game, line.cursor());
    } else if args.place.place().is_none() && is_exercise(&game) {
        line.set_ply(0);
    }
    let export = Export { bottom: args.orientation().bottom(&game), ..*export };
    Ok(export.single(&game, &line, out)?)
}
