//! Searches over open collections, with the games that have been edited since.

use std::{
    collections::{BTreeMap, HashMap},
    io,
    sync::Arc,
};

use rayon::prelude::*;

use super::{Block, Collection, Filter, Hit, Needs, copies::hide_later_copies, index::Row};
use crate::{game::Game, text::folded};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Column {
    #[default]
    Number,
    White,
    WhiteElo,
    Black,
    BlackElo,
    Result,
    Date,
    Eco,
    Event,
}

impl Column {
    pub(crate) const ALL: [Self; 9] = [
        Self::Number,
        Self::White,
        Self::WhiteElo,
        Self::Black,
        Self::BlackElo,
        Self::Result,
        Self::Date,
        Self::Eco,
        Self::Event,
    ];

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Number => "#",
            Self::White => "White",
            Self::Black => "Black",
            Self::WhiteElo | Self::BlackElo => "Elo",
            Self::Result => "Result",
            Self::Date => "Year",
            Self::Eco => "ECO",
            Self::Event => "Event",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Order {
    pub(crate) column: Column,
    pub(crate) descending: bool,
}

/// A game that a search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Match {
    /// Its source's index among those searched.
    pub(crate) source: u32,
    /// Its index in that source.
    pub(crate) game: u32,
    /// The ply to open it at.
    pub(crate) ply: Option<u32>,
}

/// What a search needs of a game that differs from its file: its tags and moves.
#[derive(Clone, Debug)]
pub(crate) struct Digest(Arc<Block>);

impl Digest {
    pub(crate) fn of(game: &Game) -> Self {
        Self(Arc::new(Block::of_game(game)))
    }
}

/// A collection as it stands with its unsaved edits.
#[derive(Clone, Default)]
pub(crate) struct Searched {
    pub(crate) collection: Option<Arc<dyn Collection>>,
    pub(crate) edited: BTreeMap<usize, Digest>,
    /// Their indexes follow the collection's last.
    pub(crate) added: Vec<Digest>,
}

/// A block of one of the sources searched.
pub(super) struct Unit<'a> {
    pub(super) block: Arc<Block>,
    pub(super) source: usize,
    /// The index of its first game in the source.
    pub(super) first: usize,
    /// For a block of the file: the games that have newer versions.
    outdated: Option<&'a BTreeMap<usize, Digest>>,
    /// By index. It is empty where there is none, or copies count.
    pub(super) is_later_copy: Vec<bool>,
}

impl Unit<'_> {
    /// How many are searched before their results are gathered, so that a million are not held twice.
    pub(super) const AT_ONCE: usize = 32;

    pub(super) fn hits(&self, filter: &Filter) -> io::Result<Vec<Hit>> {
        let mut hits = filter.hits(&self.block)?;
        if let Some(outdated) = self.outdated
            && outdated.range(self.block.extent.indexes()).next().is_some()
        {
            hits.retain(|hit| !outdated.contains_key(&(self.first + hit.index)));
        }
        if !self.is_later_copy.is_empty() {
            hits.retain(|hit| !self.is_later_copy[hit.index]);
        }
        Ok(hits)
    }

    pub(super) fn to_match(&self, hit: Hit) -> Match {
        Match { source: self.source as u32, game: (self.first + hit.index) as u32, ply: hit.ply }
    }
}

/// Every block of the sources. Without a need for moves it takes the games that are listed so far.
pub(super) fn units<'a>(
    sources: &'a [Searched],
    needs: Needs,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Vec<Unit<'a>>, String> {
    let mut units = Vec::new();
    for (source, searched) in sources.iter().enumerate() {
        let catalog = match &searched.collection {
            Some(collection) if needs.lines => collection
                .catalog_with_moves(&|done| progress((source as f64 + done) / sources.len() as f64))
                .map_err(|error| format!("{}: {error}", collection.source().short_name()))?,
            Some(collection) if searched.added.is_empty() => collection.catalog(),
            Some(collection) => collection.catalog_of(usize::MAX),
            None => Default::default(),
        };
        for block in catalog.blocks.iter() {
            let outdated = Some(&searched.edited);
            units.push(Unit {
                block: Arc::clone(block),
                source,
                first: block.extent.first,
                outdated,
                is_later_copy: Vec::new(),
            });
        }
        let edited = searched.edited.iter().map(|(&index, digest)| (index, digest));
        for (first, digest) in edited.chain((catalog.len()..).zip(&searched.added)) {
            units.push(Unit {
                block: Arc::clone(&digest.0),
                source,
                first,
                outdated: None,
                is_later_copy: Vec::new(),
            });
        }
    }
    Ok(units)
}

/// The blocks as a filter needs them, without the copies that it does not count.
pub(super) fn units_for<'a>(
    sources: &'a [Searched],
    filter: &Filter,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Vec<Unit<'a>>, String> {
    if !filter.is_unique() {
        return units(sources, filter.needs(), progress);
    }
    let mut units = units(sources, Needs::LINES, progress)?;
    hide_later_copies(&mut units, filter).map_err(|error| error.to_string())?;
    Ok(units)
}

/// The games that pass, in the order asked for. `progress` is called only while moves are first read.
pub(crate) fn search(
    sources: &[Searched],
    filter: &Filter,
    order: Order,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Vec<Match>, String> {
    let units = units_for(sources, filter, progress)?;
    let sorter = Sorter::new(&units, order.column);
    // Room that is never filled takes no memory, whereas growing would leave the smaller lists behind.
    let mut found = Vec::with_capacity(units.iter().map(|unit| unit.block.extent.games).sum());
    for some in units.chunks(Unit::AT_ONCE) {
        let keyed = |unit: &Unit| {
            let key = |hit: Hit| {
                Keyed::new(sorter.key(&unit.block, &unit.block.rows()[hit.index]), unit.to_match(hit))
            };
            Ok(unit.hits(filter)?.into_iter().map(key).collect::<Vec<_>>())
        };
        let parts: io::Result<Vec<_>> = some.par_iter().map(keyed).collect();
        found.extend(parts.map_err(|error| error.to_string())?.into_iter().flatten());
    }
    found.par_sort_unstable_by_key(|found| (found.key, found.source, found.game));
    if order.descending {
        found.reverse();
    }
    let mut matches: Vec<_> = found.into_iter().map(Keyed::into_match).collect();
    matches.shrink_to_fit();
    Ok(matches)
}

/// A match with its sorting key. It is no larger than the match, which then takes its place.
struct Keyed {
    key: u32,
    source: u32,
    game: u32,
    ply: u32,
}

impl Keyed {
    const NO_PLY: u32 = u32::MAX;

    fn new(key: u32, Match { source, game, ply }: Match) -> Self {
        Self { key, source, game, ply: ply.unwrap_or(Self::NO_PLY) }
    }

    fn into_match(self) -> Match {
        Match { source: self.source, game: self.game, ply: Some(self.ply).filter(|&ply| ply != Self::NO_PLY) }
    }
}

/// Gives each game a number to sort by, which spares a million string comparisons.
struct Sorter<'a> {
    column: Column,
    /// Each name's place in the alphabet, if the column has names.
    ranks: HashMap<&'a str, u32>,
}

impl<'a> Sorter<'a> {
    fn new(units: &'a [Unit], column: Column) -> Self {
        let mut ranks = HashMap::new();
        if matches!(column, Column::White | Column::Black | Column::Event) {
            for name in units.iter().flat_map(|unit| unit.block.table.names.iter()) {
                ranks.insert(name, 0);
            }
            let mut names: Vec<_> = ranks.keys().copied().collect();
            names.sort_by_cached_key(|&name| (folded(name), name));
            ranks.extend(names.into_iter().zip(0..));
        }
        Self { column, ranks }
    }

    fn key(&self, block: &Block, row: &Row) -> u32 {
        let rank = |id| self.ranks.get(block.name(id)).copied().unwrap_or_default();
        match self.column {
            Column::Number => 0,
            Column::White => rank(row.white),
            Column::Black => rank(row.black),
            Column::Event => rank(row.event),
            Column::WhiteElo => row.ratings[0].into(),
            Column::BlackElo => row.ratings[1].into(),
            Column::Result => row.result.into(),
            Column::Date => row.date,
            Column::Eco => row.eco.into(),
        }
    }
}
