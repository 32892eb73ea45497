//! Files that are open at once. A tab has the files that were opened together, and one tab is shown.

use super::{OpenFile, Revision, Workspace, membership::Memberships};
use crate::{store::Expected, text::counted};

/// Beyond so many, the tab that was left longest ago is closed, unless it has unsaved work.
const MOST_ASIDE: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct TabId(u32);

/// A tab that is not shown.
pub(super) struct Aside {
    id: TabId,
    memberships: Memberships,
}

impl Workspace {
    pub(crate) fn tab(&self) -> TabId {
        self.tab
    }

    /// The files that are shown. They stand before the others.
    pub(crate) fn files(&self) -> &[OpenFile] {
        &self.files[..self.files.partition_point(|file| file.tab == self.tab)]
    }

    pub(crate) fn files_of_all_tabs(&self) -> &[OpenFile] {
        &self.files
    }

    /// The tabs that are not shown, the one that was left last first.
    pub(crate) fn other_tabs(&self) -> impl Iterator<Item = TabId> {
        self.aside.iter().map(|aside| aside.id)
    }

    pub(crate) fn has_tab(&self, tab: TabId) -> bool {
        self.files.iter().any(|file| file.tab == tab)
    }

    pub(crate) fn is_unsaved(&self, tab: TabId) -> bool {
        self.files.iter().any(|file| file.tab == tab && file.has_unsaved_work)
    }

    pub(crate) fn tab_name(&self, tab: TabId) -> String {
        let files: Vec<_> = self.files.iter().filter(|file| file.tab == tab).collect();
        match files.iter().filter(|file| !file.is_scratch()).count() {
            0 | 1 => files.first().map_or("", |file| file.name()).into(),
            several => counted(several, "file"),
        }
    }

    /// The tab of a file that is open by itself, and is still as it is on the disk.
    pub(crate) fn tab_of(&self, path: &std::path::Path) -> Option<TabId> {
        let file = self.file_at(path).filter(|file| Expected::as_it_is(path).ok() == Some(file.as_read()))?;
        let is_alone = !self
            .files
            .iter()
            .any(|other| other.tab == file.tab && other.id != file.id && !other.is_scratch());
        is_alone.then_some(file.tab)
    }

    pub(super) fn add_file(&mut self, file: OpenFile) {
        let shown = self.files().len();
        self.files.insert(shown, OpenFile { tab: self.tab, ..file });
    }

    /// Drops the unsaved work of its files.
    pub(crate) fn close_tab(&mut self, tab: TabId) {
        for file in self.files.extract_if(.., |file| file.tab == tab) {
            if let Some(journal) = file.journal {
                journal.discard();
            }
        }
        self.aside.retain(|aside| aside.id != tab);
        if tab == self.tab {
            self.memberships = Memberships::default();
        }
        self.revision = Revision::next();
    }

    /// Closes every file, and drops their unsaved work.
    pub(crate) fn close(&mut self) {
        for tab in Vec::from_iter(self.other_tabs().chain([self.tab])) {
            self.close_tab(tab);
        }
    }

    pub(crate) fn switch_to(&mut self, tab: TabId) {
        let left = Aside { id: self.tab, memberships: std::mem::take(&mut self.memberships) };
        self.aside.insert(0, left);
        if let Some(place) = self.aside.iter().position(|aside| aside.id == tab) {
            self.memberships = self.aside.remove(place).memberships;
        }
        self.tab = tab;
        self.tidy_tabs();
    }

    /// Shows a tab without files. A sample or an empty board is not worth keeping open.
    pub(super) fn start_tab(&mut self) {
        let is_worth_keeping = self.files().iter().any(|file| file.path.is_some() || file.has_unsaved_work);
        if self.drops_on_leaving || !is_worth_keeping {
            self.close_tab(self.tab);
        }
        self.tabs_started += 1;
        self.switch_to(TabId(self.tabs_started));
        let surplus = self.other_tabs().skip(MOST_ASIDE).filter(|&tab| !self.is_unsaved(tab));
        for tab in Vec::from_iter(surplus) {
            self.close_tab(tab);
        }
    }

    /// A tab whose files have all come over to the shown one brings along what can be undone in them.
    pub(super) fn take_over_undo(&mut self, tab: TabId) {
        let is_emptied = !self.has_tab(tab);
        if let Some(place) = self.aside.iter().position(|aside| aside.id == tab && is_emptied) {
            self.memberships = self.aside.remove(place).memberships;
        }
    }

    /// Puts the shown files first, and forgets the tabs that have none.
    pub(super) fn tidy_tabs(&mut self) {
        let shown = self.tab;
        self.files.sort_by_key(|file| (file.tab != shown, file.id));
        let files = &self.files;
        self.aside.retain(|aside| files.iter().any(|file| file.tab == aside.id));
        self.revision = Revision::next();
    }
}
