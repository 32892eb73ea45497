//! `merge`: the versions of each game as one, or all games as one tree.

use std::{collections::HashMap, io::Write};

use anyhow::{Context as _, Result, bail};

use super::{
    Context, Status,
    args::SourcesArg,
    input::Input,
    output::{Output, Writes, check_game},
    selection::{FilterArgs, Selection},
    versions::Versions,
};
use crate::{
    game::{Edit, Game},
    library::group_versions,
    pgn::to_pgn,
    text::counted,
};

/// As many as plyback reads in one game.
const MOST_TREE_MOVES: usize = 500_000;
const ADVICE: &str = "--plies or a filter makes it smaller";

#[derive(clap::Args)]
pub(super) struct MergeArgs {
    #[command(flatten)]
    sources: SourcesArg,
    /// Join all games that have the same start into one tree, such as a repertoire
    #[arg(long)]
    tree: bool,
    /// Only the first N half-moves of each line
    #[arg(long, value_name = "N", requires = "tree")]
    plies: Option<usize>,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    filters: FilterArgs,
}

pub(super) fn run(args: &MergeArgs, context: &Context) -> Result<Status> {
    let selection = args.filters.selection()?;
    let input = Input::of(&args.sources, context)?;
    if args.tree {
        let most_plies = args.plies.unwrap_or(usize::MAX);
        args.output
            .write_from(&input, Writes::SomeGames, |out| write_trees(&input, &selection, most_plies, out))
    } else {
        args.output.write_from(&input, Writes::games(&selection), |out| write_merged(&input, &selection, out))
    }
}

fn write_merged(input: &Input, selection: &Selection, out: &mut dyn Write) -> Result<()> {
    let versions = Versions::read(input, selection)?;
    let groups = group_versions(&versions.likenesses);
    for group in &groups {
        let mut held = group.iter().map(|version| &versions.games[version.source][version.game]);
        let Some(first) = held.next() else { continue };
        let others: Vec<_> = held.filter(|other| other.pgn != first.pgn).collect();
        let mut pgn = first.pgn.clone();
        if !others.is_empty() {
            let mut game = first.game();
            for other in others {
                Edit::new(&mut game).merge(&other.game());
            }
            pgn = to_pgn(&game);
        }
        check_game(&pgn)?;
        writeln!(out, "{pgn}")?;
    }
    let read = versions.games.iter().map(Vec::len).sum();
    input.tell(&format!("Joined {} into {}", counted(read, "game"), groups.len()));
    Ok(())
}

fn write_trees(input: &Input, selection: &Selection, most_plies: usize, out: &mut dyn Write) -> Result<()> {
    let mut trees: Vec<Game> = Vec::new();
    let mut places = HashMap::new();
    input.with_games(selection, |games| {
        for (_, mut game) in games.filter(|(_, game)| game.unplayable.is_none()) {
            let start = game.start();
            let place = *places.entry((start.variant(), start.key())).or_insert_with(|| {
                trees.push(Game::new(start.clone()));
                trees.len() - 1
            });
            // They would pile up on the moves that many games share.
            game.drop_records();
            Edit::new(&mut trees[place]).merge_moves(&game, most_plies);
            if trees[place].id_bound() > MOST_TREE_MOVES {
                bail!("the tree has grown past {MOST_TREE_MOVES} moves; {ADVICE}");
            }
        }
        Ok(())
    })?;
    for mut tree in trees {
        tree.tags.set("Event", "Repertoire");
        let pgn = to_pgn(&tree);
        check_game(&pgn).with_context(|| format!("the tree is too large; {ADVICE}"))?;
        writeln!(out, "{pgn}")?;
    }
    Ok(())
}
