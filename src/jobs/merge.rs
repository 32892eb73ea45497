//! Joining the versions of each game into one, or all games into a tree.

use std::{collections::HashMap, io::Write};

use super::{JobError, versions::read_versions};
use crate::{
    game::{Edit, Game},
    library::{Library, Selection, group_versions},
    pgn::to_pgn,
    review::remove_review,
    store::check_game,
    task::Task,
    text::counted,
};

/// As many as plyback reads in one game.
const MOST_TREE_MOVES: usize = 500_000;

pub(crate) fn run(
    library: &Library,
    selection: &Selection,
    task: &Task,
    out: &mut dyn Write,
) -> Result<(), JobError> {
    let versions = read_versions(library, selection, task)?;
    let sources: Vec<_> = versions.chunk_by(|a, b| a.at.file == b.at.file).collect();
    let likenesses: Vec<Vec<_>> =
        sources.iter().map(|games| games.iter().map(|game| &game.likeness).collect()).collect();
    let groups = group_versions(&likenesses);
    for group in &groups {
        let mut members = group.iter().map(|version| &sources[version.source][version.game]);
        let Some(first) = members.next() else { continue };
        let mut merged = None;
        for other in members.filter(|other| other.pgn != first.pgn) {
            for dropped in Edit::new(merged.get_or_insert_with(|| first.game())).merge(&other.game()) {
                task.inform(format!("Game {}: {dropped}", library.name_of(other.at)));
            }
        }
        let pgn = merged.map_or_else(|| first.pgn.clone(), |game| to_pgn(&game));
        check_game(&pgn)?;
        writeln!(out, "{pgn}")?;
    }
    task.inform(format!("Joined {} into {}", counted(versions.len(), "game"), groups.len()));
    Ok(())
}

/// Writes one tree for each starting position, of the games' first `most_plies` half-moves.
pub(crate) fn run_into_trees(
    library: &Library,
    selection: &Selection,
    most_plies: usize,
    task: &Task,
    out: &mut dyn Write,
) -> Result<(), JobError> {
    let mut trees: Vec<Game> = Vec::new();
    let mut places = HashMap::new();
    let mut games = library.games(selection, task);
    for (_, mut game) in games.by_ref().filter(|(_, game)| game.unplayable.is_none()) {
        let start = game.start();
        let place = *places.entry((start.variant(), start.key())).or_insert_with(|| {
            trees.push(Game::new(start.clone()));
            trees.len() - 1
        });
        // Clocks and scores would pile up on the moves that many games share, and an engine's lines
        // would pass for the games' own.
        remove_review(&mut game);
        game.drop_records();
        Edit::new(&mut trees[place]).merge_moves(&game, most_plies);
        if trees[place].id_bound() > MOST_TREE_MOVES {
            return Err(JobError::TreeTooLarge);
        }
    }
    games.finish()?;
    for mut tree in trees {
        tree.tags.set("Event", "Repertoire");
        let pgn = to_pgn(&tree);
        check_game(&pgn).map_err(|_| JobError::TreeTooLarge)?;
        writeln!(out, "{pgn}")?;
    }
    Ok(())
}
