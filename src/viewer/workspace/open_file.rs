//! One open file: the games that it stores, and the changes that are not saved in it yet.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{OpenGame, TabId, WorkspaceError, held::Held};
use crate::{
    library::{Catalog, Collection, FileId, GameId, GameRef, IdSupply, Numbering, Summary},
    pgn::read_game,
    store::{Fingerprint, Journal, Keeper, Slot, real_path},
};

pub(super) const SCRATCH_NAME: &str = "scratch board";

/// A game is in the list when the numbering or `added` has its id. A held game that is in neither
/// has been taken out, and stays only so that an undo can bring it back.
#[derive(Default)]
pub(crate) struct OpenFile {
    pub(super) id: FileId,
    pub(super) tab: TabId,
    /// Empty for games that never had a file.
    pub(super) name: String,
    pub(super) path: Option<PathBuf>,
    /// None for new games, and when the file has gone.
    pub(super) collection: Option<Arc<Collection>>,
    /// The collection's games, as far as they were listed when last asked.
    pub(super) catalog: Catalog,
    pub(super) numbering: Arc<Numbering>,
    pub(super) ids: IdSupply,
    /// The games that follow the stored ones.
    pub(super) added: Vec<GameId>,
    /// Added games that count as work only once they are edited, such as an empty board.
    pub(super) blanks: BTreeSet<GameId>,
    /// The games that the next save leaves out.
    pub(super) removed: BTreeSet<GameId>,
    /// For a game that is removed as a copy: the one that stays, and how the journal names that.
    pub(super) keepers: BTreeMap<GameId, (GameRef, Keeper)>,
    /// Scratch boards belong to no file. This is the one that was open beside them, if it has a path.
    pub(super) scratch_beside: Option<PathBuf>,
    pub(super) held: BTreeMap<GameId, Held>,
    pub(super) journal: Option<Journal>,
    /// Whether a game was changed, added or removed since the journal was written.
    pub(super) needs_journal: bool,
    /// As of the last time that the journal was brought up to date.
    pub(super) has_unsaved_work: bool,
}

impl OpenFile {
    pub(super) fn of_collection(id: FileId, collection: Arc<Collection>) -> Self {
        let mut file = Self { id, ..Self::default() };
        let numbering = file.ids.numbering();
        file.attach(collection, numbering);
        file
    }

    /// Takes a collection for the file's stored games.
    pub(super) fn attach(&mut self, collection: Arc<Collection>, numbering: Numbering) {
        let source = collection.source();
        self.name = source.short_name();
        // A pipe has a path too, but nothing can be found there again.
        self.path = if collection.fingerprint().is_some() { source.path().map(real_path) } else { None };
        self.catalog = collection.wait_for_games(2);
        self.numbering = Arc::new(numbering);
        self.collection = Some(collection);
        self.needs_journal = true;
    }

    pub(crate) fn id(&self) -> FileId {
        self.id
    }

    pub(crate) fn name(&self) -> &str {
        if self.name.is_empty() { "untitled" } else { &self.name }
    }

    pub(crate) fn is_scratch(&self) -> bool {
        self.collection.is_none() && self.name == SCRATCH_NAME
    }

    /// The name without its extensions, to name new files after.
    pub(crate) fn stem(&self) -> String {
        let stem = self.name.split('.').next().filter(|stem| !stem.is_empty());
        stem.unwrap_or("game").replace(' ', "-")
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// What the file held when it was read.
    pub(super) fn fingerprint(&self) -> Option<&Fingerprint> {
        self.collection.as_ref()?.fingerprint()
    }

    /// Where a save goes without asking. A sample, a pipe and an archive have no such place.
    pub(crate) fn save_path(&self) -> Option<&Path> {
        if self.collection.as_ref().is_some_and(|collection| !collection.is_writable()) {
            return None;
        }
        self.path()
    }

    /// The games listed so far, added ones included.
    pub(crate) fn len(&self) -> usize {
        self.catalog.len() + self.added.len()
    }

    pub(crate) fn stored_len(&self) -> usize {
        self.catalog.len()
    }

    /// How much of the file is listed, from 0 to 1, while that goes on.
    pub(crate) fn progress(&self) -> Option<f64> {
        self.catalog.progress()
    }

    pub(crate) fn has_unsaved_work(&self) -> bool {
        self.has_unsaved_work
    }

    pub(super) fn refer(&self, game: GameId) -> GameRef {
        GameRef { file: self.id, game }
    }

    pub(crate) fn game_at(&self, index: usize) -> Option<GameRef> {
        let id = match index.checked_sub(self.catalog.len()) {
            Some(added) => *self.added.get(added)?,
            None => self.numbering.id_at(index)?,
        };
        Some(self.refer(id))
    }

    /// None for a game that has been taken out.
    pub(super) fn slot_of(&self, id: GameId) -> Option<Slot> {
        match self.added.iter().position(|&own| own == id) {
            Some(added) => Some(Slot::Added(added)),
            None => self.numbering.index_of(id).map(Slot::Stored),
        }
    }

    pub(super) fn index_of(&self, id: GameId) -> Option<usize> {
        Some(match self.slot_of(id)? {
            Slot::Stored(index) => index,
            Slot::Added(added) => self.catalog.len() + added,
        })
    }

    pub(super) fn summary(&self, id: GameId) -> Option<Summary> {
        match (self.held.get(&id), self.numbering.index_of(id)) {
            (Some(Held::Open(open)), _) => Some(Summary::of_game(open.game())),
            (Some(parked), index) if index.is_none() || parked.is_edited() => {
                Some(Summary::of_game(&read_game(&parked.pgn())))
            }
            (_, index) => self.catalog.summary(index?),
        }
    }

    /// Whether a save would write this game anew.
    pub(super) fn is_changed(&self, id: GameId) -> bool {
        let is_new = self.added.contains(&id) && !self.blanks.contains(&id);
        is_new || self.held.get(&id).is_some_and(Held::is_edited)
    }

    /// The games in the list that the workspace holds, each with its slot.
    pub(super) fn listed_held(&self) -> impl Iterator<Item = (Slot, GameId, &Held)> {
        let stored = self.held.iter().filter_map(|(&id, held)| {
            let index = self.numbering.index_of(id)?;
            Some((Slot::Stored(index), id, held))
        });
        let added = self.added.iter().enumerate().filter_map(|(index, &id)| {
            let held = self.held.get(&id)?;
            Some((Slot::Added(index), id, held))
        });
        stored.chain(added)
    }

    /// Reads a stored game as the file has it.
    pub(super) fn read(&self, id: GameId) -> Result<OpenGame, WorkspaceError> {
        let (Some(collection), Some(index)) = (&self.collection, self.numbering.index_of(id)) else {
            return Err(WorkspaceError::GameGone);
        };
        match collection.read(index) {
            Ok(Some(reading)) => Ok(reading.into()),
            Ok(None) => Err(WorkspaceError::GameGone),
            Err(error) => Err(WorkspaceError::Unreadable(index + 1, error)),
        }
    }

    /// Makes sure that the game is held, so that it can be recognised in a changed file and outlive a save.
    pub(super) fn hold(&mut self, id: GameId) -> Result<(), WorkspaceError> {
        if !self.held.contains_key(&id) {
            self.held.insert(id, Held::parked(self.read(id)?, None));
        }
        Ok(())
    }

    /// Makes sure that the game is held as snapshots.
    pub(super) fn expand(&mut self, id: GameId) -> Result<(), WorkspaceError> {
        let open = match self.held.remove(&id) {
            Some(held) => held.into_open(),
            None => self.read(id)?,
        };
        self.held.insert(id, open.into());
        Ok(())
    }

    pub(super) fn add(&mut self, held: Held) -> GameId {
        let id = self.ids.one();
        self.held.insert(id, held);
        self.added.push(id);
        self.needs_journal = true;
        id
    }
}
