//! The databases of one archive as one source. Each record is led by the number of its database.

use std::{
    io::{self, BufReader, Cursor, Read},
    sync::Arc,
};

use super::{Database, codec::HEADER_BYTES, companions::Companion, reader::GameReader};
use crate::{
    game::{Game, Tags},
    pgn::{Format, Record, RecordReader, Remark},
};

const RECORD_BYTES: usize = 1 + HEADER_BYTES;

#[derive(Default)]
pub(super) struct Shelf {
    pub(super) databases: Vec<Arc<Database>>,
    pub(super) remarks: Vec<Remark>,
}

/// One database's whole records, each with that number.
struct Numbered {
    records: BufReader<Box<dyn Read + Send>>,
    number: u8,
    unread: Cursor<Vec<u8>>,
}

impl Read for Numbered {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            let mut record = vec![self.number];
            if self.records.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut record)? == HEADER_BYTES {
                self.unread = Cursor::new(record);
            }
        }
        self.unread.read(buffer)
    }
}

/// The records of all the `.cbh` files, and their length.
pub(super) fn records(headers: &[Companion]) -> (Box<dyn Read + Send>, u64) {
    let mut all: Box<dyn Read + Send> = Box::new(io::empty());
    for (file, number) in headers.iter().zip(0..=u8::MAX) {
        let records: Box<dyn Read + Send> = Box::new(file.text.reader(0));
        all = Box::new(all.chain(Numbered {
            records: BufReader::new(records),
            number,
            unread: Cursor::default(),
        }));
    }
    (all, headers.iter().map(|file| file.len / HEADER_BYTES as u64 * RECORD_BYTES as u64).sum())
}

impl Format for Shelf {
    fn first_record(&self, bytes: &[u8]) -> Record {
        let record = self.databases[usize::from(bytes[0])].first_record(&bytes[1..]);
        Record { len: 1 + record.len, ..record }
    }

    fn lines(&self, records: &[u8]) -> u64 {
        let lines = |record: &[u8]| self.databases[usize::from(record[0])].lines(&record[1..]);
        records.chunks(RECORD_BYTES).map(lines).sum()
    }

    fn identity(&self) -> String {
        self.databases.iter().map(|database| database.identity()).collect()
    }

    fn remarks(&self) -> &[Remark] {
        &self.remarks
    }

    fn reader(self: Arc<Self>) -> Box<dyn RecordReader> {
        Box::new(ShelfReader(self.databases.iter().cloned().map(GameReader::new).collect()))
    }
}

struct ShelfReader(Vec<GameReader>);

impl RecordReader for ShelfReader {
    fn tags(&mut self, record: &[u8]) -> Tags {
        self.0[usize::from(record[0])].tags(&record[1..])
    }

    fn read(&mut self, record: &[u8], game: &mut Game) -> Vec<Remark> {
        self.0[usize::from(record[0])].read(&record[1..], game)
    }
}
