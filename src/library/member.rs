//! One source of a library, with the changes to it that are not saved.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, OnceLock},
};

use super::{
    Block, Collection,
    numbering::{FileId, GameId, GameRef, IdSupply, Numbering},
};
use crate::pgn::{Source, read_game};

/// A game that differs from its file, or has none. Its clones share the work of indexing it.
#[derive(Clone)]
pub(crate) struct Unsaved {
    pub(crate) pgn: Arc<str>,
    block: Arc<OnceLock<Arc<Block>>>,
}

impl From<Arc<str>> for Unsaved {
    fn from(pgn: Arc<str>) -> Self {
        Self { pgn, block: Arc::default() }
    }
}

impl Unsaved {
    pub(super) fn block(&self) -> Arc<Block> {
        Arc::clone(self.block.get_or_init(|| Block::of_game(&read_game(&self.pgn)).into()))
    }
}

/// Where the stored games come from.
#[derive(Clone)]
pub(super) enum Storage {
    /// Read from start to end by each scan, in bounded memory.
    Streamed(Source),
    Held(Arc<Collection>),
    /// There is no file, or it could not be opened.
    Nothing,
}

#[derive(Clone, Default)]
pub(crate) struct Edits {
    /// By the index of the stored game.
    pub(crate) replaced: BTreeMap<usize, Unsaved>,
    /// These follow the stored games.
    pub(crate) added: Vec<(GameId, Unsaved)>,
    pub(crate) removed: BTreeSet<GameId>,
}

#[derive(Clone)]
pub(crate) struct Member {
    pub(super) file: FileId,
    /// As messages call it.
    pub(super) name: Arc<str>,
    pub(super) storage: Storage,
    pub(super) edits: Edits,
    numbering: Arc<Numbering>,
    stored_games: OnceLock<usize>,
}

impl Member {
    /// An open file. Without a collection, it has only its added games.
    pub(crate) fn new(
        file: FileId,
        name: &str,
        collection: Option<Arc<Collection>>,
        numbering: Arc<Numbering>,
        edits: Edits,
    ) -> Self {
        let storage = collection.map_or(Storage::Nothing, Storage::Held);
        Self { file, name: name.into(), storage, edits, numbering, stored_games: OnceLock::new() }
    }

    pub(super) fn streamed(file: FileId, source: Source) -> Self {
        let numbering = IdSupply::default().numbering().into();
        let member = Self::new(file, &source.name(), None, numbering, Edits::default());
        Self { storage: Storage::Streamed(source), ..member }
    }

    pub(super) fn collection(&self) -> Option<&Collection> {
        match &self.storage {
            Storage::Held(collection) => Some(collection),
            Storage::Streamed(_) | Storage::Nothing => None,
        }
    }

    pub(super) fn source(&self) -> Option<&Source> {
        match &self.storage {
            Storage::Streamed(source) => Some(source),
            Storage::Held(collection) => Some(collection.source()),
            Storage::Nothing => None,
        }
    }

    /// The index of the first added game. It waits until the stored ones are counted.
    pub(super) fn first_added(&self) -> usize {
        *self
            .stored_games
            .get_or_init(|| self.collection().map_or(0, |stored| stored.wait_until_indexed().len()))
    }

    fn added_at(&self, index: usize) -> Option<&(GameId, Unsaved)> {
        if self.edits.added.is_empty() {
            return None;
        }
        self.edits.added.get(index.checked_sub(self.first_added())?)
    }

    /// The game at an index that a scan has given.
    pub(super) fn game_at(&self, index: usize) -> GameRef {
        let added = self.added_at(index).map(|&(id, _)| id);
        GameRef { file: self.file, game: added.or_else(|| self.numbering.id_at(index)).unwrap_or_default() }
    }

    pub(super) fn index_of(&self, game: GameId) -> Option<usize> {
        match self.edits.added.iter().position(|&(id, _)| id == game) {
            Some(added) => Some(self.first_added() + added),
            None => self.numbering.index_of(game),
        }
    }

    pub(super) fn unsaved_at(&self, index: usize) -> Option<&Unsaved> {
        self.edits.replaced.get(&index).or_else(|| Some(&self.added_at(index)?.1))
    }
}
