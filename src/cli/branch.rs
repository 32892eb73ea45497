//! `branch`: the command-line twin of typing moves in the viewer.

use anyhow::{Result, anyhow};

use super::{
    Context,
    args::{self, PlaceArgs, SourceArg},
    output::Output,
    show::playable_game,
};
use crate::{
    game::{BranchAs, Edit, Line},
    jobs::output::Content,
    pgn::to_pgn,
    rules::{Language, Play, Position, without_number},
    store::check_game,
    text::shortened,
};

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
    #[arg(long = "as", value_name = "ROLE", value_enum, default_value = "variation")]
    becomes: BranchAs,
    /// The piece letters of the moves
    #[arg(long, value_parser = args::language())]
    lang: Option<Language>,
    /// The moves to play: Nf3, g1f3, O-O; Z0 is a null move
    #[arg(required = true, value_name = "MOVE")]
    moves: Vec<String>,
    #[command(flatten)]
    output: Output,
}

fn read_moves(moves: &[String], mut position: Position, language: Language) -> Result<Vec<Play>> {
    let mut plays = Vec::new();
    let words = moves.iter().flat_map(|text| text.split_whitespace()).map(without_number);
    for word in words.filter(|word| !word.is_empty()) {
        let play = position
            .parse_move(word, language)
            .map_err(|why| anyhow!("{} {} is {why}", position.move_number().dotted(), shortened(word, 30)))?;
        position.play(play);
        plays.push(play);
    }
    Ok(plays)
}

pub(super) fn run(args: &BranchArgs, context: &Context) -> Result<()> {
    let library = context.library_of(&args.source.path)?;
    let language = args.lang.or(context.opener.options().language).unwrap_or_default();
    args.output.write(context, &library, Content::Pgn, &mut |out| {
        let mut game = playable_game(&library, args.game, context)?;
        let from = Line::main_at(&game, args.place.place().or(library.named_place()))?.cursor();
        let plays = read_moves(&args.moves, game[from].position.clone(), language)?;
        Edit::new(&mut game).branch(from, &plays, args.becomes);
        let pgn = to_pgn(&game);
        check_game(&pgn)?;
        Ok(out.write_all(pgn.as_bytes())?)
    })
}
