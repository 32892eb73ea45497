//! The games that pass a filter, sorted by any column.

use std::collections::HashMap;

use rayon::prelude::*;

use super::{
    Block, Found, Hit, Library, Match, ScanError, Selection,
    index::Row,
    units::{Unit, search_units},
};
use crate::{task::Task, text::folded};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::VariantArray)]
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
                key: sorter.key(found.block, &found.block.rows()[hit.index]),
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
