use std::sync::Arc;

use super::{Block, Summary};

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
