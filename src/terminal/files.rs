//! Opening, reading and writing the user's files.

use std::{
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{Runtime, runtime::Wake};
use crate::{
    app::{App, Arrival, OpenedFile, SaveFailure, SaveRequest},
    export::Export,
    library::Library,
    pgn::{Reading, Source, SourceError},
    store::{
        Fingerprint, Header, Rewrite, SaveError, Slot, Splice, check_writable, expand_home, find_pgn,
        is_archive, recent_files, remember_file, save, write_atomically,
    },
};

/// The one spelling of a path by which files are compared and remembered.
pub(super) fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}

impl Runtime {
    /// Makes a source the open one, without yet telling the viewer.
    pub(super) fn take_source(&mut self, source: Source) -> Result<(OpenedFile, Reading), SourceError> {
        let wakes = self.wakes();
        let library =
            Library::open(source, self.cache(), self.language, move || _ = wakes.send(Wake::Listed))?;
        let source = &library.source;
        let first = library.read(0).map_err(|error| source.unreadable(error))?.unwrap_or_default();
        let catalog = library.catalog_of(2);
        if let Some(limit) = first.problems.first().filter(|_| first.refused && catalog.len() == 1) {
            return Err(source.unreadable(io::Error::other(limit.message.clone())));
        }
        let path = source.path().filter(|_| library.fingerprint.is_some()).map(real_path);
        path.iter().for_each(|path| remember_file(&self.folders, path));
        self.app.files_remembered(recent_files(&self.folders));
        let header = Header { path, fingerprint: library.fingerprint.clone(), name: source.short_name() };
        let file = OpenedFile { header, is_writable: library.is_plain_file, catalog };
        self.library = Some(library);
        Ok((file, first))
    }

    pub(crate) fn open(&mut self, source: Source) -> Result<(), SourceError> {
        let (file, first) = self.take_source(source)?;
        self.act(|app| app.opened(file, first));
        Ok(())
    }

    pub(super) fn open_sample(&mut self, name: &str) {
        if let Some(Err(error)) = Source::sample(name).map(|source| self.open(source)) {
            self.app.warn(error.to_string());
        }
    }

    pub(super) fn open_typed(&mut self, name: &str, place: Option<Arrival>) {
        let missing = || match expand_home(name).is_dir() {
            true => format!("{name} is a folder, not a PGN file"),
            false => format!(
                "There is no file {name}{}",
                if Path::new(name).extension().is_some() {
                    String::new()
                } else {
                    format!(", {name}.pgn or {name}.PGN")
                }
            ),
        };
        let source = find_pgn(name).map(Source::File).or_else(|| Source::sample(name)).ok_or_else(missing);
        match (source.and_then(|source| self.open(source).map_err(|error| error.to_string())), place) {
            (Err(why), _) => self.app.warn(why),
            (Ok(()), Some(Arrival::Game(index, ply))) => self.load(index, ply),
            (Ok(()), Some(Arrival::Reaching(place))) => {
                self.act(|app| app.attempt(|app| app.list_reaching(*place)))
            }
            (Ok(()), None) => {}
        }
    }

    /// Waits until so many games are listed, and returns how many are.
    pub(crate) fn games_up_to(&mut self, wanted: usize) -> usize {
        let catalog = self.library.as_ref().map(|library| library.catalog_of(wanted)).unwrap_or_default();
        let games = catalog.len();
        self.act(|app| app.catalog_grew(catalog));
        games
    }

    pub(super) fn refresh_catalog(&mut self) {
        self.games_up_to(0);
        if let Some(failure) = self.library.as_ref().and_then(|library| library.failure()) {
            self.app.warn(format!("{} was read only up to here: {failure}", self.app.document.name()));
        }
    }

    fn read(&self, index: usize) -> Result<Reading, String> {
        let read = self.library.as_ref().map_or(Ok(None), |library| library.read(index));
        read.map_err(|error| format!("Game {} cannot be read: {error}", index + 1))?
            .ok_or(format!("There is no game {}", index + 1))
    }

    pub(super) fn load(&mut self, index: usize, ply: usize) {
        match self.read(index) {
            Ok(reading) => self.act(|app| app.game_loaded(index, reading, ply)),
            Err(why) => self.app.warn(why),
        }
    }

    pub(super) fn preview(&mut self, index: usize) {
        if let Ok(reading) = self.read(index) {
            self.app.preview_read(index, reading.game);
        }
    }

    fn rewrite(request: &SaveRequest, library: Option<&Arc<Library>>) -> Result<Rewrite, SaveFailure> {
        let original =
            library.map(|library| library.original()).transpose().map_err(|_| SaveFailure::SourceLost)?;
        let catalog = library.map(|library| library.catalog()).unwrap_or_default();
        let mut rewrite = Rewrite { original, as_utf8: request.as_utf8, ..Rewrite::default() };
        for (&slot, pgn) in &request.games {
            match slot {
                Slot::Stored(index) if let Some((block, index)) = catalog.locate(index) => {
                    rewrite.splices.push(Splice {
                        range: block.range(index),
                        width: block.extent.width,
                        pgn: pgn.clone(),
                    });
                }
                _ => rewrite.added.extend(pgn.clone()),
            }
        }
        Ok(rewrite)
    }

    /// Returns how many games the old file had.
    fn try_save(&self, request: &SaveRequest) -> Result<usize, SaveFailure> {
        let (path, header) = (&request.path, &self.app.document.file.header);
        let is_own = self.app.document.path() == Some(&real_path(path));
        check_writable(path).map_err(SaveFailure::Refused)?;
        if path.exists() && !is_own && !request.replace {
            return Err(SaveFailure::Exists);
        }
        // A few games alone must never take the place of the file that has the rest.
        if is_own && request.alone {
            return Err(SaveFailure::SourceLost);
        }
        let rewrite = Self::rewrite(request, self.library.as_ref().filter(|_| !request.alone))?;
        if is_own
            && !request.replace
            && Fingerprint::of_file(path).is_ok_and(|now| Some(now) != header.fingerprint)
        {
            return Err(SaveFailure::Refused(SaveError::Changed));
        }
        save(path, &rewrite).map_err(SaveFailure::Refused)?;
        Ok(rewrite.original.map_or(0, |original| original.games))
    }

    pub(super) fn save(&mut self, request: SaveRequest) {
        let stored = match self.try_save(&request) {
            Ok(stored) => stored,
            Err(failure) => return self.act(|app| app.save_failed(request, failure)),
        };
        match self.take_source(Source::File(request.path.clone())) {
            Ok((file, _)) => self.act(|app| app.saved(&request, file, stored)),
            Err(error) => self.app.warn(format!("Written, but it cannot be read back: {error}")),
        }
    }

    pub(super) fn share(&mut self, export: Export, path: PathBuf, replace: bool) {
        let study = &self.app.study;
        if self.app.document.file.header.path == Some(real_path(&path)) || is_archive(&path) {
            self.app.warn(format!(
                "{} holds games, and an export would replace them; use another name",
                path.display()
            ));
        } else if path.exists() && !replace {
            self.act(|app: &mut App| app.attempt(|app| app.confirm_export(export, path)));
        } else {
            match write_atomically(&path, |out| export.single(&study.game, &study.line, out)) {
                Ok(()) => self.app.say(format!("Wrote {}", path.display())),
                Err(error) => self.app.warn(format!("{} was not written: {error}", path.display())),
            }
        }
    }
}
