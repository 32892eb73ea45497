//! Exercises, one to a line: EPD files, and tables of puzzles such as lichess's. Each becomes a game
//! from a position with the solver to move, and the solution as its main line.

mod epd;
mod line;
mod table;

#[cfg(test)]
mod tests;

use std::{
    io::{self, BufRead, BufReader, Cursor, Read},
    path::Path,
    sync::Arc,
};

use self::{epd::Positions, table::Table};
use super::{
    Opener,
    sources::{Opened, open_bytes},
};
use crate::pgn::{Format, ReadOptions, Source, SourceError, Width, decode};

const START_BYTES: usize = 8 << 10;
/// UTF-16 comes from spreadsheets, which hold a million rows at most.
const MOST_WIDE_BYTES: u64 = 1 << 30;

fn width(start: &[u8]) -> Width {
    match start {
        [0xff, 0xfe, ..] => Width::Utf16Le,
        [0xfe, 0xff, ..] => Width::Utf16Be,
        _ => Width::Bytes,
    }
}

/// Opens a source in the format that `choose` finds for its first bytes, or as it is.
fn open_as(
    source: &Source,
    choose: impl FnOnce(&[u8]) -> Option<Arc<dyn Format>>,
) -> Result<Opened, SourceError> {
    let mut opened = open_bytes(source)?;
    let mut text = BufReader::with_capacity(START_BYTES, opened.text);
    let start = text.fill_buf().map_err(|error| source.unreadable(error))?;
    let width = width(start);
    opened.format = match width {
        Width::Bytes => choose(start),
        wide => choose(decode(start, wide).0.as_bytes()),
    };
    if opened.format.is_none() || width == Width::Bytes {
        opened.text = Box::new(text);
        return Ok(opened);
    }
    let mut bytes = Vec::new();
    text.take(MOST_WIDE_BYTES).read_to_end(&mut bytes).map_err(|error| source.unreadable(error))?;
    if bytes.len() as u64 == MOST_WIDE_BYTES {
        return Err(source.unreadable(io::Error::other("it is too large for UTF-16; save it as UTF-8")));
    }
    opened.text = Box::new(Cursor::new(decode(&bytes, width).0.into_owned()));
    opened.is_plain_file = false;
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
    open_as(source, |_| Some(Arc::new(Positions { options: opener.options })))
}

pub(super) fn open_table(source: &Source, opener: &Opener) -> Result<Opened, SourceError> {
    let opened = open_as(source, |start| table(start, opener.options))?;
    if opened.format.is_none() {
        let cause = "this is no table of puzzles: its first line names no columns FEN and Moves";
        return Err(source.unreadable(io::Error::other(cause)));
    }
    Ok(opened)
}

/// For a pipe, or a name that tells nothing. What is no exercise is left to be read as PGN.
pub(super) fn open_if_exercises(source: &Source, opener: &Opener) -> Result<Opened, SourceError> {
    open_as(source, |start| any_format(start, opener.options))
}

/// Tells a format by the first bytes of a file.
type Recogniser = fn(&[u8], ReadOptions) -> Option<Arc<dyn Format>>;

fn is_file_of(path: &Path, format: Recogniser) -> bool {
    let open = || open_as(&Source::File(path.to_owned()), |start| format(start, ReadOptions::default()));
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
