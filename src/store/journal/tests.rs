use std::fs;

use tempfile::TempDir;

use super::*;
use crate::store::Folders;

const VERSION_1: &str = include_str!("../../../tests/fixtures/journal-v1.journal");
const VERSION_2: &str = include_str!("../../../tests/fixtures/journal-v2.journal");

fn with_journal(text: &str) -> (TempDir, Folders) {
    Folders::holding(|folders| folders.journals().join("old.journal"), text)
}

/// The work in a journal that opens without a notice.
fn opened(text: &str) -> Work {
    let mut found = find_interrupted(&with_journal(text).1);
    assert!(found.notices.is_empty());
    found.runs.remove(0).journals.remove(0).work
}

fn work_on(pgn: &str) -> Work {
    let game = EditedGame { pgn: pgn.into(), original: None };
    Work { games: [(Slot::Added(0), game)].into(), ..Work::default() }
}

/// Another test's fork can hold a dead journal's lock for an instant.
fn recovered(folders: &Folders) -> Interrupted {
    (0..1000).find_map(|_| find_interrupted(folders).runs.pop()).unwrap()
}

fn bytes_on_disk(folders: &Folders) -> u64 {
    fs::read_dir(folders.journals()).unwrap().map(|entry| entry.unwrap().metadata().unwrap().len()).sum()
}

#[test]
fn version_1_opens_whole() {
    let work = opened(VERSION_1);
    assert_eq!(work.header.name, "club.pgn");
    assert_eq!(work.games.keys().collect::<Vec<_>>(), [&Slot::Stored(1), &Slot::Added(0)]);
    assert!(work.games[&Slot::Stored(1)].pgn.contains("(1... c5 {Sicilian})"));
    assert_eq!(work.removed, [(Slot::Stored(0), Removal::default())].into());
    let cursor = work.cursor.as_ref().unwrap();
    assert_eq!(cursor.spot, Spot { slot: Slot::Stored(1), turns: vec![(1, 1)], ply: 2 });
    assert_eq!(cursor.seats.unwrap().level, 3);
}

#[test]
fn version_2_opens_whole() {
    let work = opened(VERSION_2);
    let edited = &work.games[&Slot::Stored(1)];
    assert_eq!(&*edited.pgn, "[White \"Anna\"]\n\n1. e4 e5 {Open} *\n");
    assert_eq!(edited.original, Some(Checksums { names: 11, pgn: 12 }));
    assert_eq!(
        work.removed,
        [(Slot::Stored(0), Removal { original: Some(Checksums { names: 21, pgn: 22 }), keeper: None })]
            .into()
    );
    let cursor = work.cursor.as_ref().unwrap();
    assert_eq!(cursor.spot.slot, Slot::Added(0));
    assert_eq!(cursor.played_from, Some(Spot { slot: Slot::Stored(1), turns: Vec::new(), ply: 1 }));
}

#[test]
fn version_3_opens_whole() {
    let work = opened(include_str!("../../../tests/fixtures/journal-v3.journal"));
    assert_eq!(work.header.beside, Some("/games/masters.pgn".into()));
    assert_eq!(
        work.removed[&Slot::Stored(0)].keeper,
        Some(Keeper { path: Some("/games/a.pgn".into()), game: 4 })
    );
}

#[test]
fn a_newer_or_damaged_journal_is_set_aside_whole() {
    for (text, why, salvaged) in [
        (VERSION_1.replace("\"plyback_journal\":1", "\"plyback_journal\":99"), "newer", 0),
        ("nonsense".into(), "damaged", 0),
        (VERSION_1[..VERSION_1.len() - 9].into(), "damaged", 1),
    ] {
        let (_root, folders) = with_journal(&text);
        let found = find_interrupted(&folders);
        assert!(found.notices[0].contains(why), "{:?}", found.notices);
        assert_eq!(found.runs.len(), salvaged);
        assert_eq!(fs::read_to_string(folders.journals().join("old.set-aside")).unwrap(), text);
    }
}

#[test]
fn a_live_journal_is_never_taken_and_stays_small() {
    let (_root, folders) = Folders::temporary();
    let mut journal = Journals::default().start(&folders);
    for edit in 10..50 {
        journal.keep(work_on(&edit.to_string().repeat(120_000))).unwrap();
    }
    assert!(find_interrupted(&folders).runs.is_empty());
    assert!(bytes_on_disk(&folders) < 6 << 20);
    drop(journal);
    let found = recovered(&folders);
    assert_eq!(found.journals[0].work, work_on(&"49".repeat(120_000)));
    assert!(find_interrupted(&folders).runs.is_empty(), "an offered journal is taken too");
}

#[test]
fn typing_in_a_huge_game_writes_only_what_was_typed() {
    let (_root, folders) = Folders::temporary();
    let mut journal = Journals::default().start(&folders);
    let half = "1. e4 é5 ".repeat(5_000);
    let mut rng = fastrand::Rng::with_seed(1);
    let mut comment = Vec::new();
    let mut pgn = String::new();
    for _ in 0..200 {
        // Letters that share bytes would show a patch that cuts one in two.
        comment.insert(rng.usize(..=comment.len()), rng.choice(['a', 'é', 'è', 'ĩ', '♞']).unwrap());
        pgn = format!("{half}{{{}}}{half}", String::from_iter(&comment));
        journal.keep(work_on(&pgn)).unwrap();
    }
    assert!(bytes_on_disk(&folders) < pgn.len() as u64 + 200 * 150);
    drop(journal);
    assert_eq!(recovered(&folders).journals[0].work, work_on(&pgn));
}

#[cfg(unix)]
#[test]
fn a_deleted_journal_is_noticed_and_written_again() {
    let (_root, folders) = Folders::temporary();
    let mut journal = Journals::default().start(&folders);
    journal.keep(work_on("1. e4 *")).unwrap();
    fs::remove_dir_all(&folders.state).unwrap();
    assert!(!journal.is_on_disk());
    journal.keep(work_on("1. e4 e5 *")).unwrap();
    assert!(journal.is_on_disk() && find_interrupted(&folders).runs.is_empty());
    drop(journal);
    assert_eq!(recovered(&folders).journals[0].work, work_on("1. e4 e5 *"));
}

#[cfg(unix)]
#[test]
fn a_keeper_whose_path_is_not_utf8_costs_no_edits() {
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};
    let (_root, folders) = Folders::temporary();
    let keeper = Keeper { path: Some(OsStr::from_bytes(b"/games/R\xe9ti.pgn").into()), game: 0 };
    let mut work = work_on("1. e4 *");
    work.removed.insert(Slot::Stored(0), Removal { original: None, keeper: Some(keeper) });
    Journals::default().start(&folders).keep(work.clone()).unwrap();
    assert_eq!(recovered(&folders).journals[0].work.games, work.games);
}
