//! `branch`: the command-line twin of typing moves in the viewer.

use anyhow::{Result, anyhow};

use super::{
    Context, Status,
    args::{self, PlaceArgs, SourceArg},
    input::Input,
    output::Output,
};
use crate::{
    game::{BranchAs, Edit},
    pgn::{shortened, to_pgn},
    rules::Language,
};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Role {
    /// A side line
    Variation,
    /// The main line; the old one becomes a variation
    Main,
    /// The only line; the result comes from the board
    Game,
}

#[derive(clap::Args)]
#[command(mut_group("place", |group| group.required(true)))]
pub(super) struct BranchArgs {
    #[command(flatten)]
    source: SourceArg,
    /// The game's number in the file, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    game: usize,
    #[command(flatten)]
    place: PlaceArgs,
    /// What the new moves become
    #[arg(long = "as", value_enum, default_value = "variation")]
    role: Role,
    /// The piece letters of the moves
    #[arg(long, value_parser = args::language())]
    lang: Option<Language>,
    /// The moves to play: Nf3, g1f3, O-O; Z0 is a null move
    #[arg(required = true, value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    output: Output,
}

pub(super) fn run(args: &BranchArgs, context: &Context) -> Result<Status> {
    let mut input = Input::open(&args.source, context)?;
    args.output.spare(&input.source)?;
    let mut game = input.game(args.game)?.game;
    if game.unplayable.is_some() {
        return Ok(Status::BadInput);
    }
    let from = args.place.line(&game)?.cursor();
    let (mut position, mut plays) = (game[from].position.clone(), Vec::new());
    let words = args.moves.iter().flat_map(|text| text.split_whitespace());
    let unnumbered = words.map(|word| match word.trim_start_matches(|c: char| c.is_ascii_digit()) {
        rest if rest.starts_with('.') => rest.trim_start_matches('.'),
        _ => word,
    });
    for word in unnumbered.filter(|word| !word.is_empty()) {
        let play = position.parse_move(word, args.lang.or(context.input_language).unwrap_or_default());
        let play = play
            .map_err(|why| anyhow!("{} {} is {why}", position.move_number().dotted(), shortened(word, 30)))?;
        position.play(play);
        plays.push(play);
    }
    let how = [BranchAs::Variation, BranchAs::MainLine, BranchAs::Game][args.role as usize];
    Edit::new(&mut game).branch(from, &plays, how);
    args.output.print(&to_pgn(&game)).map(|_| input.status)
}
