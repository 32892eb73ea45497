//! Following a file that another program has changed, without losing its changes or ours.

use std::{collections::BTreeMap, sync::Arc};

use super::{OpenFile, Revision, Workspace, finder::Finder};
use crate::{
    library::{Collection, FileId, GameId, Numbering},
    pgn::Source,
    store::Slot,
    text::counted,
};

/// Where a file's held games are in its new version.
pub(super) struct Reread {
    /// None if the file has gone, or no longer holds games.
    collection: Option<Arc<Collection>>,
    len: usize,
    found: BTreeMap<usize, GameId>,
    /// Whether any held game is no longer where it was.
    has_moved: bool,
    /// Games that were edited here, and were changed or removed there too.
    pub(super) conflicts: Vec<GameId>,
    /// Games marked for removal that have moved, or whose file has lost games. Such a game may be the
    /// twin of one that has been removed already, so the mark does not follow.
    spared: Vec<GameId>,
}

pub(super) fn spared_warning(file: &str, games: usize) -> String {
    let games = counted(games, "game");
    format!("{file} has changed on disk, so {games} marked for removal will stay, if still there")
}

impl Reread {
    pub(super) fn has_found(&self, game: GameId) -> bool {
        self.found.values().any(|&found| found == game)
    }
}

impl OpenFile {
    pub(super) fn compare_with(&self, collection: Option<Arc<Collection>>) -> Reread {
        let mut finder = collection.as_deref().map(Finder::new);
        let mut found = BTreeMap::new();
        let mut conflicts = Vec::new();
        let mut spared = Vec::new();
        let mut has_moved = false;
        let len = finder.as_ref().map_or(0, Finder::len);
        for (slot, id, held) in self.listed_held() {
            let Slot::Stored(was_at) = slot else { continue };
            let now_at = finder.as_mut().and_then(|finder| finder.find(held.stored_checksums(), was_at));
            has_moved |= now_at != Some(was_at);
            if self.removed.contains(&id) && (now_at != Some(was_at) || len < self.stored_len()) {
                spared.push(id);
            }
            match now_at {
                Some(index) => _ = found.insert(index, id),
                None if held.is_edited() && !self.removed.contains(&id) => conflicts.push(id),
                None => {}
            }
        }
        Reread { collection, len, found, has_moved, conflicts, spared }
    }

    /// Goes over to the new version. A game in conflict is kept as an added one.
    pub(super) fn adopt(&mut self, reread: Reread) {
        let new = reread.collection.as_ref().and_then(|collection| collection.fingerprint());
        let was_only_touched =
            !reread.has_moved && self.fingerprint().zip(new).is_some_and(|(old, new)| old.has_same_ends(new));
        let numbering = if was_only_touched {
            Numbering::clone(&self.numbering)
        } else {
            // Nothing is known of the other games, so they must not inherit the ids of old ones.
            let unknown = self.ids.numbering();
            let id_at = |index| reread.found.get(&index).copied().or(unknown.id_at(index));
            (0..reread.len).filter_map(id_at).collect()
        };
        self.removed.retain(|&id| numbering.index_of(id).is_some() || self.added.contains(&id));
        for id in &reread.spared {
            self.removed.remove(id);
        }
        self.added.extend(reread.conflicts);
        self.needs_journal = true;
        match reread.collection {
            Some(collection) => self.attach(collection, numbering),
            None => {
                self.collection = None;
                self.catalog = Default::default();
                self.numbering = Arc::default();
            }
        }
    }
}

impl Workspace {
    /// Reads a file as it is on disk now.
    pub(super) fn reread(&self, file: &OpenFile) -> Reread {
        let collection = file.path().and_then(|path| self.open_collection(Source::File(path.into())).ok());
        file.compare_with(collection)
    }

    pub(super) fn adopt(&mut self, file: FileId, reread: Reread) {
        let spared = reread.spared.len();
        if let Ok(file) = self.file_mut(file) {
            file.adopt(reread);
            let warning = (spared > 0).then(|| spared_warning(file.name(), spared));
            self.warnings.extend(warning);
        }
        self.revision = Revision::next();
    }

    /// A large file is read from the disk as needed, so it is read afresh once it was written into.
    pub(crate) fn reread_changed_files(&mut self) {
        for index in 0..self.files.len() {
            let file = &self.files[index];
            if file.is_intact() {
                continue;
            }
            let reread = self.reread(file);
            if !reread.conflicts.is_empty() {
                self.warnings.push(format!(
                    "{} has changed on disk, in a game that you edited too. Your version is now at the end",
                    file.name()
                ));
            }
            self.adopt(file.id, reread);
        }
    }
}
