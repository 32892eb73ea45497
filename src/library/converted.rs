//! Saves the games of a source that is not PGN, which has no bytes that could be copied.

use std::{io, ops::ControlFlow, path::Path};

use super::{Changes, Collection, Needs, pass::Visit};
use crate::{
    pgn::to_pgn,
    store::{Expected, Fingerprint, SaveError, check_readable, write_safely},
};

/// A block's games as PGN, each with a blank line after it.
fn convert(visit: Visit, changes: &Changes) -> io::Result<String> {
    let mut reader = visit.decoding.reader();
    let last = visit.block.extent.games.checked_sub(1);
    let batch = visit.into_batch(last)?;
    let mut text = String::new();
    for piece in batch.games().filter(|piece| !changes.removed.contains(&(piece.number - 1))) {
        match changes.replaced.get(&(piece.number - 1)) {
            Some(pgn) => text += pgn,
            None => text += &to_pgn(&reader.read(&batch, piece).game),
        }
        text.push('\n');
    }
    Ok(text)
}

pub(super) fn save_as_pgn(
    collection: &Collection,
    changes: &Changes,
    path: &Path,
    expected: &Expected,
) -> Result<Fingerprint, SaveError> {
    for pgn in changes.replaced.values().chain(changes.added.iter()) {
        check_readable(pgn)?;
    }
    let pass = collection.pass().map_err(|error| SaveError::SourceLost(error.to_string()))?;
    write_safely(path, expected, |out| {
        let mut written = Ok(());
        let mut take = |text: io::Result<String>| {
            written = text.and_then(|text| out.write_all(text.as_bytes()));
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let scanned = pass.run(Needs::TEXT, &|visit| convert(visit, changes), &mut take);
        written?;
        scanned?;
        if !collection.is_intact() {
            return Err(io::Error::other("its source has changed on disk; open it again"));
        }
        out.write_all(changes.added.join("\n").as_bytes())
    })
}
