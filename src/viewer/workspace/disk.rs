//! The rest of what the viewer has of the world: the time, names of files, and what plyback remembers of
//! the user.

use std::{
    io,
    path::{Path, PathBuf},
};

use super::Workspace;
use crate::{
    library::find_sources,
    pgn::Source,
    store::{
        FileKind, Person, Settings,
        answers::{Moment, trained_files},
        complete_path, expand_home, find_pgn, is_first_time, recent_files,
    },
    task::Task,
    training::schedule::AnswerRecord,
};

impl Workspace {
    pub(crate) fn now(&self) -> Moment {
        Moment::now()
    }

    pub(crate) fn today(&self) -> jiff::civil::Date {
        jiff::ZonedDateTime::now().date()
    }

    /// The paths that start as typed.
    pub(crate) fn complete_path(&self, typed: &str, wanted: FileKind) -> Vec<String> {
        complete_path(typed, wanted)
    }

    /// The path to write for a typed name, which gets the extension if it has none.
    pub(crate) fn path_to_write(&self, typed: &str, extension: &str) -> PathBuf {
        let path = expand_home(typed);
        if path.extension().is_some() || path.is_dir() { path } else { path.with_extension(extension) }
    }

    /// The file, the files of a folder, or the sample that a typed name stands for.
    pub(crate) fn sources_named(&self, name: &str) -> Result<Vec<Source>, String> {
        if let Some(path) = find_pgn(name) {
            return Ok(vec![Source::File(path)]);
        }
        let path = expand_home(name);
        if path.is_dir() {
            return find_sources(&[path], None, &Task::default()).map_err(|error| error.to_string());
        }
        if let Some(sample) = Source::sample(name) {
            return Ok(vec![sample]);
        }
        if Path::new(name).extension().is_some() {
            Err(format!("There is no file {name}"))
        } else {
            Err(format!("There is no file {name}, {name}.pgn or {name}.PGN"))
        }
    }

    /// The one file on the disk that a typed name means.
    pub(crate) fn file_named(&self, name: &str) -> Result<PathBuf, String> {
        if let Some(path) = find_pgn(name) {
            return Ok(path);
        }
        self.sources_named(name).and(Err("Name one file".into()))
    }

    pub(crate) fn store_setting(&mut self, name: &str, value: &str) {
        if let Err(error) = Settings::store(&self.folders, name, value) {
            self.warnings.push(format!("The setting holds for now, but was not stored: {error}"));
        }
    }

    pub(crate) fn log_answer(&self, record: &AnswerRecord) -> io::Result<()> {
        record.store(&self.opener)
    }

    /// The user first.
    pub(crate) fn people(&self) -> Result<Vec<Person>, String> {
        Person::all(&self.folders).map_err(|error| error.to_string())
    }

    pub(crate) fn user(&self) -> Result<Option<Person>, String> {
        Ok(self.people()?.into_iter().find(|person| person.is_user))
    }

    /// Whether the user has cards on a schedule.
    pub(crate) fn is_training(&self) -> bool {
        trained_files(&self.folders).is_ok_and(|files| !files.is_empty())
    }

    /// The files that were opened lately and are still there, the newest first.
    pub(crate) fn recent_files(&self) -> Vec<PathBuf> {
        recent_files(&self.folders).into_iter().filter(|path| path.is_file()).collect()
    }

    /// True only once for each name, over all runs.
    pub(crate) fn is_first_time(&self, name: &str) -> bool {
        is_first_time(&self.folders, name)
    }
}
