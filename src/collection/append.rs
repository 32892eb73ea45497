//! Adding games to a file that is not open.

use std::{io, path::Path};

use super::{Changes, Opener, check_not_imported};
use crate::{
    pgn::{Source, SourceError},
    store::{Expected, Fingerprint, SaveError, append_text, check_readable, check_writable, until_unchanged},
};

/// Adds games, given as PGN, in the file's own encoding and line ends. Its bytes stay as they are,
/// and so does whatever another writer adds at the same time. The file need not exist.
pub(crate) fn append_games(opener: &Opener, games: &[String], path: &Path) -> Result<Fingerprint, SaveError> {
    check_writable(path)?;
    check_not_imported(path)?;
    let changes = Changes { added: games.to_vec(), ..Changes::default() };
    until_unchanged(|| {
        let opened = path.exists().then(|| opener.open(Source::File(path.to_owned()), || ()));
        match opened {
            Some(Ok(collection)) => {
                let read = collection.fingerprint().cloned().ok_or(SaveError::Changed)?;
                collection.save(&changes, path, &Expected::Unchanged(read))
            }
            None | Some(Err(SourceError::Empty(_) | SourceError::NoGames(_))) => {
                for pgn in games {
                    check_readable(pgn)?;
                }
                let text: String = games.iter().map(|pgn| format!("{pgn}\n")).collect();
                append_text(path, text.as_bytes())
            }
            Some(Err(SourceError::Unreadable(_, error))) => Err(error.into()),
            Some(Err(error)) => Err(io::Error::other(error).into()),
        }
    })
}
