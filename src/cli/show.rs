//! `show` and `fen`: one position in any form.

use std::io::{self, Read};

use anyhow::{Context as _, Result, bail};
use shakmaty::Color;

use super::{
    Context, Status,
    args::{self, PlaceArgs, SourceArg},
    input::Input,
    output::Output,
};
use crate::{
    picture::Scene,
    rules::{
        Position, Style, Variant, ascii_diagram, board_list, board_map, color_name, editor_url, parse_fen,
        parse_position,
    },
    terminal::{color_depth, printed_board},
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
    /// Put Black at the bottom of the board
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
    #[arg(long, value_name = "NAME", value_parser = args::variant)]
    variant: Option<Variant>,
    #[command(flatten)]
    form: FormArgs,
}

impl FormArgs {
    fn bottom(&self) -> Color {
        Color::from_white(!self.flip)
    }

    fn print(&self, position: &Position, scene: &Scene, caption: &str) -> Result<Status> {
        if position.variant() == Variant::Dobutsu && matches!(self.format, Form::List | Form::Map | Form::Url)
        {
            bail!("the list, map and url forms are for chess only; Dōbutsu has board, ascii and fen");
        }
        self.output.print(&match self.format {
            Form::Board => {
                let state = position.ending().map_or_else(
                    || format!("{} to move", color_name(position.turn())),
                    |end| end.to_string(),
                );
                printed_board(scene, self.output.is_terminal().then(color_depth)) + caption + &state
            }
            Form::Ascii => ascii_diagram(position),
            Form::Fen => position.fen(),
            Form::List => board_list(position),
            Form::Map => board_map(position),
            Form::Url => editor_url(position),
        })
    }
}

pub(super) fn game(args: &ShowArgs, context: &Context) -> Result<Status> {
    let mut input = Input::open(&args.source, context)?;
    args.form.output.spare(&input.source)?;
    let game = input.game(args.game)?.game;
    if game.unplayable.is_some() {
        return Ok(Status::BadInput);
    }
    let id = args.place.line(&game)?.cursor();
    let scene = Scene::of_snapshot(&game, id, args.form.bottom(), context.settings.theme);
    let caption = format!("{}\n{}. ", game.tags.title(), game.label(id, Style::default()));
    args.form.print(&game[id].position, &scene, &caption).map(|_| input.status)
}

pub(super) fn position(args: &FenArgs, context: &Context) -> Result<Status> {
    let mut text = args.words.join(" ");
    if text == "-" {
        text = io::read_to_string(io::stdin().take(1 << 16)).context("standard input")?;
    }
    let position =
        args.variant.map_or_else(|| parse_position(&text), |variant| parse_fen(&text, Some(variant)));
    let position = position.context("invalid position")?;
    args.form.print(&position, &Scene::of_position(&position, args.form.bottom(), context.settings.theme), "")
}
