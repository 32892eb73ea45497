//! The engine's answers for each reviewed game, kept in the cache folder.
//!
//! A game has one file: a checksum on the first line, and an [`Entry`] as JSON on the second. It is
//! put in place by a rename, so a reader sees all of it or none. A file that is damaged, of another
//! version or for another key is passed over. Nothing here can fail a review.

use std::{
    fs,
    io::{self, Write},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::Arc,
};

use serde::{Deserialize, Serialize};

use super::{effort::Plan, search::Searched};
use crate::{
    engine::{Analysis, Variation, WhatIf},
    game::Game,
    order::OrderBy,
    rules::{Play, Position},
};

/// Goes up when the format changes.
const VERSION: u32 = 1;
/// Goes up when the short searches around an error change, since the older answers would be misread.
const WHAT_IFS_REVISION: u32 = 3;
/// The files are spread over 256 folders, and each keeps its newest so many.
const GAMES_PER_FOLDER: usize = 200;

/// What is known of one game, as one engine searches it by one plan.
pub(super) struct Answers {
    pub(super) game: Arc<Game>,
    /// As the engine names itself; empty until one has begun.
    pub(super) engine_name: String,
    pub(super) stretches: Vec<RangeInclusive<usize>>,
    /// For each stretch, its positions; none until it has been searched.
    pub(super) found: Vec<Option<Vec<Searched>>>,
    path: PathBuf,
    key: String,
}

#[derive(Default, Serialize, Deserialize)]
struct CachedGame {
    version: u32,
    key: String,
    engine: String,
    stretches: Vec<Option<Vec<StoredSearch>>>,
}

#[derive(Serialize, Deserialize)]
struct StoredSearch {
    nodes: u64,
    depth: u32,
    /// Each is a score and its moves, such as `0.31 e2e4 e7e5`.
    lines: Vec<String>,
    /// The moves that were given, and the line after them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    what_ifs: Vec<(String, String)>,
}

fn key_of(game: &Game, engine_identity: &str, plan: Plan) -> String {
    let start = game.start();
    let mut key = format!("{engine_identity}; {plan:?}; {}; {};", start.variant().into_str(), start.fen());
    for (parent, play) in game.main_line().filter_map(|id| game[id].origin) {
        key += &format!(" {}", game[parent].position.uci(play));
    }
    if let Plan::Adaptive(_) = plan {
        key += &format!("; what-ifs {WHAT_IFS_REVISION}");
    }
    // A repetition at the end is a draw only if nobody won.
    if game.claimable_draw(game.end()).is_some() && game.result().winner().is_some() {
        key += "; decided";
    }
    key
}

fn read_entry(path: &Path, key: &str) -> Option<CachedGame> {
    let text = fs::read_to_string(path).ok()?;
    let (checksum, json) = text.trim_end().split_once('\n')?;
    let entry: CachedGame = serde_json::from_str(json).ok()?;
    (entry.version == VERSION && entry.key == key && checksum == checksum_of(json)).then_some(entry)
}

impl Answers {
    /// As much as the cache has.
    pub(super) fn recall(cache_folder: &Path, game: Game, engine_identity: &str, plan: Plan) -> Self {
        let key = key_of(&game, engine_identity, plan);
        let name = checksum_of(&key);
        let path = cache_folder.join("reviews").join(&name[..2]).join(name + ".json");
        let positions = main_positions(&game);
        let stretches =
            if game.unplayable.is_some() { Vec::new() } else { plan.stretches(positions.len() - 1) };
        let entry = read_entry(&path, &key).unwrap_or_default();
        let mut found = vec![None; stretches.len()];
        for ((found, stored), plies) in found.iter_mut().zip(entry.stretches).zip(&stretches) {
            *found = stored.and_then(|stored| read_stretch(&stored, &positions[plies.clone()]));
        }
        Self { game: Arc::new(game), engine_name: entry.engine, stretches, found, path, key }
    }

    pub(super) fn store(&self) -> io::Result<()> {
        let positions = main_positions(&self.game);
        let found = self.found.iter().zip(&self.stretches);
        let stored = found.map(|(found, plies)| write_stretch(found.as_ref()?, &positions[plies.clone()]));
        let (key, engine) = (self.key.clone(), self.engine_name.clone());
        let entry = CachedGame { version: VERSION, key, engine, stretches: stored.collect() };
        let json = serde_json::to_string(&entry)?;
        let folder = self.path.parent().ok_or(io::ErrorKind::NotFound)?;
        fs::create_dir_all(folder)?;
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(format!("{}\n{json}\n", checksum_of(&json)).as_bytes())?;
        file.persist(&self.path)?;
        remove_oldest(folder, GAMES_PER_FOLDER)
    }
}

fn checksum_of(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

fn main_positions(game: &Game) -> Vec<&Position> {
    game.main_line().map(|id| &game[id].position).collect()
}

/// None if an answer was hurried, or has no score, as a move from an engine's book has not.
fn write_stretch(found: &[Searched], positions: &[&Position]) -> Option<Vec<StoredSearch>> {
    let mut stored = Vec::new();
    for (Searched { analysis, nodes, was_hurried }, position) in found.iter().zip(positions) {
        if *was_hurried || analysis.score().is_none() {
            return None;
        }
        let lines = analysis.lines.iter().map(|line| write_line(line, position)).collect();
        let what_ifs = analysis.what_ifs.iter().map(|what_if| write_what_if(what_if, position)).collect();
        stored.push(StoredSearch { nodes: *nodes, depth: analysis.depth, lines, what_ifs });
    }
    Some(stored)
}

fn read_stretch(stored: &[StoredSearch], positions: &[&Position]) -> Option<Vec<Searched>> {
    let mut found = Vec::new();
    for (search, position) in stored.iter().zip(positions) {
        let lines = search.lines.iter().map(|text| read_line(text, position)).collect::<Option<_>>()?;
        let what_ifs =
            search.what_ifs.iter().map(|texts| read_what_if(texts, position)).collect::<Option<_>>()?;
        let analysis = Analysis { depth: search.depth, lines, book_move: None, what_ifs };
        found.push(Searched { analysis, nodes: search.nodes, was_hurried: false });
    }
    Some(found)
}

fn write_what_if(WhatIf { given, line }: &WhatIf, start: &Position) -> (String, String) {
    (write_moves(given, start), write_line(line, &start.after_line(given)))
}

fn read_what_if((given, line): &(String, String), start: &Position) -> Option<WhatIf> {
    let given = start.parse_line(given.split_whitespace())?;
    Some(WhatIf { line: read_line(line, &start.after_line(&given))?, given })
}

/// Each move has a space before it.
fn write_moves(plays: &[Play], start: &Position) -> String {
    let mut position = start.clone();
    let mut text = String::new();
    for &play in plays {
        text += &format!(" {}", position.uci(play));
        position.play(play);
    }
    text
}

fn write_line(line: &Variation, start: &Position) -> String {
    line.score.to_command() + &write_moves(&line.plays, start)
}

fn read_line(text: &str, start: &Position) -> Option<Variation> {
    let mut words = text.split(' ');
    let score = words.next()?.parse().ok()?;
    Some(Variation { score, plays: start.parse_line(words)? })
}

/// This also clears away, in time, the temporary files of runs that were killed.
fn remove_oldest(folder: &Path, keep: usize) -> io::Result<()> {
    let mut files: Vec<fs::DirEntry> = fs::read_dir(folder)?.filter_map(Result::ok).collect();
    let surplus = files.len().saturating_sub(keep);
    if surplus > 0 {
        files.order_by_key(|file| file.metadata().and_then(|facts| facts.modified()).ok());
        for file in &files[..surplus] {
            // Another run may have removed it already.
            let _ = fs::remove_file(file.path());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, SystemTime};

    use super::*;
    use crate::pgn::testing::game;

    const FIXTURE: &str = include_str!("../../tests/fixtures/review-cache-v1.json");

    /// What is recalled of a game whose file holds this text.
    fn recalled(text: &str, folder: &Path, moves: &str) -> Answers {
        let recall = || Answers::recall(folder, game(moves), "an engine", Plan::Flat { nodes: 1000 });
        let path = recall().path;
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        recall()
    }

    #[test]
    fn a_version_1_file_is_read_and_written_back_the_same() {
        let folder = tempfile::tempdir().unwrap();
        let answers = recalled(FIXTURE, folder.path(), "1. e4 e5 *");
        let first = &answers.found[0].as_ref().unwrap()[0].analysis;
        assert_eq!(answers.game.start().spell_line(&first.lines[0].plays, Default::default()), "1. e4 c5");
        assert_eq!(answers.found[2], None);
        fs::remove_file(&answers.path).unwrap();
        answers.store().unwrap();
        assert_eq!(fs::read_to_string(&answers.path).unwrap(), FIXTURE);
    }

    #[test]
    fn a_hurried_search_is_not_kept() {
        let folder = tempfile::tempdir().unwrap();
        let mut answers = recalled(FIXTURE, folder.path(), "1. e4 e5 *");
        answers.found[0].as_mut().unwrap()[0].was_hurried = true;
        answers.store().unwrap();
        let kept = read_entry(&answers.path, &answers.key).unwrap().stretches;
        assert!(kept[0].is_none() && kept[1].is_some());
    }

    #[test]
    fn a_damaged_or_foreign_file_is_passed_over() {
        let folder = tempfile::tempdir().unwrap();
        for text in ["", &FIXTURE[..FIXTURE.len() / 2], &FIXTURE.replace("0.31", "9.31")] {
            assert_eq!(recalled(text, folder.path(), "1. e4 e5 *").found, [None, None, None]);
        }
        assert_eq!(recalled(FIXTURE, folder.path(), "1. e4 c5 *").found, [None, None, None]);
    }

    #[test]
    fn a_full_folder_loses_its_oldest_files() {
        let folder = tempfile::tempdir().unwrap();
        for age in [3, 1, 4, 2] {
            let file = fs::File::create(folder.path().join(age.to_string())).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age * 60)).unwrap();
        }
        remove_oldest(folder.path(), 2).unwrap();
        assert_eq!(
            ["1", "2", "3", "4"].map(|name| folder.path().join(name).exists()),
            [true, true, false, false]
        );
    }
}
