//! The open files and their games: edits, the journal that keeps them, and saving.
//!
//! Everything above names a game by a [`GameRef`], and has to ask for the game each time. So no
//! part of the viewer can be left holding a game that a save has moved or removed.

mod bookmark;
mod copies;
mod disk;
mod error;
mod finder;
mod held;
mod journaling;
mod library;
mod membership;
mod open_file;
mod open_game;
mod reread;
mod resume;
mod saving;
mod stopwatch;
mod tabs;

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
    sync::Arc,
};

use self::{held::Held, membership::Memberships};
use crate::{
    game::Game,
    library::{Collection, FileId, GameRef, Opener, Summary},
    pgn::{Source, SourceError, read_game},
    store::{Folders, Interrupted, Journals, real_path, remember_file},
};

pub(crate) use error::WorkspaceError;
pub(crate) use membership::Undone;
pub(crate) use open_file::OpenFile;
pub(crate) use open_game::{MoveRef, OpenGame, Playing, Revision};
pub(crate) use saving::{IfDifferent, SaveFailure, SaveRequest, Saved};
pub(crate) use stopwatch::Stopwatch;
pub(crate) use tabs::TabId;

/// Files beyond these are not put among the recent ones, which a folder would flood.
const MOST_REMEMBERED: usize = 3;
const GAMES_CONSULTED: usize = 5_000;

/// Called from another thread whenever more of a file has been listed.
pub(crate) type OnGrowth = Arc<dyn Fn() + Send + Sync>;

pub(crate) struct Workspace {
    folders: Folders,
    opener: Opener,
    /// The files that were saved as UTF-8, which `--encoding` no longer describes.
    saved_as_utf8: BTreeSet<PathBuf>,
    on_growth: OnGrowth,
    /// Those of all tabs.
    files: Vec<OpenFile>,
    /// The one that is shown.
    tab: TabId,
    aside: Vec<tabs::Aside>,
    tabs_started: u32,
    /// Whether opening something closes the shown files, with their unsaved work.
    pub(crate) drops_on_leaving: bool,
    next_file: u32,
    memberships: Memberships,
    journals: Journals,
    /// The journals of dead runs that are on offer.
    interrupted: Vec<Interrupted>,
    /// Changes whenever a search could give another answer.
    revision: Revision,
    warnings: Vec<String>,
}

impl Workspace {
    pub(crate) fn new(folders: Folders, opener: Opener, on_growth: OnGrowth) -> Self {
        Self {
            folders,
            opener,
            saved_as_utf8: BTreeSet::new(),
            on_growth,
            files: Vec::new(),
            tab: TabId::default(),
            aside: Vec::new(),
            tabs_started: 0,
            drops_on_leaving: false,
            next_file: 0,
            memberships: Memberships::default(),
            journals: Journals::default(),
            interrupted: Vec::new(),
            revision: Revision::next(),
            warnings: Vec::new(),
        }
    }

    pub(crate) fn folders(&self) -> &Folders {
        &self.folders
    }

    pub(crate) fn opener(&self) -> &Opener {
        &self.opener
    }

    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    /// What went wrong beside the thing that was asked for, in sentences for the user.
    pub(crate) fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn open_collection(&self, source: Source) -> Result<Arc<Collection>, SourceError> {
        let on_growth = Arc::clone(&self.on_growth);
        if source.path().is_some_and(|path| self.saved_as_utf8.contains(&real_path(path))) {
            return self.opener.guessing_encodings().open(source, move || on_growth());
        }
        self.opener.open(source, move || on_growth())
    }

    /// A source whose only game is past a limit has nothing to show.
    fn open_to_view(&self, source: Source) -> Result<Arc<Collection>, SourceError> {
        let collection = self.open_collection(source)?;
        if collection.wait_for_games(2).len() == 1 {
            let source = collection.source();
            let only = collection.read(0).map_err(|error| source.unreadable(error))?.unwrap_or_default();
            if only.refused {
                return Err(source.unreadable(std::io::Error::other(only.first_error().unwrap_or_default())));
            }
        }
        Ok(collection)
    }

    fn new_file_id(&mut self) -> FileId {
        self.next_file += 1;
        FileId(self.next_file)
    }

    /// Opens these sources in a tab of their own. One that cannot be read is left out with a
    /// warning, unless none can: then nothing changes.
    pub(crate) fn open(&mut self, sources: Vec<Source>) -> Result<(), SourceError> {
        let mut collections = Vec::new();
        let mut failures = Vec::new();
        for source in sources {
            match self.open_to_view(source) {
                Ok(collection) => collections.push(collection),
                Err(failure) => failures.push(failure),
            }
        }
        if collections.is_empty() && !failures.is_empty() {
            return Err(failures.remove(0));
        }
        self.start_tab();
        let mut opened = Vec::new();
        let mut paths = BTreeSet::new();
        self.warnings.extend(failures.iter().map(SourceError::to_string));
        let is_few = collections.len() <= MOST_REMEMBERED;
        for collection in collections {
            let name = collection.source().short_name();
            let remarks = collection.remarks().iter().map(|remark| format!("{name}: {}", remark.message));
            self.warnings.extend(remarks);
            let file = OpenFile::of_collection(self.new_file_id(), collection);
            // A file that is named twice must not be edited in two places.
            if file.path().is_some_and(|path| !paths.insert(path.to_owned())) {
                continue;
            }
            if is_few && let Some(path) = file.path() {
                remember_file(&self.folders, path);
            }
            opened.push(OpenFile { tab: self.tab, ..file });
        }
        // Nor may a file be in two tabs. With unsaved work it comes over, and else it is read afresh.
        let is_named = |file: &mut OpenFile| file.path().is_some_and(|path| paths.contains(path));
        for earlier in Vec::from_iter(self.files.extract_if(.., is_named).filter(OpenFile::has_unsaved_work))
        {
            self.take_over_undo(earlier.tab);
            opened.retain(|file| file.path != earlier.path);
            opened.push(OpenFile { tab: self.tab, ..earlier });
        }
        self.files.extend(opened);
        self.tidy_tabs();
        Ok(())
    }

    /// Starts a tab with a file that is not on the disk and has no game yet. Its name may be empty.
    pub(crate) fn start(&mut self, name: &str) -> FileId {
        self.start_tab();
        let id = self.new_file_id();
        self.add_file(OpenFile { id, name: name.into(), ..OpenFile::default() });
        id
    }

    /// Takes in the games that have been listed since the last call.
    pub(crate) fn catch_up(&mut self) {
        self.wait_for_games(0);
    }

    pub(crate) fn wait_until_indexed(&mut self) {
        self.wait_for_games(usize::MAX);
    }

    /// Waits until each file has so many games listed, or all of them.
    pub(crate) fn wait_for_games(&mut self, games: usize) {
        for file in self.files.iter_mut().filter(|file| file.progress().is_some()) {
            let Some(collection) = &file.collection else { continue };
            let listed_before = file.catalog.len();
            file.catalog = collection.wait_for_games(games);
            if file.catalog.len() != listed_before {
                self.revision = Revision::next();
            }
        }
    }

    /// Why files were listed only in part.
    pub(crate) fn read_failures(&self) -> impl Iterator<Item = String> {
        self.files().iter().filter_map(|file| {
            let failure = file.collection.as_ref()?.failure()?;
            Some(format!("{} was read only up to here: {failure}", file.name()))
        })
    }

    pub(crate) fn file(&self, id: FileId) -> Result<&OpenFile, WorkspaceError> {
        self.files.iter().find(|file| file.id == id).ok_or(WorkspaceError::GameGone)
    }

    fn file_mut(&mut self, id: FileId) -> Result<&mut OpenFile, WorkspaceError> {
        self.files.iter_mut().find(|file| file.id == id).ok_or(WorkspaceError::GameGone)
    }

    pub(crate) fn file_at(&self, path: &Path) -> Option<&OpenFile> {
        let path = real_path(path);
        self.files.iter().find(|file| file.path() == Some(&path))
    }

    /// The games of the shown files.
    pub(crate) fn len(&self) -> usize {
        self.files().iter().map(OpenFile::len).sum()
    }

    /// The game at an index that runs through all files.
    pub(crate) fn game_at(&self, mut index: usize) -> Option<GameRef> {
        for file in self.files() {
            if index < file.len() {
                return file.game_at(index);
            }
            index -= file.len();
        }
        None
    }

    /// The reverse of [`game_at`](Self::game_at).
    pub(crate) fn index_of(&self, game: GameRef) -> Option<usize> {
        let before: usize =
            self.files().iter().take_while(|file| file.id != game.file).map(OpenFile::len).sum();
        Some(before + self.number(game)? - 1)
    }

    /// A game's number in its own file, from 1. None once it has been taken out.
    pub(crate) fn number(&self, game: GameRef) -> Option<usize> {
        Some(self.file(game.file).ok()?.index_of(game.game)? + 1)
    }

    pub(crate) fn summary(&self, game: GameRef) -> Option<Summary> {
        self.file(game.file).ok()?.summary(game.game)
    }

    /// Those of the last games, from which names are completed as they are typed.
    pub(crate) fn latest_summaries(&self) -> Vec<Summary> {
        let last = self.len().saturating_sub(GAMES_CONSULTED);
        let games =
            self.files().iter().flat_map(|file| (0..file.len()).map(move |index| (file, index))).skip(last);
        games.filter_map(|(file, index)| file.summary(file.game_at(index)?.game)).collect()
    }

    /// Whether the game differs from its file, or is new to it.
    pub(crate) fn is_changed(&self, game: GameRef) -> bool {
        self.file(game.file).is_ok_and(|file| file.is_changed(game.game))
    }

    pub(crate) fn is_removed(&self, game: GameRef) -> bool {
        self.file(game.file).is_ok_and(|file| file.removed.contains(&game.game))
    }

    pub(crate) fn has_unsaved_work(&self) -> bool {
        self.files.iter().any(OpenFile::has_unsaved_work)
    }

    /// Expands a game into snapshots, unless it is open already.
    pub(crate) fn open_game(&mut self, game: GameRef) -> Result<&mut OpenGame, WorkspaceError> {
        if self.game(game).is_err() {
            self.reread_changed_files();
            self.file_mut(game.file)?.expand(game.game)?;
        }
        self.look_at(game)
    }

    pub(crate) fn game(&self, game: GameRef) -> Result<&OpenGame, WorkspaceError> {
        self.file(game.file)?.held.get(&game.game).and_then(Held::as_open).ok_or(WorkspaceError::GameGone)
    }

    /// An open game, to move its cursor or note an evaluation. Edits go through [`change`](Self::change).
    pub(crate) fn look_at(&mut self, game: GameRef) -> Result<&mut OpenGame, WorkspaceError> {
        match self.file_mut(game.file)?.held.get_mut(&game.game) {
            Some(Held::Open(open)) => Ok(open),
            _ => Err(WorkspaceError::GameGone),
        }
    }

    /// An open game, to edit. The journal follows at the next [`keep_journals`](Self::keep_journals).
    pub(crate) fn change(&mut self, game: GameRef) -> Result<&mut OpenGame, WorkspaceError> {
        if self.game(game)?.is_refused() {
            return Err(WorkspaceError::PastLimit);
        }
        self.file_mut(game.file)?.needs_journal = true;
        self.revision = Revision::next();
        self.look_at(game)
    }

    /// The same, if the move is still in its game.
    pub(crate) fn change_at(&mut self, at: MoveRef) -> Result<&mut OpenGame, WorkspaceError> {
        if !self.open_game(at.game)?.holds(at.snapshot) {
            return Err(WorkspaceError::MoveGone);
        }
        self.change(at.game)
    }

    /// Moves a game's cursor anywhere in its tree, and remembers from where.
    pub(crate) fn jump(&mut self, to: MoveRef) -> Result<(), WorkspaceError> {
        let open = self.look_at(to.game)?;
        if !open.holds(to.snapshot) {
            return Err(WorkspaceError::MoveGone);
        }
        if open.cursor() != to.snapshot {
            open.jumps_back.push(open.cursor());
            open.jumps_forward.clear();
        }
        open.go(to.snapshot);
        Ok(())
    }

    /// Edits any game. One that was not open is kept as text afterwards.
    pub(crate) fn change_in_passing(
        &mut self,
        game: GameRef,
        change: impl FnOnce(&mut OpenGame),
    ) -> Result<(), WorkspaceError> {
        let was_open = self.game(game).is_ok();
        let earlier = self.file(game.file)?.held.get(&game.game).and_then(Held::earlier);
        self.open_game(game)?;
        change(self.change(game)?);
        let file = self.file_mut(game.file)?;
        if !was_open && let Some(held) = file.held.remove(&game.game) {
            file.held.insert(game.game, Held::parked(held.into_open(), earlier));
        }
        Ok(())
    }

    /// A game to look at only, which the workspace does not keep.
    pub(crate) fn peek(&self, game: GameRef) -> Result<Game, WorkspaceError> {
        let file = self.file(game.file)?;
        match file.held.get(&game.game) {
            Some(held) => Ok(read_game(&held.pgn())),
            None => Ok(file.read(game.game)?.game().clone()),
        }
    }

    /// Frees the snapshots of a game that the user has left, if its file has all that they hold.
    pub(crate) fn release(&mut self, game: GameRef) {
        self.drop_if_unused(game);
        let is_played_from = |open: &OpenGame| {
            open.playing.and_then(|playing| playing.played_from).is_some_and(|from| from.game == game)
        };
        let Ok(file) = self.file_mut(game.file) else { return };
        let is_untouched =
            file.held.get(&game.game).and_then(Held::as_open).is_some_and(OpenGame::is_untouched);
        let is_needed = file.removed.contains(&game.game)
            || file.numbering.index_of(game.game).is_none()
            || file.held.values().filter_map(Held::as_open).any(is_played_from);
        if is_untouched && !is_needed {
            file.held.remove(&game.game);
        }
    }

    /// For a change of engine, whose earlier answers no longer count.
    pub(crate) fn forget_evaluations(&mut self) {
        for held in self.files.iter_mut().flat_map(|file| file.held.values_mut()) {
            if let Held::Open(open) = held {
                open.evaluations.clear();
                open.threats.clear();
            }
        }
    }
}
