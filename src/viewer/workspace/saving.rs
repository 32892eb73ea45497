//! Writing a file's unsaved work, over the file itself or under another name.

use std::{io, path::PathBuf};

use super::{OpenFile, Revision, Workspace, WorkspaceError};
use crate::{
    library::{Changes, FileId, GameId, Numbering, save_new},
    pgn::Source,
    store::{Expected, Fingerprint, SaveError, Slot, real_path, remember_file},
};

/// A file that changes again each time that it is read is given up on.
const MOST_TRIES: usize = 5;

/// What to do if the place to save to holds something else than was read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum IfDifferent {
    /// Join the two versions where no game was changed in both, and else write nothing.
    Ask,
    /// Also keep both versions of a game that was changed in both.
    KeepBoth,
    Replace,
}

#[derive(Clone, Debug)]
pub(crate) struct SaveRequest {
    pub(crate) file: FileId,
    pub(crate) path: PathBuf,
    pub(crate) if_different: IfDifferent,
    /// Converts the whole file, for text that its own encoding cannot hold.
    pub(crate) as_utf8: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Saved {
    Plainly,
    /// The file had changed on disk, and now has those changes and ours.
    WithOtherChanges,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveFailure {
    #[error("{games} of its games were changed both here and on disk")]
    Conflict { games: usize, can_overwrite: bool },
    #[error(transparent)]
    Refused(#[from] SaveError),
}

impl From<WorkspaceError> for SaveFailure {
    fn from(error: WorkspaceError) -> Self {
        refusal(error)
    }
}

fn refusal(why: impl ToString) -> SaveFailure {
    SaveError::Io(io::Error::other(why.to_string())).into()
}

impl OpenFile {
    pub(super) fn is_intact(&self) -> bool {
        self.collection.as_ref().is_none_or(|collection| collection.is_intact())
    }

    /// What the file's own path held when it was read.
    pub(super) fn as_read(&self) -> Expected {
        self.fingerprint().cloned().map_or(Expected::Absent, Expected::Unchanged)
    }

    /// A board that nobody has touched is not added to a file that has games.
    fn is_left_unwritten(&self, id: GameId) -> bool {
        self.stored_len() > self.removed.len() && !self.is_changed(id)
    }

    fn write(&self, request: &SaveRequest, expected: &Expected) -> Result<Fingerprint, SaveError> {
        let mut changes = Changes { as_utf8: request.as_utf8, ..Changes::default() };
        let mut added = Vec::new();
        for (slot, id, held) in self.listed_held() {
            let is_removed = self.removed.contains(&id);
            match slot {
                Slot::Stored(index) if is_removed => _ = changes.removed.insert(index),
                Slot::Stored(index) if held.is_edited() => {
                    changes.replaced.insert(index, held.pgn().to_string());
                }
                Slot::Added(_) if !is_removed && !self.is_left_unwritten(id) => {
                    added.push(held.pgn().to_string())
                }
                _ => {}
            }
        }
        changes.added = added.into();
        match &self.collection {
            Some(collection) => collection.save(&changes, &request.path, expected),
            None => save_new(&changes.added, &request.path, expected),
        }
    }

    /// Counts the work as saved, and returns the order in which the games were written.
    fn mark_saved(&mut self) -> Numbering {
        let stored = self.collection.as_ref().map_or(0, |collection| collection.wait_until_indexed().len());
        let stored_ids = (0..stored).filter_map(|index| self.numbering.id_at(index));
        let (unwritten, added): (Vec<_>, Vec<_>) =
            self.added.iter().partition(|&&id| self.is_left_unwritten(id));
        let written = stored_ids.chain(added).filter(|id| !self.removed.contains(id)).collect();
        self.added = unwritten.into_iter().filter(|id| !self.removed.contains(id)).collect();
        self.removed.clear();
        self.keepers.clear();
        self.blanks.retain(|id| self.added.contains(id));
        for held in self.held.values_mut() {
            held.mark_saved();
        }
        written
    }
}

impl Workspace {
    /// After this, the file is the one at the request's path.
    pub(crate) fn save(&mut self, request: &SaveRequest) -> Result<Saved, SaveFailure> {
        let file = self.file(request.file)?;
        if self.file_at(&request.path).is_some_and(|other| other.id != file.id) {
            return Err(refusal("it is one of the other open files"));
        }
        if file.save_path() == Some(&real_path(&request.path)) {
            if request.as_utf8 && self.opener.options().encoding.is_none() {
                return Err(refusal(
                    "its encoding is only a guess, so it is converted only under another name",
                ));
            }
            return self.save_in_place(request);
        }
        self.reread_changed_files();
        self.spare_last_copies(request.file)?;
        let expected = match request.if_different {
            IfDifferent::Replace => Expected::Anything,
            IfDifferent::Ask | IfDifferent::KeepBoth => Expected::Absent,
        };
        let written = self.file(request.file)?.write(request, &expected)?;
        self.take_written(request, &written)?;
        Ok(Saved::Plainly)
    }

    fn save_in_place(&mut self, request: &SaveRequest) -> Result<Saved, SaveFailure> {
        let mut saved = Saved::Plainly;
        for _ in 0..MOST_TRIES {
            self.spare_last_copies(request.file)?;
            let file = self.file(request.file)?;
            if file.is_intact() {
                // Games that have lost their file must never take the place of one that has others.
                let expected = if request.if_different == IfDifferent::Replace && file.collection.is_some() {
                    Expected::Anything
                } else if request.path.exists() {
                    file.as_read()
                } else {
                    Expected::Absent
                };
                match file.write(request, &expected) {
                    Ok(written) => return self.take_written(request, &written).map(|()| saved),
                    Err(SaveError::Changed | SaveError::Exists) => {}
                    Err(error) => return Err(error.into()),
                }
            }
            let reread = self.reread(file);
            if !reread.conflicts.is_empty() && request.if_different == IfDifferent::Ask {
                return Err(SaveFailure::Conflict {
                    games: reread.conflicts.len(),
                    can_overwrite: file.is_intact(),
                });
            }
            let before = file.fingerprint().cloned();
            self.adopt(request.file, reread);
            let after = self.file(request.file)?.fingerprint();
            if !before.zip(after).is_some_and(|(before, after)| before.has_same_ends(after)) {
                saved = Saved::WithOtherChanges;
            }
        }
        Err(SaveError::Changed.into())
    }

    /// Goes over to the file that has just been written.
    fn take_written(&mut self, request: &SaveRequest, written: &Fingerprint) -> Result<(), SaveFailure> {
        let path = &request.path;
        let file = self.file(request.file)?;
        let was_utf8 = file.path().is_some_and(|own| self.saved_as_utf8.contains(own));
        if request.as_utf8 || was_utf8 || file.collection.is_none() {
            self.saved_as_utf8.insert(real_path(path));
        }
        // Until it has been read back, the work still counts as unsaved and keeps its journal.
        let collection = self.open_collection(Source::File(path.into())).map_err(refusal)?;
        let is_ours = collection.fingerprint() == Some(written);
        let file = self.file_mut(request.file)?;
        let changed: Vec<_> =
            file.listed_held().map(|(_, id, _)| id).filter(|&id| file.is_changed(id)).collect();
        let numbering = file.mark_saved();
        let written: Vec<_> = changed.into_iter().filter(|&id| numbering.index_of(id).is_some()).collect();
        file.attach(collection.clone(), numbering);
        if !is_ours {
            // Another program has saved since, so the games may not be where we put them, or there at all.
            let mut reread = file.compare_with(Some(collection));
            reread.conflicts = written.into_iter().filter(|&id| !reread.has_found(id)).collect();
            if !reread.conflicts.is_empty() {
                self.warnings.push("Another program then wrote over it, so save again".into());
            }
            self.adopt(request.file, reread);
        }
        remember_file(&self.folders, &real_path(path));
        self.revision = Revision::next();
        Ok(())
    }
}
