//! Adding games to a file that is not open.

use std::{io, path::Path, sync::Arc};

use super::{Changes, Opener, check_not_imported};
use crate::{
    pgn::{Source, SourceError},
    store::{
        Expected, Fingerprint, SaveError, append_to_version, check_readable, check_writable, until_unchanged,
    },
};

/// Adds games, given as PGN, in the file's own encoding and line ends. Its bytes stay as they are,
/// and so does whatever another writer adds at the same time. The file need not exist.
pub(crate) fn append_games(
    opener: &Opener,
    games: &Arc<[String]>,
    path: &Path,
) -> Result<Fingerprint, SaveError> {
    append_chosen_games(opener, &mut || Ok(Arc::clone(games)), path)
}

/// The same for games that depend on what the file holds. They are chosen again if it changes meanwhile.
pub(crate) fn append_chosen_games(
    opener: &Opener,
    choose: &mut dyn FnMut() -> io::Result<Arc<[String]>>,
    path: &Path,
) -> Result<Fingerprint, SaveError> {
    check_writable(path)?;
    check_not_imported(path)?;
    until_unchanged(|| {
        let expected = Expected::as_it_is(path)?;
        let games = choose()?;
        if games.is_empty()
            && let Expected::Unchanged(fingerprint) = expected
        {
            return Ok(fingerprint);
        }
        let opened = path.exists().then(|| opener.open(Source::File(path.to_owned()), || ()));
        match opened {
            Some(Ok(collection)) => {
                if collection.fingerprint().cloned().map(Expected::Unchanged).as_ref() != Some(&expected) {
                    return Err(SaveError::Changed);
                }
                collection.save(&Changes { added: games, ..Changes::default() }, path, &expected)
            }
            None | Some(Err(SourceError::Empty(_) | SourceError::NoGames(_))) => {
                for pgn in games.iter() {
                    check_readable(pgn)?;
                }
                let text: String = games.iter().map(|pgn| format!("{pgn}\n")).collect();
                append_to_version(path, &expected, text.as_bytes())
            }
            Some(Err(SourceError::Unreadable(_, error))) => Err(error.into()),
            Some(Err(error)) => Err(io::Error::other(error).into()),
        }
    })
}
