//! The kinds of source, and the sources that arguments name.

use std::{
    collections::HashSet,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicU64},
};

use crate::pgn::{Source, SourceError};

/// A source's games as a stream of PGN.
pub(super) struct Opened {
    pub(super) text: Box<dyn Read + Send>,
    /// Whether the text is a regular file's own bytes, so that it can be read again and saved.
    pub(super) is_plain_file: bool,
    /// How many bytes are stored, if the source is a regular file.
    pub(super) size: Option<u64>,
    /// How many of the stored bytes have been read.
    pub(super) consumed: Arc<AtomicU64>,
}

/// A kind of file that holds games.
struct Kind {
    /// How the names of such files end, in lower case.
    endings: &'static [&'static str],
    /// Gives the games as PGN. The index, the searches and every command work on that.
    open: fn(&Source) -> Result<Opened, SourceError>,
}

/// A source whose name has none of these endings is tried as PGN.
const KINDS: &[Kind] = &[Kind { endings: &[".pgn", ".pgn.zst", ".pgn.gz", ".zip"], open: open_pgn }];

fn open_pgn(source: &Source) -> Result<Opened, SourceError> {
    let pgn = source.open()?;
    Ok(Opened { text: pgn.text, is_plain_file: pgn.is_plain_file, size: pgn.size, consumed: pgn.consumed })
}

fn kind_of(path: &Path) -> Option<&'static Kind> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    KINDS.iter().find(|kind| kind.endings.iter().any(|ending| name.ends_with(ending)))
}

pub(super) fn open(source: &Source) -> Result<Opened, SourceError> {
    match source.path().and_then(kind_of) {
        Some(kind) => (kind.open)(source),
        None => open_pgn(source),
    }
}

/// The sources that the arguments name. A folder stands for the game files below it, in order of
/// their paths.
pub(crate) fn find_sources(arguments: &[PathBuf]) -> Result<Vec<Source>, SourceError> {
    let mut sources = Vec::new();
    for argument in arguments {
        if argument.is_dir() && argument != Path::new("-") {
            sources.extend(game_files(argument)?.into_iter().map(Source::File));
        } else {
            sources.push(Source::find(argument)?);
        }
    }
    Ok(sources)
}

/// Hidden and empty files are passed over, and a file that links lead to again is taken once.
fn game_files(top: &Path) -> Result<Vec<PathBuf>, SourceError> {
    let mut files = Vec::new();
    let mut seen = HashSet::new();
    let mut waiting = vec![top.to_owned()];
    while let Some(path) = waiting.pop() {
        let unreadable = |error| Source::File(path.clone()).unreadable(error);
        let is_game_file =
            kind_of(&path).is_some() && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        if !(is_game_file || path.is_dir()) || !seen.insert(path.canonicalize().map_err(unreadable)?) {
            continue;
        }
        if is_game_file {
            files.push(path);
            continue;
        }
        let mut inside = Vec::new();
        for entry in fs::read_dir(&path).map_err(unreadable)? {
            let entry = entry.map_err(unreadable)?;
            if !entry.file_name().as_encoded_bytes().starts_with(b".") {
                inside.push(entry.path());
            }
        }
        inside.sort();
        waiting.extend(inside.into_iter().rev());
    }
    if files.is_empty() {
        let cause = io::Error::other("the folder holds no game file");
        return Err(Source::File(top.to_owned()).unreadable(cause));
    }
    Ok(files)
}
