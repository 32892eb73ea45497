//! `show` and `fen`: one position in any form.

use std::io::{self, Read};

use anyhow::{Context as _, Result, bail};
use shakmaty::Color;

use super::{
    Context,
    args::{PlaceArgs, SourceArg},
    output::Output,
};
use crate::{
    game::{Game, Line},
    jobs::output::Content,
    library::{Library, ScanError, Selection},
    picture::Scene,
    rules::{
        Position, Style, Variant, ascii_diagram, board_list, board_map, editor_url, parse_fen,
        parse_position, state_in_words,
    },
    viewer::{color_depth, printed_board},
};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Form {
    Board,
    Ascii,
    Fen,
    List,
    Map,
    Url,
}

#[derive(clap::Args)]
struct FormArgs {
    /// The form to print the position in
    #[arg(long, value_enum, default_value = "board")]
    format: Form,
    /// Turn the board: Black is at the bottom, unless an Orientation tag had it there
    #[arg(long)]
    flip: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub(super) struct ShowArgs {
    #[command(flatten)]
    source: SourceArg,
    /// The game's number in the file, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    game: usize,
    #[command(flatten)]
    place: PlaceArgs,
    #[command(flatten)]
    form: FormArgs,
}

#[derive(clap::Args)]
pub(super) struct FenArgs {
    /// A FEN, list, map, diagram or lichess URL; - reads it from standard input
    #[arg(required = true, value_name = "POSITION")]
    words: Vec<String>,
    /// The rules to check a FEN by, where its shape does not tell
    #[arg(long, value_name = "NAME")]
    variant: Option<Variant>,
    #[command(flatten)]
    form: FormArgs,
}

impl FormArgs {
    fn bottom(&self, unflipped: Color) -> Color {
        unflipped ^ self.flip
    }

    fn text(&self, position: &Position, scene: &Scene, caption: &str) -> Result<String> {
        let is_for_chess_only = matches!(self.format, Form::List | Form::Map | Form::Url);
        if is_for_chess_only && position.variant() == Variant::Dobutsu {
            bail!("the list, map and url forms are for chess only; Dōbutsu has board, ascii and fen");
        }
        Ok(match self.format {
            Form::Board => {
                printed_board(scene, self.output.is_terminal().then(color_depth))
                    + caption
                    + &state_in_words(position)
            }
            Form::Ascii => ascii_diagram(position),
            Form::Fen => position.fen(),
            Form::List => board_list(position),
            Form::Map => board_map(position),
            Form::Url => editor_url(position),
        })
    }
}

/// A game that cannot be played has had its error told.
pub(super) fn playable_game(library: &Library, number: usize, context: &Context) -> Result<Game, ScanError> {
    library.first_game(&Selection::of_number(number), &context.task)?.ok_or(ScanError::NothingRead)
}

pub(super) fn game(args: &ShowArgs, context: &Context) -> Result<()> {
    let library = context.library_of(&args.source.path)?;
    args.form.output.write(context, &library, Content::Text, &mut |out| {
        let game = playable_game(&library, args.game, context)?;
        let id = Line::main_at(&game, args.place.place().or(library.named_place()))?.cursor();
        let bottom = args.form.bottom(game.tags.orientation().unwrap_or(Color::White));
        let scene = Scene::of_snapshot(&game, id, bottom, context.settings.theme);
        let caption = format!("{}\n{}. ", game.tags.title(), game.label(id, Style::default()));
        let text = args.form.text(&game[id].position, &scene, &caption)?;
        Ok(writeln!(out, "{}", text.trim_end_matches('\n'))?)
    })
}

pub(super) fn position(args: &FenArgs, context: &Context) -> Result<()> {
    let mut text = args.words.join(" ");
    if text == "-" {
        text = io::read_to_string(io::stdin().take(1 << 16)).context("standard input")?;
    }
    let position = match args.variant {
        Some(variant) => parse_fen(&text, Some(variant)),
        None => parse_position(&text),
    };
    let position = position.context("invalid position")?;
    let scene = Scene::of_position(&position, args.form.bottom(Color::White), context.settings.theme);
    args.form.output.print(context, &args.form.text(&position, &scene, "")?)
}
