//! Taking up the work that a dead run left in its journals.

use std::{
    collections::{BTreeMap, HashSet},
    path::PathBuf,
};

use super::{
    MoveRef, OpenFile, OpenGame, Playing, Revision, Workspace,
    finder::{self, Finder},
    held::Held,
    reread::spared_warning,
};
use crate::{
    game::Line,
    library::{GameId, GameRef},
    pgn::{Source, read_game},
    store::{Cursor, Header, Interrupted, Slot, Work, find_interrupted, real_path},
};

#[derive(Default)]
pub(crate) struct Resumed {
    /// The game that was on the board.
    pub(crate) game: Option<GameRef>,
    pub(crate) flipped: bool,
    /// What has become of a file, if it is no longer the one that the work was based on.
    pub(crate) warning: Option<String>,
}

#[derive(Default)]
struct TakenUp {
    ids: BTreeMap<Slot, GameId>,
    /// Whether the games that the work does not touch are still in their places.
    is_same_file: bool,
    /// How many edited games had to be added, because their originals were not found.
    homeless: usize,
    /// How many marks for removal were dropped, because their file has changed.
    spared: usize,
}

impl OpenFile {
    /// Puts the work into this file.
    fn take_up(&mut self, work: &Work) -> TakenUp {
        let collection = self.collection.clone();
        let fingerprints = self.fingerprint().zip(work.header.fingerprint.as_ref());
        let is_unchanged = fingerprints.is_some_and(|(now, then)| now == then);
        let is_same_file = fingerprints.is_some_and(|(now, then)| now.has_same_ends(then));
        let mut finder = if is_unchanged { None } else { collection.as_deref().map(Finder::new) };
        if let Some(collection) = &collection {
            self.catalog = collection.wait_for_games(work.removed.len() + 1);
        }
        let mut taken = TakenUp { is_same_file, ..TakenUp::default() };
        // A version 1 journal has no checksums, so it relies on the file's size and both its ends.
        let locate = |finder: &mut Option<Finder>, slot, original| match (slot, finder, original) {
            (Slot::Stored(was_at), Some(finder), Some(original)) => finder.find(original, was_at),
            (Slot::Stored(was_at), ..) if is_same_file => Some(was_at),
            _ => None,
        };
        for (&slot, edited) in &work.games {
            let mut open = OpenGame::from(read_game(&edited.pgn));
            // A run that died between its save and the end of its journal has the game in the file already.
            let near = if let Slot::Stored(was_at) = slot { was_at } else { self.stored_len() };
            let saved_at = finder.as_mut().and_then(|finder| finder.find(finder::of_game(open.game()), near));
            let index = saved_at.or_else(|| locate(&mut finder, slot, edited.original));
            let stored = index.and_then(|index| self.numbering.id_at(index));
            open.was_resumed = true;
            if let Some((id, original)) = stored.and_then(|id| Some((id, self.read(id).ok()?))) {
                open.set_stored(original.stored());
                self.held.insert(id, open.into());
                taken.ids.insert(slot, id);
            } else {
                taken.homeless += usize::from(matches!(slot, Slot::Stored(_)));
                taken.ids.insert(slot, self.add(Held::from(open)));
            }
        }
        for (&slot, removal) in &work.removed {
            let stored = || self.numbering.id_at(locate(&mut finder, slot, removal.original)?);
            let Some(id) = taken.ids.get(&slot).copied().or_else(stored) else { continue };
            // In a changed file, the game that was found may be the twin of one that has gone already.
            if is_same_file && self.hold(id).is_ok() {
                self.removed.insert(id);
                taken.ids.insert(slot, id);
            } else {
                taken.spared += 1;
            }
        }
        if self.removed.len() >= self.len() {
            taken.spared += std::mem::take(&mut self.removed).len();
        }
        self.needs_journal = true;
        taken
    }

    fn game_in(&self, slot: Slot, taken: &TakenUp) -> Option<GameRef> {
        match (taken.ids.get(&slot), slot) {
            (Some(&id), _) => Some(self.refer(id)),
            (None, Slot::Stored(index)) if taken.is_same_file => {
                Some(self.refer(self.numbering.id_at(index)?))
            }
            (None, _) => None,
        }
    }
}

impl Workspace {
    /// Looks for the journals of dead runs: those about these sources, or with none all of them.
    /// Returns a sentence for each one that had to be set aside.
    pub(crate) fn find_interrupted(&mut self, sources: &[Source]) -> Vec<String> {
        let recovered = find_interrupted(&self.folders);
        self.interrupted = recovered.runs;
        if !sources.is_empty() {
            let paths: HashSet<_> = sources.iter().filter_map(Source::path).map(real_path).collect();
            self.offer_only(|header| match header.path.as_ref().or(header.beside.as_ref()) {
                Some(path) => paths.contains(path),
                None => sources.iter().any(|source| source.path().is_none() && source.name() == header.name),
            });
        }
        recovered.notices
    }

    fn offer_only(&mut self, is_wanted: impl Fn(&Header) -> bool) {
        for run in &mut self.interrupted {
            run.journals.retain(|journal| is_wanted(&journal.work.header));
        }
        self.interrupted.retain(|run| !run.journals.is_empty());
    }

    /// The runs on offer, the newest first.
    pub(crate) fn interrupted(&self) -> &[Interrupted] {
        &self.interrupted
    }

    /// Leaves the runs on offer for a later start.
    pub(crate) fn release_interrupted(&mut self) {
        self.interrupted.clear();
    }

    pub(crate) fn delete_interrupted(&mut self, index: usize) {
        if index < self.interrupted.len() {
            self.interrupted.remove(index).journals.iter().for_each(|journal| journal.discard());
        }
    }

    /// The index of the file that the work is about, which is opened if need be.
    fn file_for(&mut self, header: &Header) -> usize {
        let is_it = |file: &OpenFile| {
            file.collection.is_some()
                && file.path == header.path
                && (file.path.is_some() || file.name == header.name)
        };
        if let Some(index) = self.files.iter().position(is_it) {
            return index;
        }
        let source = match &header.path {
            Some(path) => Some(Source::File(path.clone())),
            None => Source::sample(&header.name),
        };
        let id = self.new_file_id();
        let Header { name, path, beside, .. } = header.clone();
        let file = match source.and_then(|source| self.open_collection(source).ok()) {
            Some(collection) => OpenFile::of_collection(id, collection),
            None => OpenFile { id, name, path, scratch_beside: beside, ..OpenFile::default() },
        };
        self.add_file(file);
        self.files.len() - 1
    }

    /// Tells each removed copy again which game stays in its place. Where that file is not open, the copy stays.
    fn find_keepers(&mut self, file: usize, work: &Work, taken: &TakenUp) {
        for (slot, removal) in &work.removed {
            let (Some(&copy), Some(keeper)) = (taken.ids.get(slot), &removal.keeper) else { continue };
            let home = self.files.iter().find(|other| other.path == keeper.path);
            let stays = home.and_then(|home| Some(home.refer(home.numbering.id_at(keeper.game)?)));
            let file = &mut self.files[file];
            file.keepers.insert(copy, (stays.unwrap_or(file.refer(copy)), keeper.clone()));
        }
    }

    fn put_cursor_back(&mut self, file: usize, cursor: &Cursor, taken: &TakenUp) -> Option<GameRef> {
        let on_board = self.files[file].game_in(cursor.spot.slot, taken)?;
        let played_from = cursor.played_from.as_ref().and_then(|spot| {
            let game = self.files[file].game_in(spot.slot, taken)?;
            let line = Line::from_turns(self.open_game(game).ok()?.game(), &spot.turns, spot.ply);
            Some(MoveRef { game, snapshot: line.cursor() })
        });
        let open = self.open_game(on_board).ok()?;
        open.line = Line::from_turns(open.game(), &cursor.spot.turns, cursor.spot.ply);
        open.playing = cursor.seats.map(|seats| Playing { seats, played_from });
        Some(on_board)
    }

    /// Takes up all the work of one run. Only that on the other open files stays on offer.
    pub(crate) fn resume(&mut self, index: usize) -> Option<Resumed> {
        if index >= self.interrupted.len() {
            return None;
        }
        let run = self.interrupted.remove(index);
        let files: Vec<_> = run.journals.iter().map(|journal| self.file_for(&journal.work.header)).collect();
        let mut resumed = Resumed::default();
        let mut cursor_time = None;
        for (journal, &file) in run.journals.iter().zip(&files) {
            let taken = self.files[file].take_up(&journal.work);
            self.find_keepers(file, &journal.work, &taken);
            let open = &self.files[file];
            let name = open.name();
            if taken.homeless > 0 && open.collection.is_none() {
                resumed.warning = Some(format!("{name} has gone, so only your changed games are here"));
            } else if taken.homeless > 0 {
                resumed.warning = Some(format!(
                    "{name} has changed in a game that you edited too. Your version is at the end"
                ));
            }
            if taken.spared > 0 {
                self.warnings.push(spared_warning(name, taken.spared));
            }
            resumed.game = resumed.game.or(taken.ids.values().next().map(|&id| open.refer(id)));
            if let Some(cursor) = &journal.work.cursor
                && let Some(on_board) = self.put_cursor_back(file, cursor, &taken)
                && journal.modified >= cursor_time
            {
                cursor_time = journal.modified;
                resumed = Resumed { game: Some(on_board), flipped: cursor.flipped, ..resumed };
            }
        }
        self.revision = Revision::next();
        self.keep_journals(resumed.game, resumed.flipped);
        // An old journal goes only once this run's holds the same work.
        for (journal, &file) in run.journals.iter().zip(&files) {
            if self.files[file].is_journaled() || !self.files[file].has_unsaved_work {
                journal.discard();
            }
        }
        let untouched = self.files.iter().filter(|file| !file.has_unsaved_work);
        let paths: HashSet<PathBuf> = untouched.filter_map(|file| file.path.clone()).collect();
        self.offer_only(|header| header.path.as_ref().is_some_and(|path| paths.contains(path)));
        Some(resumed)
    }
}
