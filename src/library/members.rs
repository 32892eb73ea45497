//! The library: sources and unsaved edits, as one set of games.

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{FileId, GameRef, Member, Opener, find_sources, member::Storage, sources::find_source};
use crate::game::Place;
use crate::{
    pgn::{Source, SourceError},
    store::real_path,
    task::{Notice, Task},
};

/// It never changes, so a worker can take a clone along. Whatever is saved meanwhile, the games that
/// the worker names are still the right ones.
#[derive(Clone)]
pub(crate) struct Library {
    /// In the order of their ids.
    pub(super) members: Arc<[Member]>,
    opener: Opener,
    /// Whether results say which source they are from.
    names_sources: bool,
}

/// What messages and JSON call a game.
#[derive(Clone, Debug)]
pub(crate) struct GameName {
    /// Its number within its source, from 1.
    pub(crate) number: usize,
    /// None where the library has one source.
    pub(crate) source: Option<Arc<str>>,
}

/// It reads after the word "game": `3`, or `3 of club.pgn`.
impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.source {
            Some(source) => write!(f, "{} of {source}", self.number),
            None => write!(f, "{}", self.number),
        }
    }
}

impl GameName {
    /// Gives a JSON object the fields that name the game.
    pub(crate) fn added_to(&self, mut object: serde_json::Value) -> serde_json::Value {
        object["game"] = self.number.into();
        if let Some(source) = &self.source {
            object["source"] = (**source).into();
        }
        object
    }
}

impl Library {
    pub(crate) fn of_members(members: Vec<Member>, opener: &Opener) -> Self {
        Self { names_sources: members.len() > 1, members: members.into(), opener: opener.clone() }
    }

    /// Nothing is opened until a scan gets to it.
    pub(crate) fn of_sources(sources: Vec<Source>, opener: &Opener) -> Self {
        let members = (0..).map(FileId).zip(sources).map(|(file, source)| Member::streamed(file, source));
        Self::of_members(members.collect(), opener)
    }

    /// One file, `-`, a sample or an address.
    pub(crate) fn of_path(path: &Path, opener: &Opener, task: &Task) -> Result<Self, SourceError> {
        Ok(Self::of_sources(vec![find_source(path, task)?], opener))
    }

    /// The place that the address of the first source points to.
    pub(crate) fn named_place(&self) -> Option<Place> {
        match self.sources().next()? {
            Source::Fetched { ply, .. } => ply.map(Place::Ply),
            _ => None,
        }
    }

    /// Files, samples and folders. A folder does not stand for the `output` that is to be written into it.
    pub(crate) fn of_paths(
        paths: &[PathBuf],
        output: Option<&Path>,
        opener: &Opener,
        task: &Task,
    ) -> Result<Self, SourceError> {
        let library = Self::of_sources(find_sources(paths, output.map(real_path).as_deref(), task)?, opener);
        Ok(Self { names_sources: library.names_sources || paths.iter().any(|path| path.is_dir()), ..library })
    }

    /// The same games, with any of them a read away. This keeps their index in memory, and a copy of
    /// a pipe or an archive on the disk.
    pub(crate) fn hold(&self, task: &Task) -> Result<Self, SourceError> {
        if self.is_held() {
            return Ok(self.clone());
        }
        let mut members = self.members.to_vec();
        for member in &mut members {
            let Storage::Streamed(source) = &member.storage else { continue };
            match self.opener.open(source.clone(), || ()) {
                Ok(collection) => member.storage = Storage::Held(collection),
                Err(error) => {
                    self.pass_over(member, error, task)?;
                    member.storage = Storage::Nothing;
                }
            }
        }
        Ok(Self { members: members.into(), ..self.clone() })
    }

    /// Of several sources, one that cannot be read is named and left out.
    pub(super) fn pass_over(
        &self,
        member: &Member,
        error: SourceError,
        task: &Task,
    ) -> Result<(), SourceError> {
        if self.members.len() == 1 {
            return Err(error);
        }
        task.tell(Notice::Unread { source: member.name.to_string(), message: error.to_string() });
        Ok(())
    }

    pub(super) fn is_held(&self) -> bool {
        !self.members.iter().any(|member| matches!(member.storage, Storage::Streamed(_)))
    }

    /// False once another program has written into a file that is held.
    pub(crate) fn is_intact(&self) -> bool {
        self.members.iter().filter_map(Member::collection).all(|collection| collection.is_intact())
    }

    pub(crate) fn opener(&self) -> &Opener {
        &self.opener
    }

    pub(crate) fn sources(&self) -> impl Iterator<Item = &Source> {
        self.members.iter().filter_map(Member::source)
    }

    pub(crate) fn names_sources(&self) -> bool {
        self.names_sources
    }

    /// A heading for all the sources.
    pub(crate) fn title(&self) -> String {
        match &*self.members {
            [only] => only.source().map_or_else(|| only.name.to_string(), Source::short_name),
            several => format!("Games from {} files", several.len()),
        }
    }

    pub(super) fn member(&self, file: FileId) -> Option<&Member> {
        self.members.get(self.members.binary_search_by_key(&file, |member| member.file).ok()?)
    }

    pub(crate) fn name_of(&self, game: GameRef) -> GameName {
        let member = self.member(game.file);
        let index = member.and_then(|member| member.index_of(game.game));
        let source = if self.names_sources { member.map(|member| Arc::clone(&member.name)) } else { None };
        GameName { number: index.unwrap_or(0) + 1, source }
    }
}
