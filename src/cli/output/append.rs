//! `--append`: a file's own bytes, and then the new ones.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result};

use super::{cannot_write, keep_both};
use crate::{
    library::{Opener, append_games},
    pgn::Batches,
    store::{Draft, SaveError, append_text},
};

/// Adds what `write` gives. With an opener that is PGN, which takes the file's encoding.
pub(super) fn append(
    path: &Path,
    opener: Option<&Opener>,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    // A folder that cannot be written is found before the work, and not after it.
    let draft = Draft::of(path).with_context(|| cannot_write(path))?;
    // The file is read only afterwards, so whatever is added to it meanwhile is kept too.
    let mut added = Vec::new();
    write(&mut added)?;
    if added.is_empty() && fs::exists(path)? {
        return Ok(());
    }
    let appended = match opener {
        Some(opener) => append_games(opener, &games_of(&added)?, path).map(drop),
        None => append_text(path, &added).map(drop),
    };
    match appended {
        Ok(()) => Ok(()),
        Err(error @ (SaveError::Full | SaveError::Unreadable(_))) => {
            Err(error).with_context(|| cannot_write(path))
        }
        Err(error) => {
            draft.file().write_all(&added).with_context(|| cannot_write(path))?;
            keep_both(path, draft, &error.to_string())
        }
    }
}

fn games_of(pgn: &[u8]) -> io::Result<Vec<String>> {
    let mut games = Vec::new();
    for batch in Batches::new(pgn) {
        let batch = batch?;
        for piece in batch.games() {
            games.push(format!("{}\n", String::from_utf8_lossy(&batch.bytes[piece.range.clone()])));
        }
    }
    Ok(games)
}
