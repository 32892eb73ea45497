//! Any set of games: where they come from, their index, filters and opening statistics.

mod append;
mod catalog;
mod chessbase;
mod converted;
mod copies;
mod exercises;
mod explore;
mod figures;
mod filter;
mod index;
mod listed;
mod names;
mod opener;
mod parts;
mod same_game;
mod scan;
mod search;
mod sources;
mod spellings;
mod summary;
mod versions;

#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::Path,
};

pub(crate) use append::{append_chosen_games, append_games};
pub(crate) use catalog::Catalog;
pub(crate) use copies::copies;
pub(crate) use explore::{Counts, Exploration, TopGame, explore};
pub(crate) use figures::{Figures, Tally};
pub(crate) use filter::{FILTERS, Filter, FilterError, Hit, THEMES, material_term, structure_term};
pub(crate) use index::{Block, Extent, Needs};
pub(crate) use names::NameQuery;
pub(crate) use opener::Opener;
pub(crate) use same_game::{Certainty, Likeness};
pub(crate) use scan::{Meter, Scan, Visit};
pub(crate) use search::{Column, Digest, Match, Order, Searched, search};
pub(crate) use sources::{check_not_imported, find_sources};
pub(crate) use spellings::{Rename, Spelling, Spellings, spellings};
pub(crate) use summary::Summary;
pub(crate) use versions::{group_versions, pair_versions};

use crate::{
    pgn::{Reading, Remark, Source},
    store::{Expected, Fingerprint, Rewrite, SaveError},
};

/// One version of one source. A game is its index, from 0.
pub(crate) trait Collection: Send + Sync {
    fn source(&self) -> &Source;

    /// The fingerprint of the file or sample as it was read. A pipe has none.
    fn fingerprint(&self) -> Option<&Fingerprint>;

    /// Whether it is a plain PGN file, which can be saved in place.
    fn is_writable(&self) -> bool;

    /// False once another program has written into a large file, so that offsets mean nothing.
    fn is_intact(&self) -> bool;

    /// The games listed so far. It never waits.
    fn catalog(&self) -> Catalog;

    /// Waits until so many games are listed, or all.
    fn catalog_of(&self, games: usize) -> Catalog;

    /// All the games, with their moves. The first call reads those, and reports its progress.
    fn catalog_with_moves(&self, progress: &dyn Fn(f64)) -> io::Result<Catalog>;

    /// Why the list ended before the source did.
    fn failure(&self) -> Option<String>;

    /// What a source that is not PGN left out or lacks, to tell once it is opened.
    fn remarks(&self) -> &[Remark];

    /// Reads one game, or none if the source has fewer.
    fn read(&self, index: usize) -> io::Result<Option<Reading>>;

    /// A pass over all the games, in order. It waits until they are listed.
    fn scan(&self) -> io::Result<Scan>;

    /// Writes all the games with the changes, and copies the bytes of the untouched ones.
    fn save(&self, changes: &Changes, path: &Path, expected: &Expected) -> Result<Fingerprint, SaveError>;
}

/// What a save changes in a collection. Games are given as PGN.
#[derive(Clone, Debug, Default)]
pub(crate) struct Changes {
    pub(crate) replaced: BTreeMap<usize, String>,
    pub(crate) removed: BTreeSet<usize>,
    pub(crate) added: Vec<String>,
    /// Converts the whole file, for text that its own encoding cannot hold.
    pub(crate) as_utf8: bool,
}

/// Saves games that have no source.
pub(crate) fn save_new(games: &[String], path: &Path, expected: &Expected) -> Result<Fingerprint, SaveError> {
    check_not_imported(path)?;
    Rewrite { added: games.to_vec(), ..Rewrite::default() }.save(path, expected)
}
