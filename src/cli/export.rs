//! `export`: the selected games, in any format.

use std::io::Write;

use anyhow::{Result, bail};
use shakmaty::Color;

use super::{
    Context, Status, WrongCall,
    args::{self, Filters, PlaceArgs, SourceArg},
    input::{Input, no_such_game, read_batch},
    output::Output,
};
use crate::{
    export::{Export, Format},
    game::{Game, Line},
    library::{Query, Visit},
    pgn::{Batch, Problem, Reading},
    rules::{Language, Notation, Style},
};

#[derive(clap::Args)]
pub(super) struct ExportArgs {
    #[command(flatten)]
    source: SourceArg,
    /// Only this game, from 1; a picture shows the first selected one
    #[arg(long, value_name = "N")]
    game: Option<usize>,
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
    /// Put Black at the bottom of pictures and pages
    #[arg(long)]
    flip: bool,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: Filters,
}

/// The work of one batch.
#[derive(Default)]
struct Part {
    text: String,
    /// For a picture: the first selected game.
    first: Option<Game>,
    problems: Vec<Problem>,
    /// Some text cannot be written: a game past a limit, or words between games.
    is_partial: bool,
}

impl Part {
    fn add(&mut self, export: &Export, number: usize, reading: &Reading) {
        match () {
            _ if reading.refused => self.is_partial = true,
            _ if export.format.is_picture() => _ = self.first.get_or_insert_with(|| reading.game.clone()),
            _ => export.text(&reading.game, number, &mut self.text),
        }
    }
}

pub(super) fn run(args: &ExportArgs, context: &Context) -> Result<Status> {
    let format = args.format.or_else(|| Format::of_path(args.output.file.as_ref()?)).unwrap_or(Format::Pgn);
    let style =
        Style { notation: args.notation.unwrap_or_default(), language: args.lang.unwrap_or_default() };
    let export =
        Export { format, style, theme: context.settings.theme, bottom: Color::from_white(!args.flip) };
    if args.place.place().is_some() && !format.is_picture() {
        bail!(WrongCall("--move and --ply are for the formats svg, png and gif".into()));
    }
    if matches!(format, Format::Png | Format::Gif) && args.output.is_terminal() {
        bail!(WrongCall("a picture cannot be printed on the terminal; name a file with -o".into()));
    }
    let extension =
        args.output.file.as_ref().and_then(|path| path.extension()).filter(|_| args.format.is_none());
    if format == Format::Pgn
        && extension.is_some_and(|own| !own.eq_ignore_ascii_case("pgn") && own != "txt")
        && !args.output.is_archive()
    {
        super::tell(
            "plyback: warning: writing PGN, since the name ends in none of .json, .svg, .png, .gif and .html",
        );
    }
    let query = args.filters.query()?;
    let mut input = Input::open(&args.source, context)?;
    if format != Format::Pgn || args.game.is_some() || query != Query::default() {
        args.output.spare(&input.source)?;
    }
    args.output.write(|out| {
        let (mut head, mut first) = (Some(export.head(&input.source.short_name())), None);
        select(args, &export, &query, context, &mut input, |input, part| {
            input.report(&part.problems, false);
            if part.is_partial && args.output.replaces(&input.source) {
                bail!(
                    "{} was left as it is, since the export would lose some of its text; name another file",
                    input.source.name()
                );
            }
            first = first.take().or(part.first);
            out.write_all(head.take().unwrap_or_default().as_bytes())?;
            Ok(out.write_all(part.text.as_bytes())?)
        })?;
        if input.broke_off {
            args.output.spare(&input.source)?;
        }
        if format.is_picture() {
            picture(args, &export, first, out)?;
        }
        out.write_all(export.tail().as_bytes())?;
        Ok(input.status)
    })
}

fn select(
    args: &ExportArgs,
    export: &Export,
    query: &Query,
    context: &Context,
    input: &mut Input,
    mut take: impl FnMut(&mut Input, Part) -> Result<()>,
) -> Result<()> {
    let whole = |batch: &Batch| {
        let mut part = Part { text: String::with_capacity(batch.bytes.len() * 5 / 4), ..Part::default() };
        let problems =
            read_batch(batch, context.input_language, |number, reading| part.add(export, number, reading));
        Part { problems, is_partial: part.is_partial || batch.games().count() < batch.pieces.len(), ..part }
    };
    if *query != Query::default() {
        let found = |visit: &Visit| {
            let (mut numbers, first) = (Vec::new(), visit.block.extent.first + 1);
            query.for_each_hit(&visit.block, |hit| numbers.push(first + hit.index));
            numbers.retain(|&number| args.game.is_none_or(|wanted| wanted == number));
            let games = visit.block.extent.games;
            let Some(last) = numbers.last() else { return Ok((games, Part::default())) };
            let mut batch = visit.batch(last - first)?.into_owned();
            batch.pieces.retain(|piece| {
                piece.kind != crate::pgn::PieceKind::Skipped && numbers.binary_search(&piece.number).is_ok()
            });
            Ok((games, whole(&batch)))
        };
        let mut games = 0;
        input.each_block(query, true, found, |input, (count, part)| {
            games += count;
            take(input, part)
        })?;
        return match args.game.filter(|number| !(1..=games).contains(number)) {
            Some(number) => bail!(no_such_game(&input.source, number, games)),
            None => Ok(()),
        };
    }
    match args.game.or(export.format.is_picture().then_some(1)) {
        Some(number) => {
            let mut part = Part::default();
            part.add(export, number, &input.game(number)?);
            take(input, part)
        }
        None => input.each_batch(whole, take).map(drop),
    }
}

fn picture(args: &ExportArgs, export: &Export, game: Option<Game>, out: &mut dyn Write) -> Result<()> {
    let Some(game) = game.filter(|game| game.unplayable.is_none()) else { bail!("there is no game to draw") };
    let line = args.place.line(&game)?;
    let line = if export.format == Format::Gif { Line::up_to(&game, line.cursor()) } else { line };
    Ok(export.single(&game, &line, out)?)
}
