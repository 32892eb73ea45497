//! The open files as a library, which a worker can take along.

use std::{collections::BTreeSet, sync::Arc};

use super::{OpenFile, Workspace, WorkspaceError};
use crate::{
    library::{Edits, FileId, GameId, Library, Member},
    store::Slot,
};

impl OpenFile {
    /// `removed` are the games that it leaves out.
    fn member(&self, removed: BTreeSet<GameId>) -> Member {
        let mut edits = Edits { removed, ..Edits::default() };
        for (slot, id, held) in self.listed_held() {
            match slot {
                Slot::Stored(index) if held.is_edited() => _ = edits.replaced.insert(index, held.unsaved()),
                Slot::Stored(_) => {}
                Slot::Added(_) => edits.added.push((id, held.unsaved())),
            }
        }
        Member::new(self.id, self.name(), self.collection.clone(), Arc::clone(&self.numbering), edits)
    }
}

impl Workspace {
    /// The games as a save would leave them. A scratch board is in no file, and so is not among them.
    pub(crate) fn library(&mut self) -> Library {
        self.reread_changed_files();
        let files = self.files().iter().filter(|file| !file.is_scratch());
        Library::of_members(files.map(|file| file.member(file.removed.clone())).collect(), &self.opener)
    }

    /// Every game that the list shows, even one that is marked for removal.
    pub(crate) fn library_as_listed(&mut self) -> Library {
        self.reread_changed_files();
        Library::of_members(
            self.files().iter().map(|file| file.member(BTreeSet::new())).collect(),
            &self.opener,
        )
    }

    /// The games of one file, as a save would leave them.
    pub(crate) fn library_of(&mut self, file: FileId) -> Result<Library, WorkspaceError> {
        self.reread_changed_files();
        let file = self.file(file)?;
        Ok(Library::of_members(vec![file.member(file.removed.clone())], &self.opener))
    }
}
