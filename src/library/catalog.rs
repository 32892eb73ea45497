//! The blocks of an open file, as far as they have been read, and searches over them.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Block, Exploration, Query, Row};
use crate::game::folded;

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
        ["#", "White", "Elo", "Black", "Elo", "Result", "Year", "ECO", "Event"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Order {
    pub(crate) column: Column,
    pub(crate) descending: bool,
}

/// A game that a search found: its index in the file, and the ply to open it at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Match {
    pub(crate) game: u32,
    pub(crate) ply: Option<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    /// In file order, each with at least one game.
    pub(super) blocks: Vec<Arc<Block>>,
    /// How much of the file has been read, from 0 to 1, while that goes on.
    pub(crate) progress: Option<f64>,
}

impl Catalog {
    pub(crate) fn len(&self) -> usize {
        self.blocks.last().map_or(0, |block| block.extent.first + block.extent.games)
    }

    /// The block that holds a game, and the game's index in it.
    pub(crate) fn locate(&self, game: usize) -> Option<(&Block, usize)> {
        let block = self
            .blocks
            .get(self.blocks.partition_point(|block| block.extent.first + block.extent.games <= game))?;
        Some((block, game - block.extent.first))
    }

    pub(crate) fn search(&self, query: &Query, order: Order) -> Vec<Match> {
        let in_block = |block: &Arc<Block>| {
            let ranks = matches!(order.column, Column::White | Column::Black | Column::Event)
                .then(|| name_keys(block));
            let mut found = Vec::new();
            query.for_each_hit(block, |hit| {
                let key =
                    sort_key(&block.rows()[hit.index], order.column, ranks.as_deref().unwrap_or_default());
                let game = (block.extent.first + hit.index) as u32;
                found.push((key, Match { game, ply: hit.ply.map(|ply| ply as u32) }));
            });
            found
        };
        let mut found: Vec<_> = self.blocks.par_iter().flat_map_iter(in_block).collect();
        if order.column != Column::Number {
            found.par_sort_unstable_by_key(|&(key, found)| (key, found.game));
        }
        if order.descending {
            found.reverse();
        }
        let mut matches: Vec<_> = found.into_iter().map(|(_, found)| found).collect();
        matches.shrink_to_fit();
        matches
    }

    pub(crate) fn explore(&self, query: &Query) -> Exploration {
        let parts = self.blocks.par_iter().map(|block| Exploration::of_block(block, query));
        parts.reduce(Exploration::default, Exploration::merged)
    }
}

/// Names sort by their first twenty letters, which spares a million string comparisons.
type SortKey = [u8; 20];

fn padded(bytes: &[u8]) -> SortKey {
    std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0))
}

fn name_keys(block: &Block) -> Vec<SortKey> {
    block.table.names.iter().map(|name| padded(folded(name).as_bytes())).collect()
}

fn sort_key(row: &Row, column: Column, names: &[SortKey]) -> SortKey {
    let name = |id: u32| names.get(id as usize).copied().unwrap_or_default();
    let number = |value: u32| padded(&value.to_be_bytes());
    match column {
        Column::Number => SortKey::default(),
        Column::White => name(row.white),
        Column::Black => name(row.black),
        Column::Event => name(row.event),
        Column::WhiteElo => number(row.ratings[0].into()),
        Column::BlackElo => number(row.ratings[1].into()),
        Column::Result => number(row.result_order().into()),
        Column::Date => number(row.date),
        Column::Eco => number(row.eco.into()),
    }
}
