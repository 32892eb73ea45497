//! The games that pass a filter, sorted by any column.

use std::{collections::HashMap, path::Path};

use rayon::prelude::*;

use super::{
    Block, Found, Hit, Library, Match, Round, ScanError, Selection,
    units::{Unit, search_units},
};
use crate::{task::Task, text::folded};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
pub(crate) enum Column {
    #[default]
    Number,
    Round,
    Rating,
    Theme,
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
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Number => "#",
            Self::Round => "Rd",
            Self::Rating => "Rating",
            Self::Theme => "Theme",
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

/// A larger file takes days to review, so nobody waits for its count.
const QUICKLY_COUNTED_BYTES: u64 = 32 << 20;

impl Library {
    /// The selected games, in the order asked for.
    pub(crate) fn search(
        &self,
        selection: &Selection,
        order: Order,
        task: &Task,
    ) -> Result<Vec<Match>, ScanError> {
        let held = self.hold(task)?;
        held.wait_until_indexed();
        held.search_so_far(selection, order, task)
    }

    /// How many games are selected, unless a source can be read only once.
    pub(crate) fn count_if_quick(&self, selection: &Selection) -> Option<usize> {
        if let Some(chosen) = &selection.chosen {
            return Some(chosen.len());
        }
        let is_small_file = |path: &Path| {
            path.metadata().is_ok_and(|file| file.is_file() && file.len() < QUICKLY_COUNTED_BYTES)
        };
        let is_quick =
            self.is_held() || self.sources().all(|source| source.path().is_some_and(is_small_file));
        is_quick
            .then(|| self.search(selection, Order::default(), &Task::default()).ok())?
            .map(|games| games.len())
    }

    /// The same in a held library, among the games that are indexed so far, unless the filter needs their moves.
    pub(crate) fn search_so_far(
        &self,
        selection: &Selection,
        order: Order,
        task: &Task,
    ) -> Result<Vec<Match>, ScanError> {
        let units = self.units_for(selection, task)?;
        let sorter = Sorter::new(&units, order.column);
        // Room that is never filled takes no memory, whereas growing would leave the smaller lists behind.
        let mut all = Vec::with_capacity(units.iter().map(|unit| unit.block.extent.games).sum());
        let keyed = |_, found: Found| {
            let keyed = |&hit: &Hit| Keyed {
                key: sorter.key(found.block, hit.index),
                index: (found.first + hit.index) as u32,
                game: found.to_match(hit).game,
                ply: hit.ply.unwrap_or(Keyed::NO_PLY),
            };
            Ok(found.hits.iter().map(keyed).collect::<Vec<_>>())
        };
        for part in search_units(&units, selection, keyed) {
            task.check()?;
            all.extend(part?);
        }
        all.par_sort_unstable_by_key(|found| (found.key, found.game.file, found.index));
        if order.descending {
            all.reverse();
        }
        let to_match = |Keyed { game, ply, .. }| Match { game, ply: (ply != Keyed::NO_PLY).then_some(ply) };
        let mut matches: Vec<_> = all.into_iter().map(to_match).collect();
        matches.shrink_to_fit();
        Ok(matches)
    }
}

/// A match with what it is sorted by. The matches then take the place of these, in the same memory.
struct Keyed {
    key: u32,
    index: u32,
    game: super::GameRef,
    ply: u32,
}

impl Keyed {
    const NO_PLY: u32 = u32::MAX;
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
        if matches!(column, Column::White | Column::Black | Column::Event | Column::Theme) {
            for name in units.iter().flat_map(|unit| unit.block.table.names.iter()) {
                ranks.insert(name, 0);
            }
            let mut names: Vec<_> = ranks.keys().copied().collect();
            names.sort_by_cached_key(|&name| (folded(name), name));
            ranks.extend(names.into_iter().zip(0..));
        }
        Self { column, ranks }
    }

    fn key(&self, block: &Block, index: usize) -> u32 {
        let row = &block.rows()[index];
        let rank = |id| self.ranks.get(block.name(id)).copied().unwrap_or_default();
        match self.column {
            Column::Number => 0,
            Column::Round => row.round.map_or(0, Round::sort_key),
            Column::Rating => block.table.exercise(index).map_or(0, |exercise| exercise.difficulty.into()),
            Column::Theme => block.table.exercise(index).map_or(0, |exercise| rank(exercise.themes)),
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
