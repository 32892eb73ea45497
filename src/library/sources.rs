//! The kinds of source, and the sources that arguments name.

use std::{
    collections::HashSet,
    io,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use super::{Opener, chessbase, exercises};
use crate::{
    pgn::{Opened, Source, SourceError},
    sites::{Sites, is_address},
    store::{SaveError, real_path},
    task::Task,
    text::printable,
};

/// A kind of file that holds games.
struct SourceKind {
    /// How the names of such files end, in lower case.
    endings: &'static [&'static str],
    open: fn(&Source, &Opener) -> Result<Opened, SourceError>,
    /// Whether a file with such a name is one, so that a folder stands for it.
    is_one: fn(&Path) -> bool,
}

/// A source whose name has none of these endings is told by its first lines.
const KINDS: &[SourceKind] = &[
    SourceKind { endings: &[".pgn", ".pgn.zst", ".pgn.gz", ".zip"], open: open_pgn, is_one: |_| true },
    SourceKind { endings: &[".cbh"], open: chessbase::open_database, is_one: |_| true },
    SourceKind { endings: &[".cbv", ".cbz"], open: chessbase::open_archive, is_one: |_| true },
    SourceKind { endings: &[".2cbh"], open: chessbase::refuse_newer, is_one: |_| true },
    SourceKind { endings: chessbase::COMPANIONS, open: chessbase::refuse_companion, is_one: |_| false },
    SourceKind { endings: &[".si3", ".si4", ".si5"], open: refuse_scid, is_one: |_| true },
    SourceKind {
        endings: &[".sg3", ".sg4", ".sg5", ".sn3", ".sn4", ".sn5"],
        open: refuse_scid,
        is_one: |_| false,
    },
    SourceKind {
        endings: &[".epd", ".epd.zst", ".epd.gz"],
        open: exercises::open_positions,
        is_one: |_| true,
    },
    SourceKind {
        endings: &[".csv", ".csv.zst", ".csv.gz", ".tsv"],
        open: exercises::open_table,
        is_one: exercises::is_table,
    },
];

fn open_pgn(source: &Source, opener: &Opener) -> Result<Opened, SourceError> {
    source.open(opener.options)
}

fn refuse_scid(source: &Source, _: &Opener) -> Result<Opened, SourceError> {
    let cause = "this is a Scid database, which plyback cannot read; open it in Scid, and export its games \
                 to a PGN file";
    Err(source.unreadable(io::Error::other(cause)))
}

fn kind_of(path: &Path) -> Option<&'static SourceKind> {
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    KINDS.iter().find(|kind| kind.endings.iter().any(|ending| name.ends_with(ending)))
}

pub(super) fn open(source: &Source, opener: &Opener) -> Result<Opened, SourceError> {
    match source.path().and_then(kind_of) {
        Some(kind) => (kind.open)(source, opener),
        None => exercises::open_if_exercises(source, opener.options),
    }
}

/// Refuses to write to a file of a kind that plyback only reads, or to a link to one.
pub(crate) fn check_not_imported(path: &Path) -> Result<(), SaveError> {
    // A table is judged by what it holds, since a list of games can be written as one.
    let is_imported = |kind: &SourceKind| ![".pgn", ".csv"].contains(&kind.endings[0]);
    let has_such_a_name = |path: &Path| kind_of(path).is_some_and(is_imported);
    let is_linked = path.canonicalize().is_ok_and(|real| has_such_a_name(&real));
    if has_such_a_name(path) || is_linked || exercises::holds_exercises(path) {
        let refusal = "plyback only reads ChessBase, EPD and puzzle files; name a .pgn file";
        return Err(io::Error::other(refusal).into());
    }
    Ok(())
}

/// A file, `-`, a sample, or the games at an address, which are fetched now.
pub(crate) fn find_source(argument: &Path, task: &Task) -> Result<Source, SourceError> {
    let Some(address) = argument.to_str().filter(|text| is_address(text) && !argument.exists()) else {
        return Source::find(argument);
    };
    let name = printable(address).into_owned();
    let failed = |cause: String| SourceError::Unreadable(name.clone(), io::Error::other(cause));
    let sites = Sites::from_environment();
    let request = sites.request(address).map_err(|error| failed(error.to_string()))?;
    let fetched = sites.fetch(&request, task);
    match fetched.failure {
        Some(failure) => Err(failed(failure.to_string())),
        None => {
            Ok(Source::Fetched { name, text: fetched.games.join("\n").into_bytes().into(), ply: request.ply })
        }
    }
}

/// The sources that the arguments name. A folder stands for the game files below it, in order of
/// their paths, apart from the one whose real path is `except`.
pub(crate) fn find_sources(
    arguments: &[PathBuf],
    except: Option<&Path>,
    task: &Task,
) -> Result<Vec<Source>, SourceError> {
    let mut sources = Vec::new();
    for argument in arguments {
        if argument.is_dir() && argument != Path::new("-") {
            sources.extend(game_files(argument, except)?.into_iter().map(Source::File));
        } else {
            sources.push(find_source(argument, task)?);
        }
    }
    Ok(sources)
}

/// Hidden and empty files are passed over, and a file that links lead to again is taken once.
fn game_files(top: &Path, except: Option<&Path>) -> Result<Vec<PathBuf>, SourceError> {
    let mut files = Vec::new();
    let mut seen: HashSet<_> = except.map(Path::to_owned).into_iter().collect();
    let is_shown =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    for entry in WalkDir::new(top).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let path = match entry {
            Ok(entry) => entry.into_path(),
            // A link that leads round in a circle, or nowhere, hides no games.
            Err(error) if error.path().is_some_and(Path::is_symlink) => continue,
            Err(error) => {
                return Err(Source::File(error.path().unwrap_or(top).into()).unreadable(error.into()));
            }
        };
        let is_game_file = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
            && kind_of(&path).is_some_and(|kind| (kind.is_one)(&path));
        if is_game_file && seen.insert(real_path(&path)) {
            files.push(path);
        }
    }
    if files.is_empty() {
        let cause = io::Error::other("the folder holds no game file");
        return Err(Source::File(top.to_owned()).unreadable(cause));
    }
    Ok(files)
}
