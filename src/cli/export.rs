//! `export`: the selected games, in any format.

use anyhow::Result;

use super::{
    Context, WrongCall,
    args::{self, PlaceArgs, SourcesArg},
    engine_args::ReviewFlags,
    output::Output,
    selection::FilterArgs,
};
use crate::{
    export::{Format, Layout, Orientation},
    jobs::export::{self, Shown},
    library::{GameNumbers, Rename, Selection},
    rules::{Language, Notation, Style},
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
    #[command(flatten, next_help_heading = "The answers of a worksheet or a quiz")]
    review_flags: ReviewFlags,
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
            "--flip cannot turn puzzles: the side to move is at the bottom"
        } else if self.review_flags.are_given() && !self.layout.is_some_and(Layout::holds_exercises) {
            "an engine is only asked for --layout quiz and --layout worksheet"
        } else {
            return Ok(());
        };
        Err(WrongCall(refusal.into()))
    }
}

pub(super) fn run(args: &ExportArgs, context: &Context) -> Result<()> {
    let format = args.format()?;
    args.check(format)?;
    let style =
        Style { notation: args.notation.unwrap_or_default(), language: args.lang.unwrap_or_default() };
    let selection =
        Selection { numbers: args.game.clone(), renames: args.rename.clone(), ..args.filters.selection()? };
    let library = context.library(&args.sources, &args.output)?;
    let options = export::Options {
        selection,
        format,
        style: (args.notation.is_some() || args.lang.is_some()).then_some(style),
        theme: context.settings.theme,
        orientation: if args.flip { Orientation::Flipped } else { Orientation::Usual },
        layout: args.layout.unwrap_or_default(),
        title: args.title.clone(),
        shown: Shown::MainLine(args.place.place().or(library.named_place().filter(|_| format.is_picture()))),
    };
    let review = options.layout.holds_exercises().then(|| args.review_flags.review(context)).transpose()?;
    let output = Output { renames: args.rename.clone(), ..args.output.clone() };
    output.write(context, &library, format.into(), &mut |out| {
        if export::run(&library, &options, review.as_ref(), &context.task, out)? == export::Written::Games(0)
        {
            context.tell_why_none(&library, &options.selection.filter)?;
        }
        Ok(())
    })
}
