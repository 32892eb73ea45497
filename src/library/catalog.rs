//! Games as a list shows them.

use std::sync::Arc;

use shakmaty::Outcome;

use super::{Block, Round, index::Rows};
use crate::game::Game;

/// The games of a collection, as far as they have been listed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalog {
    /// In file order, each with at least one game.
    pub(super) blocks: Arc<Vec<Arc<Block>>>,
    pub(super) progress: Option<f64>,
}

impl Catalog {
    pub(crate) fn len(&self) -> usize {
        self.blocks.last().map_or(0, |block| block.extent.indexes().end)
    }

    /// How much of the source has been listed, from 0 to 1, while that goes on.
    pub(crate) fn progress(&self) -> Option<f64> {
        self.progress
    }

    pub(crate) fn summary(&self, index: usize) -> Option<Summary> {
        let (block, index) = self.locate(index)?;
        Some(block.summary(index))
    }

    /// The block that holds a game, and the game's index in it.
    pub(super) fn locate(&self, game: usize) -> Option<(&Block, usize)> {
        let block =
            self.blocks.get(self.blocks.partition_point(|block| block.extent.indexes().end <= game))?;
        Some((block, game - block.extent.first))
    }
}

/// What a list shows of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Summary {
    pub(crate) white: String,
    pub(crate) black: String,
    pub(crate) event: String,
    pub(crate) white_elo: Option<u16>,
    pub(crate) black_elo: Option<u16>,
    pub(crate) result: Outcome,
    pub(crate) year: Option<u32>,
    pub(crate) eco: Option<String>,
    pub(crate) round: Option<Round>,
    /// A puzzle's.
    pub(crate) rating: Option<u16>,
    pub(crate) themes: Option<String>,
}

impl Summary {
    pub(crate) fn of_game(game: &Game) -> Self {
        Self::of_row(&Rows::of_tags(&game.tags), 0)
    }

    fn of_row(table: &Rows, index: usize) -> Self {
        let (row, exercise) = (&table.rows[index], table.exercise(index));
        let [white_elo, black_elo] = row.ratings.map(|rating| (rating > 0).then_some(rating));
        Self {
            white: table.names.get(row.white).to_owned(),
            black: table.names.get(row.black).to_owned(),
            event: table.names.get(row.event).to_owned(),
            white_elo,
            black_elo,
            result: row.result(),
            year: row.year(),
            eco: row.eco(),
            round: row.round,
            rating: exercise.map(|exercise| exercise.difficulty).filter(|&rating| rating > 0),
            themes: exercise
                .map(|exercise| table.names.get(exercise.themes))
                .filter(|&themes| themes != "?")
                .map(str::to_owned),
        }
    }
}

impl Block {
    /// Needs the block's rows.
    pub(crate) fn summary(&self, index: usize) -> Summary {
        Summary::of_row(&self.table, index)
    }
}
