//! Finding a game again by its content, after its file has changed.

use std::{
    collections::{HashMap, HashSet},
    sync::Arc,
};

use crate::{
    game::Game,
    library::{Catalog, Collection, Summary},
    order::OrderBy,
    pgn::to_pgn,
    store::Checksums,
};

/// Games with the same players and event have to be read to be told apart. Past this many, the
/// game counts as not found, which loses nothing: it is then kept beside the others.
const MOST_READ: usize = 20_000;

pub(super) fn names(summary: &Summary) -> u32 {
    crc32fast::hash(format!("{}\n{}\n{}", summary.white, summary.black, summary.event).as_bytes())
}

fn of(names: u32, pgn: &str) -> Checksums {
    Checksums { names, pgn: crc32fast::hash(pgn.as_bytes()) }
}

pub(super) fn of_game(game: &Game) -> Checksums {
    of(names(&Summary::of_game(game)), &to_pgn(game))
}

/// A game as it was last read or saved. Every journal write asks each edited game for its checksums.
#[derive(Clone)]
pub(super) struct StoredGame {
    pub(super) pgn: Arc<str>,
    pub(super) checksums: Checksums,
}

impl StoredGame {
    pub(super) fn new(pgn: Arc<str>, names: u32) -> Self {
        Self { checksums: of(names, &pgn), pgn }
    }
}

/// Finds games in one collection, and gives no game out twice.
pub(super) struct Finder<'a> {
    collection: &'a Collection,
    catalog: Catalog,
    /// Built for the first game that is no longer where it was.
    by_names: Option<HashMap<u32, Vec<usize>>>,
    taken: HashSet<usize>,
}

impl<'a> Finder<'a> {
    /// Waits until the whole collection is listed.
    pub(super) fn new(collection: &'a Collection) -> Self {
        Self { collection, catalog: collection.wait_until_indexed(), by_names: None, taken: HashSet::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.catalog.len()
    }

    fn is_at(&self, checksums: Checksums, index: usize) -> bool {
        if self.taken.contains(&index) {
            return false;
        }
        let Some(summary) = self.catalog.summary(index) else { return false };
        if names(&summary) != checksums.names {
            return false;
        }
        let Ok(Some(reading)) = self.collection.read(index) else { return false };
        of(checksums.names, &to_pgn(&reading.game)) == checksums
    }

    /// The games with these players and this event, the nearest to `near` first.
    pub(super) fn namesakes(&mut self, wanted: u32, near: usize) -> Vec<usize> {
        let by_names = self.by_names.get_or_insert_with(|| {
            let mut by_names = HashMap::<u32, Vec<usize>>::new();
            for index in 0..self.catalog.len() {
                if let Some(summary) = self.catalog.summary(index) {
                    by_names.entry(names(&summary)).or_default().push(index);
                }
            }
            by_names
        });
        let mut indexes = by_names.get(&wanted).cloned().unwrap_or_default();
        indexes.order_by_key(|index| index.abs_diff(near));
        indexes
    }

    /// Of several copies, takes the one nearest to where the game was.
    pub(super) fn find(&mut self, checksums: Checksums, was_at: usize) -> Option<usize> {
        let mut found = was_at;
        if !self.is_at(checksums, was_at) {
            let candidates = self.namesakes(checksums.names, was_at);
            found = candidates.into_iter().take(MOST_READ).find(|&index| self.is_at(checksums, index))?;
        }
        self.taken.insert(found);
        Some(found)
    }
}
