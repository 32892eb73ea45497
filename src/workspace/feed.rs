//! The workspace as a worker gets it: the files as they are now, unsaved work included. Whatever
//! is saved while the worker runs, its answers still name the right games.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{
    FileId, GameRef, OpenFile, Workspace,
    held::{Held, read_back},
    numbering::{GameId, Numbering},
};
use crate::{
    game::Game,
    library::{Collection, Digest, Searched},
    store::Slot,
};

/// The order of one file's games at one moment.
#[derive(Clone)]
struct FileOrder {
    file: FileId,
    collection: Option<Arc<dyn Collection>>,
    numbering: Arc<Numbering>,
    /// How many stored games there are, as far as is known.
    stored: usize,
    added: Vec<GameId>,
}

impl FileOrder {
    fn of(file: &OpenFile) -> Self {
        Self {
            file: file.id,
            collection: file.collection.clone(),
            numbering: Arc::clone(&file.numbering),
            stored: file.stored_len(),
            added: file.added.clone(),
        }
    }

    fn game_at(&self, index: usize) -> Option<GameRef> {
        let game = match index.checked_sub(self.stored) {
            Some(added) => *self.added.get(added)?,
            None => self.numbering.id_at(index)?,
        };
        Some(GameRef { file: self.file, game })
    }
}

/// What a search runs over, and the way back from its answers to the games.
#[derive(Clone, Default)]
pub(crate) struct Searchable {
    pub(crate) sources: Vec<Searched>,
    orders: Vec<FileOrder>,
}

impl Searchable {
    /// Call this after the search, which may have seen more games than were listed before it.
    pub(crate) fn recount(&mut self) {
        for order in &mut self.orders {
            order.stored = order.collection.as_ref().map_or(0, |collection| collection.catalog().len());
        }
    }

    /// For a job that must miss no game of a file that is still being listed.
    pub(crate) fn wait_for_all(&mut self) {
        for collection in self.orders.iter().filter_map(|order| order.collection.as_ref()) {
            collection.catalog_of(usize::MAX);
        }
        self.recount();
    }

    pub(crate) fn game_at(&self, source: usize, index: usize) -> Option<GameRef> {
        self.orders.get(source)?.game_at(index)
    }
}

enum Version {
    Expanded(Box<Game>),
    Text(Arc<str>),
}

/// Hands a worker games one at a time, and reads the stored ones only as it gets to them.
#[derive(Default)]
pub(crate) struct GameFeed {
    orders: Vec<FileOrder>,
    /// The games that differ from their files.
    unsaved: BTreeMap<GameRef, Version>,
    /// None for every game.
    chosen: Option<Vec<GameRef>>,
    removed: BTreeSet<GameRef>,
}

impl GameFeed {
    /// How many games there are, as far as they were listed.
    pub(crate) fn len(&self) -> usize {
        let all: usize = self.orders.iter().map(|order| order.stored + order.added.len()).sum();
        self.chosen.as_ref().map_or(all.saturating_sub(self.removed.len()), Vec::len)
    }

    /// Narrows a feed of every game to these, in this order.
    pub(crate) fn only(self, mut games: Vec<GameRef>) -> Self {
        games.retain(|game| !self.removed.contains(game));
        Self { chosen: Some(games), ..self }
    }

    /// None for a game that is past a limit.
    fn read(&mut self, game: GameRef) -> Result<Option<Game>, String> {
        match self.unsaved.remove(&game) {
            Some(Version::Expanded(game)) => return Ok(Some(*game)),
            Some(Version::Text(pgn)) => return Ok(Some(read_back(&pgn))),
            None => {}
        }
        let Some(order) = self.orders.iter().find(|order| order.file == game.file) else { return Ok(None) };
        let (Some(collection), Some(index)) = (&order.collection, order.numbering.index_of(game.game)) else {
            return Ok(None);
        };
        match collection.read(index) {
            Ok(reading) => Ok(reading.filter(|reading| !reading.refused).map(|reading| reading.game)),
            Err(error) => Err(format!(
                "game {} of {} cannot be read: {error}",
                index + 1,
                collection.source().short_name()
            )),
        }
    }

    /// The games in order. It waits for files that are still being listed.
    pub(crate) fn games(mut self) -> impl Iterator<Item = Result<(GameRef, Game), String>> {
        let mut failures = Vec::new();
        let wanted = self.chosen.take().unwrap_or_else(|| {
            let mut all = Vec::new();
            for order in &mut self.orders {
                if let Some(collection) = &order.collection {
                    order.stored = collection.catalog_of(usize::MAX).len();
                    let name = collection.source().short_name();
                    failures.extend(collection.failure().map(|why| format!("{name} breaks off: {why}")));
                }
                all.extend((0..order.stored + order.added.len()).filter_map(|index| order.game_at(index)));
            }
            all.retain(|game| !self.removed.contains(game));
            all
        });
        let games = wanted.into_iter().filter_map(move |game| match self.read(game) {
            Ok(read) => read.map(|read| Ok((game, read))),
            Err(failure) => Some(Err(failure)),
        });
        games.chain(failures.into_iter().map(Err))
    }
}

impl Workspace {
    pub(crate) fn searchable(&mut self) -> Searchable {
        self.reread_changed_files();
        let mut searchable = Searchable::default();
        for file in &self.files {
            let mut searched = Searched { collection: file.collection.clone(), ..Searched::default() };
            for (slot, _, held) in file.listed_held() {
                match (slot, held) {
                    (Slot::Stored(index), Held::Open(open)) if open.is_edited() => {
                        searched.edited.insert(index, Digest::of(open.game()));
                    }
                    // A parked game has the tags and the main line that its file has.
                    (Slot::Stored(_), _) => {}
                    (Slot::Added(_), Held::Open(open)) => searched.added.push(Digest::of(open.game())),
                    (Slot::Added(_), parked) => searched.added.push(Digest::of(&read_back(&parked.pgn()))),
                }
            }
            searchable.sources.push(searched);
            searchable.orders.push(FileOrder::of(file));
        }
        searchable
    }

    /// These games, or with none all that are not marked for removal.
    pub(crate) fn feed(&mut self, chosen: Option<Vec<GameRef>>) -> GameFeed {
        self.reread_changed_files();
        let mut feed = GameFeed::default();
        for file in &self.files {
            feed.orders.push(FileOrder::of(file));
            feed.removed.extend(file.removed.iter().map(|&id| file.refer(id)));
            for (slot, id, held) in file.listed_held() {
                let game = file.refer(id);
                let is_wanted = chosen.as_ref().is_none_or(|chosen| chosen.contains(&game));
                if !is_wanted || (matches!(slot, Slot::Stored(_)) && !held.is_edited()) {
                    continue;
                }
                let version = match held {
                    Held::Open(open) => Version::Expanded(open.game().clone().into()),
                    Held::Parked(_) => Version::Text(held.pgn()),
                };
                feed.unsaved.insert(game, version);
            }
        }
        GameFeed { chosen, ..feed }
    }
}
