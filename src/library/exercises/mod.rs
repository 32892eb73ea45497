//! Exercises, one to a line: EPD files, and tables of puzzles such as lichess's. Each becomes a game
//! from a position with the solver to move, and the solution as its main line.

mod epd;
mod line;
mod table;

#[cfg(test)]
mod tests;

use std::{io, path::Path, sync::Arc};

use self::{epd::Positions, table::Table};
use super::Opener;
use crate::pgn::{Format, Opened, ReadOptions, Source, SourceError};

const START_BYTES: usize = 8 << 10;

/// Tells a format by the first bytes of a file.
type Recogniser = fn(&[u8], ReadOptions) -> Option<Arc<dyn Format>>;

/// Opens a source in the format that `choose` finds for its first bytes, or as it is.
fn open_as(source: &Source, options: ReadOptions, choose: Recogniser) -> Result<Opened, SourceError> {
    let mut opened = source.open(options)?;
    let start = opened.text.fill_buf().map_err(|error| source.unreadable(error))?;
    opened.format = choose(&start[..start.len().min(START_BYTES)], opened.options);
    Ok(opened)
}

fn table(start: &[u8], options: ReadOptions) -> Option<Arc<dyn Format>> {
    Some(Arc::new(Table::recognise(start, options)?))
}

fn any_format(start: &[u8], options: ReadOptions) -> Option<Arc<dyn Format>> {
    if epd::starts_with_exercise(start) {
        Some(Arc::new(Positions { options }))
    } else {
        table(start, options)
    }
}

pub(super) fn open_positions(source: &Source, opener: &Opener) -> Result<Opened, SourceError> {
    open_as(source, opener.options, |_, options| Some(Arc::new(Positions { options })))
}

pub(super) fn open_table(source: &Source, opener: &Opener) -> Result<Opened, SourceError> {
    let opened = open_as(source, opener.options, table)?;
    if opened.format.is_none() {
        let cause = "this is no table of puzzles: its first lines name no columns FEN and Moves";
        return Err(source.unreadable(io::Error::other(cause)));
    }
    Ok(opened)
}

/// For a pipe, or a name that tells nothing. What is no exercise is left to be read as PGN.
pub(super) fn open_if_exercises(source: &Source, options: ReadOptions) -> Result<Opened, SourceError> {
    open_as(source, options, any_format)
}

fn is_file_of(path: &Path, format: Recogniser) -> bool {
    let open = || open_as(&Source::File(path.to_owned()), ReadOptions::default(), format);
    path.is_file() && open().is_ok_and(|opened| opened.format.is_some())
}

pub(super) fn is_table(path: &Path) -> bool {
    is_file_of(path, table)
}

/// A file that is named as PGN is read as that, whatever it holds.
pub(super) fn holds_exercises(path: &Path) -> bool {
    !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn"))
        && is_file_of(path, any_format)
}
