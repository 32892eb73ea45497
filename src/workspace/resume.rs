//! Taking up the work that a dead run left in its journals.

use std::collections::BTreeMap;

use super::{
    GameRef, MoveRef, OpenFile, OpenGame, Playing, Revision, Workspace, held::read_back, likeness::Finder,
    numbering::GameId, reread::spared_warning,
};
use crate::{
    game::Line,
    pgn::Source,
    store::{Header, Interrupted, Likeness, Slot, Work, find_interrupted, real_path},
};

pub(crate) struct Resumed {
    /// The game that was on the board.
    pub(crate) game: Option<GameRef>,
    pub(crate) flipped: bool,
    /// What has become of the file, if it is no longer the one that the work was based on.
    pub(crate) warning: Option<String>,
}

struct TakenUp {
    ids: BTreeMap<Slot, GameId>,
    /// How many edited games had to be added, because their originals were not found.
    homeless: usize,
    /// How many marks for removal were dropped, because their games have moved.
    spared: usize,
}

fn is_about(header: &Header, source: &Source) -> bool {
    match source.path() {
        Some(path) => header.path == Some(real_path(path)),
        None => header.path.is_none() && header.name == source.short_name(),
    }
}

impl OpenFile {
    /// Where the stored games that the work touches are now. Those that have changed are left out.
    fn locate(&self, work: &Work) -> BTreeMap<Slot, usize> {
        let Some(collection) = self.collection.as_deref() else { return BTreeMap::new() };
        let mut touched: BTreeMap<Slot, Option<Likeness>> = work.removed.clone();
        touched.extend(work.games.iter().map(|(&slot, game)| (slot, game.original)));
        let fingerprints = collection.fingerprint().zip(work.header.fingerprint.as_ref());
        let is_unchanged = fingerprints.is_some_and(|(now, then)| now == then);
        let has_same_ends = fingerprints.is_some_and(|(now, then)| now.has_same_ends(then));
        let mut finder = (!is_unchanged).then(|| Finder::new(collection));
        let mut places = BTreeMap::new();
        for (slot, original) in touched {
            let Slot::Stored(was_at) = slot else { continue };
            let now_at = match (&mut finder, original) {
                (None, _) => Some(was_at),
                (Some(finder), Some(original)) => finder.find(original, was_at),
                // A version 1 journal has no likeness, so it relies on the file's size and both its ends.
                (Some(_), None) => has_same_ends.then_some(was_at),
            };
            places.extend(now_at.map(|index| (slot, index)));
        }
        places
    }

    /// Puts the work into this file.
    fn take_up(&mut self, work: &Work) -> TakenUp {
        if let Some(collection) = &self.collection {
            self.catalog = collection.catalog_of(work.removed.len() + 1);
        }
        let places = self.locate(work);
        let mut ids = BTreeMap::new();
        let mut homeless = 0;
        for (&slot, &index) in &places {
            if let Some(id) = self.numbering.id_at(index)
                && self.expand(id).is_ok()
            {
                ids.insert(slot, id);
            }
        }
        for (&slot, edited) in &work.games {
            let mut open = OpenGame::from(read_back(&edited.pgn));
            open.was_resumed = true;
            let original = ids.get(&slot).and_then(|id| Some((*id, self.held.get(id)?.as_open()?)));
            if let Some((id, original)) = original {
                open.set_stored(original.stored());
                self.held.insert(id, open.into());
            } else {
                homeless += usize::from(matches!(slot, Slot::Stored(_)));
                ids.insert(slot, self.add(open));
            }
        }
        let mut spared = 0;
        for (slot, &id) in work.removed.keys().filter_map(|slot| Some((slot, ids.get(slot)?))) {
            if places.get(slot).is_some_and(|&now_at| *slot != Slot::Stored(now_at)) {
                spared += 1;
            } else {
                self.removed.insert(id);
            }
        }
        if self.removed.len() >= self.len() {
            spared += std::mem::take(&mut self.removed).len();
        }
        self.needs_journal = true;
        TakenUp { ids, homeless, spared }
    }
}

impl Workspace {
    /// Looks for the journals of dead runs: those about these sources, or with none all of them.
    /// Returns a sentence for each one that had to be set aside.
    pub(crate) fn find_interrupted(&mut self, sources: &[Source]) -> Vec<String> {
        let recovered = find_interrupted(&self.folders);
        self.interrupted = recovered.journals;
        if !sources.is_empty() {
            self.interrupted
                .retain(|journal| sources.iter().any(|source| is_about(&journal.work.header, source)));
        }
        recovered.notices
    }

    /// The journals on offer, the newest first.
    pub(crate) fn interrupted(&self) -> &[Interrupted] {
        &self.interrupted
    }

    /// Leaves the journals on offer for a later start.
    pub(crate) fn release_interrupted(&mut self) {
        self.interrupted.clear();
    }

    pub(crate) fn delete_interrupted(&mut self, index: usize) {
        if index < self.interrupted.len() {
            self.interrupted.remove(index).discard();
        }
    }

    /// The index of the file that the work is about, which is opened if need be.
    fn file_for(&mut self, header: &Header) -> usize {
        let is_it = |file: &OpenFile| {
            file.collection.as_ref().is_some_and(|collection| is_about(header, collection.source()))
        };
        if let Some(index) = self.files.iter().position(is_it) {
            return index;
        }
        let source = match &header.path {
            Some(path) => Some(Source::File(path.clone())),
            None => Source::sample(&header.name),
        };
        let id = self.new_file_id();
        self.files.push(match source.and_then(|source| self.open_collection(source).ok()) {
            Some(collection) => OpenFile::of_collection(id, collection),
            None => OpenFile { name: header.name.clone(), path: header.path.clone(), ..OpenFile::empty(id) },
        });
        self.files.len() - 1
    }

    /// Takes up one journal. Only those about the other open files stay on offer.
    pub(crate) fn resume(&mut self, index: usize) -> Option<Resumed> {
        if index >= self.interrupted.len() {
            return None;
        }
        let journal = self.interrupted.remove(index);
        let work = &journal.work;
        let file_index = self.file_for(&work.header);
        let file = &mut self.files[file_index];
        let TakenUp { ids, homeless, spared } = file.take_up(work);
        let fingerprint = file.collection.as_ref().and_then(|collection| collection.fingerprint());
        let fingerprints = fingerprint.zip(work.header.fingerprint.as_ref());
        let is_same_file = fingerprints.is_some_and(|(now, then)| now.has_same_ends(then));
        let name = file.name();
        let warning = if homeless == 0 {
            None
        } else if file.collection.is_none() {
            Some(format!("{name} has gone, so only your changed games are here"))
        } else {
            Some(format!("{name} has changed in a game that you edited too. Your version is at the end"))
        };
        if spared > 0 {
            self.warnings.push(spared_warning(name, spared));
        }
        let game_in = |slot: Slot| match (ids.get(&slot), slot) {
            (Some(&id), _) => Some(file.refer(id)),
            (None, Slot::Stored(index)) if is_same_file => {
                file.numbering.id_at(index).map(|id| file.refer(id))
            }
            (None, _) => None,
        };
        let cursor = work.cursor.as_ref();
        let on_board = cursor.and_then(|cursor| game_in(cursor.spot.slot));
        let original = cursor.and_then(|cursor| game_in(cursor.played_from.as_ref()?.slot));
        let game = on_board.or(ids.values().next().map(|&id| file.refer(id)));

        if let Some((cursor, on_board)) = cursor.zip(on_board) {
            let played_from = cursor.played_from.as_ref().zip(original).and_then(|(spot, game)| {
                let line = Line::from_turns(self.open_game(game).ok()?.game(), &spot.turns, spot.ply);
                Some(MoveRef { game, snapshot: line.cursor() })
            });
            if let Ok(open) = self.open_game(on_board) {
                open.line = Line::from_turns(open.game(), &cursor.spot.turns, cursor.spot.ply);
                open.playing = cursor.seats.map(|seats| Playing { seats, played_from });
            }
        }
        let flipped = cursor.is_some_and(|cursor| cursor.flipped);
        self.revision = Revision::next();
        self.keep_journals(game, flipped);

        // The old journal goes only once this run's holds the same work.
        let file = &self.files[file_index];
        if file.is_journaled() || !file.has_unsaved_work {
            journal.discard();
        }
        let files = &self.files;
        self.interrupted.retain(|other| {
            let path = other.work.header.path.as_deref();
            path.is_some() && files.iter().any(|file| file.path() == path && !file.has_unsaved_work)
        });
        Some(Resumed { game, flipped, warning })
    }
}
