//! Files that hold a game in each record, and are not PGN. They go through the same batches, index
//! and workers, and are read straight into games.

use std::{
    io::{self, Read},
    sync::Arc,
};

use super::{Batch, Origin, Piece, PieceKind, Remark, lex, stream::ReadAhead};
use crate::game::{Game, Tags};

/// No record is longer. A format cuts its records from at least this much, or from all that is left.
const RECORD_BYTES: usize = 64 << 10;
const BUFFER_BYTES: usize = 4 * RECORD_BYTES;
/// About as many as a block of PGN has.
const BATCH_GAMES: usize = 1024;

pub(crate) trait Format: Send + Sync {
    /// The record that `bytes` start with. They are never empty.
    fn first_record(&self, bytes: &[u8]) -> Record;

    /// What messages count as lines in these records.
    fn lines(&self, records: &[u8]) -> u64 {
        lex::count_lines(records) as u64
    }

    /// Changes whenever the same records would give other games, so that no old index is used.
    fn identity(&self) -> String;

    /// What the user should know about the source as a whole.
    fn remarks(&self) -> &[Remark] {
        &[]
    }

    /// False once another program has written into a file that the records point to.
    fn is_intact(&self) -> bool {
        true
    }

    fn reader(self: Arc<Self>) -> Box<dyn RecordReader>;
}

pub(crate) struct Record {
    pub(crate) len: usize,
    pub(crate) is_game: bool,
}

pub(crate) trait RecordReader: Send {
    fn tags(&mut self, record: &[u8]) -> Tags;

    /// Replaces all of `game` with as much as can be read, and tells what could not.
    fn read(&mut self, record: &[u8], game: &mut Game) -> Vec<Remark>;
}

/// Cuts a stream into batches of whole records, in bounded memory.
pub(crate) struct Records {
    format: Arc<dyn Format>,
    ahead: ReadAhead<'static>,
    origin: Origin,
    games: usize,
}

impl Records {
    pub(crate) fn new(input: impl Read + Send + 'static, format: Arc<dyn Format>) -> Self {
        Self { format, ahead: ReadAhead::new(input), origin: Origin::START, games: 0 }
    }
}

impl Iterator for Records {
    type Item = io::Result<Batch>;

    fn next(&mut self) -> Option<io::Result<Batch>> {
        self.ahead.fill(BUFFER_BYTES);
        let ReadAhead { buffer, has_ended, failure, .. } = &mut self.ahead;
        let mut pieces = Vec::new();
        let mut at = 0;
        let needed = if *has_ended { 1 } else { RECORD_BYTES };
        while pieces.len() < BATCH_GAMES && at + needed <= buffer.len() {
            let record = self.format.first_record(&buffer[at..buffer.len().min(at + RECORD_BYTES)]);
            let range = at..at + record.len.max(1);
            at = range.end;
            // The last record before a failure may be only the start of one.
            let is_cut = failure.is_some() && at == buffer.len();
            if record.is_game && !is_cut {
                pieces.push(Piece { kind: PieceKind::Game, range, number: self.games + pieces.len() + 1 });
            }
        }
        if at == 0 {
            return failure.take().map(Err);
        }
        let bytes: Vec<u8> = buffer.drain(..at).collect();
        let origin = self.origin;
        self.origin.offset += at as u64;
        self.origin.line += self.format.lines(&bytes);
        self.games += pieces.len();
        Some(Ok(Batch { bytes, origin, span: at as u64, pieces }))
    }
}
