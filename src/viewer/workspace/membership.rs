//! Changes to many games in one step: adding, removing and editing them, with the undo of each.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::{OpenFile, OpenGame, Revision, Workspace, WorkspaceError, held::Held, open_file::SCRATCH_NAME};
use crate::{
    game::{Edit, Game},
    library::{FileId, GameRef},
};

/// Further games of one step are kept as text, which takes a small part of the room.
const MOST_ADDED_AS_SNAPSHOTS: usize = 100;

pub(crate) type GameEdit = Box<dyn FnOnce(&mut Edit)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Passage {
    In,
    Out,
}

impl Passage {
    fn reversed(self) -> Self {
        match self {
            Self::In => Self::Out,
            Self::Out => Self::In,
        }
    }
}

/// Games that came into a file, or were marked to leave it.
struct ListChange {
    games: Vec<GameRef>,
    passage: Passage,
    /// The games that the same step edited, each with its revision just after.
    edited: Vec<(GameRef, Revision)>,
    /// The games that it edited without their being open.
    rewritten: Vec<Rewritten>,
    /// The game that the user was on before.
    came_from: Option<GameRef>,
    /// When it was done, or undone.
    at: Revision,
}

/// A game's text as it is since a step or its undo, and as it was before.
struct Rewritten {
    game: GameRef,
    now: Arc<str>,
    before: Arc<str>,
}

#[derive(Default)]
pub(super) struct Memberships {
    done: Vec<ListChange>,
    undone: Vec<ListChange>,
}

/// What an undo or a redo did to the list of games.
pub(crate) struct Undone {
    pub(crate) games: Vec<GameRef>,
    /// Whether those games are now in the list to stay.
    pub(crate) are_back: bool,
    pub(crate) came_from: Option<GameRef>,
    /// How many games were edited besides.
    pub(crate) edited: usize,
}

impl Workspace {
    fn record(&mut self, games: Vec<GameRef>, passage: Passage, came_from: Option<GameRef>) {
        self.revision = Revision::next();
        let change = ListChange {
            games,
            passage,
            edited: Vec::new(),
            rewritten: Vec::new(),
            came_from,
            at: self.revision,
        };
        self.memberships.done.push(change);
        self.memberships.undone.clear();
    }

    /// Adds games at the end of a file, as one undoable step.
    pub(crate) fn add_games(
        &mut self,
        file: FileId,
        games: impl IntoIterator<Item = OpenGame>,
        came_from: Option<GameRef>,
    ) -> Result<Vec<GameRef>, WorkspaceError> {
        let file = self.file_mut(file)?;
        let mut added = Vec::new();
        for game in games {
            let id = file.add(if added.len() < MOST_ADDED_AS_SNAPSHOTS {
                game.into()
            } else {
                Held::parked_as_it_is(game)
            });
            added.push(file.refer(id));
        }
        self.record(added.clone(), Passage::In, came_from);
        Ok(added)
    }

    /// Adds a game that counts as work only once it is edited.
    pub(crate) fn add_blank(&mut self, file: FileId, game: OpenGame) -> Result<GameRef, WorkspaceError> {
        self.revision = Revision::next();
        let file = self.file_mut(file)?;
        let id = file.add(game.into());
        file.blanks.insert(id);
        Ok(file.refer(id))
    }

    /// An empty board that belongs to none of the open files.
    pub(crate) fn add_scratch_board(&mut self) -> Result<GameRef, WorkspaceError> {
        let file = match self.files().iter().find(|file| file.is_scratch()) {
            Some(scratch) => scratch.id,
            None => {
                let scratch_beside = self.files().iter().find_map(|file| file.path.clone());
                let id = self.new_file_id();
                let name = SCRATCH_NAME.into();
                self.add_file(OpenFile { id, name, scratch_beside, ..OpenFile::default() });
                id
            }
        };
        self.add_blank(file, Game::default().into())
    }

    /// Takes a blank game out again if nothing was done with it, unless it is all that there is.
    pub(crate) fn drop_if_unused(&mut self, game: GameRef) {
        let is_blank = self.file(game.file).is_ok_and(|file| {
            (file.stored_len() > 0 || file.is_scratch()) && file.blanks.contains(&game.game)
        });
        if is_blank && self.number(game).is_some() && self.game(game).is_ok_and(OpenGame::is_untouched) {
            // This can fail only by reading a stored game, and a blank game is not stored.
            let _ = self.take_out(game);
            self.files.retain(|file| !file.is_scratch() || file.len() > 0 || file.journal.is_some());
        }
    }

    /// Makes a game count as work, even if it has not been edited.
    pub(crate) fn count_as_work(&mut self, game: GameRef) -> Result<(), WorkspaceError> {
        let file = self.file_mut(game.file)?;
        file.blanks.remove(&game.game);
        file.needs_journal = true;
        Ok(())
    }

    /// Marks games to be left out when their files are saved, as one undoable step.
    pub(crate) fn remove_games(&mut self, games: Vec<GameRef>) -> Result<(), WorkspaceError> {
        self.check_some_game_stays(&games)?;
        for &game in &games {
            self.file_mut(game.file)?.keepers.remove(&game.game);
            self.mark_removed(game)?;
        }
        self.record(games, Passage::Out, None);
        Ok(())
    }

    /// Edits some games and marks others for removal, as one undoable step. Returns how many
    /// games the edit changed.
    pub(crate) fn edit_games(
        &mut self,
        games: &[GameRef],
        leaving: Vec<GameRef>,
        change: &mut dyn FnMut(&Self, GameRef) -> Result<GameEdit, WorkspaceError>,
    ) -> Result<usize, WorkspaceError> {
        self.check_some_game_stays(&leaving)?;
        self.reread_changed_files();
        let (mut edited, mut rewritten) = (Vec::new(), Vec::new());
        let mut edit_each = || {
            for &game in games {
                let edit = change(self, game)?;
                if self.file(game.file)?.held.get(&game.game).is_none_or(Held::is_only_text) {
                    rewritten.extend(self.rewrite(game, edit)?);
                    continue;
                }
                let was_open = self.game(game).is_ok();
                self.file_mut(game.file)?.expand(game.game)?;
                let open = self.change(game)?;
                if open.edit(edit) {
                    edited.push((game, open.revision()));
                } else if !was_open {
                    self.release(game);
                }
            }
            leaving.iter().try_for_each(|&game| self.mark_removed(game))
        };
        // What was done before a failure is recorded too, so that it can be undone.
        let done = edit_each();
        let count = edited.len() + rewritten.len();
        self.record(leaving, Passage::Out, None);
        if let Some(step) = self.memberships.done.last_mut() {
            (step.edited, step.rewritten) = (edited, rewritten);
        }
        done.map(|()| count)
    }

    /// Edits a game that is not open, and keeps only its text. None if nothing changed.
    fn rewrite(&mut self, game: GameRef, edit: GameEdit) -> Result<Option<Rewritten>, WorkspaceError> {
        let file = self.file_mut(game.file)?;
        let held = file.held.remove(&game.game);
        let was_held = held.is_some();
        let mut open = held.map_or_else(|| file.read(game.game), |held| Ok(held.into_open()))?;
        if open.is_refused() {
            return Err(WorkspaceError::PastLimit);
        }
        let before = open.pgn();
        let rewritten = open.edit(edit).then(|| Rewritten { game, now: open.pgn(), before });
        if was_held || rewritten.is_some() {
            file.held.insert(game.game, Held::parked_as_it_is(open));
            file.needs_journal = true;
        }
        Ok(rewritten)
    }

    /// The first of these games that no longer is as a step left it.
    fn changed_among(&self, rewritten: &[Rewritten]) -> Option<GameRef> {
        let text_of = |game: GameRef| match self.file(game.file).ok()?.held.get(&game.game) {
            Some(held) => Some(held.pgn()),
            None => Some(self.file(game.file).ok()?.read(game.game).ok()?.pgn()),
        };
        rewritten.iter().find(|own| text_of(own.game).as_ref() != Some(&own.now)).map(|own| own.game)
    }

    /// Gives these games their other texts.
    fn swap_texts(&mut self, rewritten: &mut [Rewritten]) -> Result<(), WorkspaceError> {
        for Rewritten { game, now, before } in rewritten {
            let file = self.file_mut(game.file)?;
            file.hold(game.game)?;
            let held = file.held.remove(&game.game).ok_or(WorkspaceError::GameGone)?.turned_into(before);
            *before = std::mem::replace(now, held.pgn());
            file.held.insert(game.game, held);
            file.needs_journal = true;
        }
        Ok(())
    }

    /// Takes back the mark of a removal, as one undoable step.
    pub(crate) fn keep_game(&mut self, game: GameRef) -> Result<(), WorkspaceError> {
        self.put_back(game)?;
        self.record(vec![game], Passage::In, None);
        Ok(())
    }

    /// The files that would have no game left.
    pub(super) fn emptied_by(&self, leaving: &[GameRef]) -> BTreeSet<FileId> {
        let mut counts = BTreeMap::<FileId, usize>::new();
        for game in leaving.iter().filter(|&&game| !self.is_removed(game)) {
            *counts.entry(game.file).or_default() += 1;
        }
        let is_emptied = |file: &&OpenFile| {
            counts.get(&file.id).is_some_and(|count| file.removed.len() + count >= file.len())
        };
        self.files.iter().filter(is_emptied).map(|file| file.id).collect()
    }

    fn check_some_game_stays(&self, leaving: &[GameRef]) -> Result<(), WorkspaceError> {
        if self.emptied_by(leaving).is_empty() { Ok(()) } else { Err(WorkspaceError::LastGame) }
    }

    fn mark_removed(&mut self, game: GameRef) -> Result<(), WorkspaceError> {
        let file = self.file_mut(game.file)?;
        file.hold(game.game)?;
        if file.slot_of(game.game).is_some() {
            file.removed.insert(game.game);
        }
        file.needs_journal = true;
        Ok(())
    }

    /// A game that was never saved leaves the list at once. A stored one has to wait for a save.
    pub(crate) fn take_out(&mut self, game: GameRef) -> Result<(), WorkspaceError> {
        self.revision = Revision::next();
        let file = self.file_mut(game.file)?;
        let Some(added) = file.added.iter().position(|&id| id == game.game) else {
            return self.mark_removed(game);
        };
        file.added.remove(added);
        file.removed.remove(&game.game);
        file.needs_journal = true;
        Ok(())
    }

    /// A game that has left the list comes back at its end.
    fn put_back(&mut self, game: GameRef) -> Result<(), WorkspaceError> {
        let file = self.file_mut(game.file)?;
        file.removed.remove(&game.game);
        file.needs_journal = true;
        if file.slot_of(game.game).is_none() {
            file.hold(game.game)?;
            if file.held.get(&game.game).and_then(Held::as_open).is_some_and(OpenGame::is_refused) {
                return Err(WorkspaceError::PastLimit);
            }
            file.blanks.remove(&game.game);
            file.added.push(game.game);
        }
        Ok(())
    }

    fn check_can_perform(&self, step: &ListChange, passage: Passage) -> Result<(), WorkspaceError> {
        match passage {
            Passage::In => Ok(()),
            Passage::Out => self.check_some_game_stays(&step.games),
        }
    }

    fn perform(&mut self, step: &ListChange, passage: Passage) -> Result<Undone, WorkspaceError> {
        for &game in &step.games {
            match passage {
                Passage::In => self.put_back(game)?,
                Passage::Out => self.take_out(game)?,
            }
        }
        self.revision = Revision::next();
        Ok(Undone {
            games: step.games.clone(),
            are_back: passage == Passage::In,
            came_from: step.came_from,
            edited: step.edited.len() + step.rewritten.len(),
        })
    }

    /// When games were last added or removed, if that can be undone.
    pub(crate) fn last_membership(&self) -> Option<Revision> {
        self.memberships.done.last().map(|step| step.at)
    }

    /// When that was last undone, if it can be redone.
    pub(crate) fn last_undone_membership(&self) -> Option<Revision> {
        self.memberships.undone.last().map(|step| step.at)
    }

    pub(crate) fn undo_membership(&mut self) -> Result<Undone, WorkspaceError> {
        let last = self.memberships.done.last().ok_or(WorkspaceError::NothingToUndo)?;
        let is_edited_since =
            |game: &GameRef| self.game(*game).is_ok_and(|open| open.last_edit() > Some(last.at));
        let added = if last.passage == Passage::In { &last.games[..] } else { &[] };
        let edited = last.edited.iter().map(|&(game, _)| game);
        let edited_since = added.iter().copied().chain(edited).find(is_edited_since);
        if let Some(game) = edited_since.or_else(|| self.changed_among(&last.rewritten)) {
            return Err(WorkspaceError::EditedSince(self.number(game).unwrap_or_default()));
        }
        self.check_can_perform(last, last.passage.reversed())?;
        let mut step = self.memberships.done.pop().ok_or(WorkspaceError::NothingToUndo)?;
        step.edited.retain_mut(|(game, revision)| {
            let Ok(open) = self.change(*game) else { return false };
            let is_undone = open.last_edit().is_some_and(|last| last >= *revision) && open.undo();
            *revision = open.revision();
            is_undone
        });
        self.swap_texts(&mut step.rewritten)?;
        let undone = self.perform(&step, step.passage.reversed())?;
        self.memberships.undone.push(ListChange { at: self.revision, ..step });
        Ok(undone)
    }

    pub(crate) fn redo_membership(&mut self) -> Result<Undone, WorkspaceError> {
        let last = self.memberships.undone.last().ok_or(WorkspaceError::NothingToRedo)?;
        self.check_can_perform(last, last.passage)?;
        let mut step = self.memberships.undone.pop().ok_or(WorkspaceError::NothingToRedo)?;
        // Half a step could remove copies without keeping their notes.
        let is_as_left = |&(game, revision): &(GameRef, Revision)| {
            self.game(game).is_ok_and(|open| open.revision() == revision)
        };
        if !step.edited.iter().all(is_as_left) || self.changed_among(&step.rewritten).is_some() {
            return Err(WorkspaceError::ChangedSinceUndo);
        }
        step.edited.retain_mut(|(game, revision)| {
            let Ok(open) = self.change(*game) else { return false };
            let is_redone = open.redo();
            *revision = open.revision();
            is_redone
        });
        self.swap_texts(&mut step.rewritten)?;
        let redone = self.perform(&step, step.passage)?;
        self.memberships.done.push(ListChange { at: self.revision, ..step });
        Ok(redone)
    }
}
