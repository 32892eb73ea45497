//! Removing copies of games. A copy leaves its file only once the game that stays is on the disk,
//! with all that the copy holds.

use std::collections::{BTreeMap, BTreeSet};

use super::{Workspace, WorkspaceError};
use crate::{
    game::{DroppedTag, Lacking},
    library::{FileId, GameRef, Likeness},
    store::{Expected, Keeper},
    text::counted,
};

/// What removing copies came to.
pub(crate) struct CopiesRemoved {
    pub(crate) removed: usize,
    /// The games that gained notes or tags.
    pub(crate) merged: usize,
    pub(crate) dropped_tags: Vec<DroppedTag>,
    /// The files that hold nothing but copies, which are left as they are.
    pub(crate) needless_files: Vec<String>,
}

impl Workspace {
    /// Gives the first game of each group the notes and tags of the others, and marks those for
    /// removal, as one undoable step.
    pub(crate) fn remove_copies(&mut self, groups: &[Vec<GameRef>]) -> Result<CopiesRemoved, WorkspaceError> {
        let mut copies = BTreeMap::new();
        for group in groups {
            // The user may have removed some by hand meanwhile, the first one too.
            let mut there = group.iter().copied().filter(|&game| self.is_staying(game));
            if let Some(first) = there.next() {
                copies.insert(first, there.collect::<Vec<_>>());
            }
        }
        let mut leaving: Vec<_> = copies.values().flatten().copied().collect();
        let emptied = self.emptied_by(&leaving);
        leaving.retain(|copy| !emptied.contains(&copy.file));
        let removed = leaving.len();
        let firsts: Vec<_> = copies.keys().copied().collect();
        let mut dropped_tags = Vec::new();
        let merged = self.edit_games(&firsts, leaving, &mut |workspace, first| {
            let others: Vec<_> =
                copies[&first].iter().map(|&copy| workspace.peek(copy)).collect::<Result<_, _>>()?;
            let mut tags = workspace.peek(first)?.tags;
            dropped_tags.extend(others.iter().flat_map(|copy| tags.merge(&copy.tags)));
            Ok(Box::new(move |edit| others.iter().for_each(|copy| _ = edit.merge(copy))))
        })?;
        for (first, copies) in copies {
            // A game that is held is found again after another program has changed its file.
            self.file_mut(first.file)?.hold(first.game)?;
            let path = self.file(first.file)?.path.clone();
            let keeper = Keeper { path, game: self.number(first).unwrap_or(1) - 1 };
            for copy in copies {
                self.file_mut(copy.file)?.keepers.insert(copy.game, (first, keeper.clone()));
            }
        }
        let needless_files = self.files.iter().filter(|file| emptied.contains(&file.id));
        let needless_files = needless_files.map(|file| file.name().into()).collect();
        Ok(CopiesRemoved { removed, merged, dropped_tags, needless_files })
    }

    fn is_staying(&self, game: GameRef) -> bool {
        self.number(game).is_some() && !self.is_removed(game)
    }

    /// Whether saving the copy's file leaves a game on the disk that has all of the copy.
    fn is_kept_as(&self, copy: GameRef, keeper: GameRef) -> bool {
        let is_on_disk =
            self.file(keeper.file).is_ok_and(|file| file.path.is_some()) && !self.is_changed(keeper);
        let (Ok(leaving), Ok(staying)) = (self.peek(copy), self.peek(keeper)) else { return false };
        self.is_staying(keeper)
            && (keeper.file == copy.file || is_on_disk)
            && !Likeness::of(&staying).contradicts(&Likeness::of(&leaving))
            && staying.lacks(&leaving) == Lacking::default()
    }

    /// Takes the mark for removal off each copy in a file that a save must not drop after all.
    pub(super) fn spare_last_copies(&mut self, id: FileId) -> Result<(), WorkspaceError> {
        let file = self.file(id)?;
        let marked = file.keepers.iter().filter(|(copy, _)| file.removed.contains(copy));
        let mut copies: Vec<_> = marked.map(|(&copy, &(keeper, _))| (file.refer(copy), keeper)).collect();
        let others: BTreeSet<_> =
            copies.iter().map(|(_, keeper)| keeper.file).filter(|&other| other != id).collect();
        for other in others {
            if let Ok(file) = self.file(other)
                && let Some(path) = file.path()
                && Expected::as_it_is(path).ok() != Some(file.as_read())
            {
                self.adopt(other, self.reread(file));
            }
        }
        copies.retain(|&(copy, keeper)| !self.is_kept_as(copy, keeper));
        let file = self.file_mut(id)?;
        for (copy, _) in &copies {
            file.removed.remove(&copy.game);
            file.needs_journal = true;
        }
        if !copies.is_empty() {
            let (games, name) = (counted(copies.len(), "game"), file.name().to_owned());
            self.warnings.push(format!(
                "{games} of {name} will stay: the copy to keep is not on the disk with all its comments"
            ));
        }
        Ok(())
    }
}
