//! Cuts a source into parts, and finds the parts that an index of an earlier version still holds.
//!
//! A block is known again by the checksum of its text, wherever it has moved to. So after an
//! append or a save, only the blocks that changed are read as PGN.

use std::{
    collections::HashMap,
    io::{self, Read},
};

use super::{
    Extent, Needs,
    index::{CacheEntry, HEAD_BYTES, Index},
    opener::Decoding,
    pass::Input,
};
use crate::{
    pgn::{Batch, Batches, Origin, Records},
    store::Text,
};

/// Large enough for names to repeat within a block, small enough for the first to show at once.
const BLOCK_BYTES: usize = 1 << 20;

pub(super) enum Part {
    /// A block of the index, with the place that it has now.
    Indexed(CacheEntry),
    Text(Batch),
}

/// A place between two games.
#[derive(Clone, Copy)]
pub(super) struct Boundary {
    origin: Origin,
    games_before: usize,
}

impl Boundary {
    pub(super) const START: Self = Self { origin: Origin::START, games_before: 0 };

    pub(super) fn of(extent: &Extent) -> Self {
        Self { origin: extent.origin, games_before: extent.first }
    }

    /// Where `origin` is now, if the text from `old_start` up to it now starts here.
    fn moved(self, old_start: Origin, origin: Origin) -> Origin {
        let is_on_first_line = origin.line == old_start.line;
        Origin {
            offset: self.origin.offset + (origin.offset - old_start.offset),
            line: self.origin.line + (origin.line - old_start.line),
            column: if is_on_first_line {
                self.origin.column + (origin.column - old_start.column)
            } else {
                origin.column
            },
        }
    }
}

/// The blocks of an old index that could be used again.
struct Known<'a> {
    text: &'a Text,
    entries: &'a [CacheEntry],
    /// The entries' indexes, by the checksum of their first bytes.
    by_head: HashMap<u32, Vec<usize>>,
}

impl Known<'_> {
    fn checksum(&self, offset: u64, len: u64) -> Option<u32> {
        self.text.bytes(offset..offset + len).ok().map(|bytes| crc32fast::hash(&bytes))
    }

    /// The entry whose text stands at `offset`, where the first bytes have the checksum `head`.
    fn find(&self, offset: u64, head: u32) -> Option<usize> {
        self.by_head.get(&head)?.iter().copied().find(|&index| {
            let (entry, next) = (&self.entries[index], &self.entries[index + 1]);
            // Where a game ends depends on the text after it, so that has to be the same too.
            let next_head =
                self.checksum(offset + entry.extent.span, next.extent.span.min(HEAD_BYTES as u64));
            next_head == Some(next.head) && self.checksum(offset, entry.extent.span) == Some(entry.checksum)
        })
    }

    fn find_at(&self, offset: u64) -> Option<usize> {
        self.find(offset, self.checksum(offset, HEAD_BYTES as u64)?)
    }

    /// How many of a batch's pieces stand before the first known block.
    fn pieces_before_known(&self, batch: &Batch) -> Option<usize> {
        if self.by_head.is_empty() || batch.span != batch.bytes.len() as u64 {
            return None;
        }
        let is_known = |end: usize| {
            let offset = batch.origin.offset + end as u64;
            match batch.bytes.get(end..end + HEAD_BYTES) {
                Some(head) => self.find(offset, crc32fast::hash(head)).is_some(),
                None => self.find_at(offset).is_some(),
            }
        };
        batch.pieces.iter().position(|piece| is_known(piece.range.end)).map(|last| last + 1)
    }
}

pub(super) struct Parts<'a> {
    known: Option<Known<'a>>,
    /// Where the splitter started, or where the next part starts if there is none.
    place: Boundary,
    splitter: Option<Splitter>,
}

type Splitter = Box<dyn Iterator<Item = io::Result<Batch>> + Send>;

fn splitter(stream: impl Read + Send + 'static, needs: Needs, decoding: &Decoding) -> Splitter {
    match &decoding.format {
        Some(format) => Box::new(Records::new(stream, format.clone())),
        None if needs == Needs::TEXT => Box::new(Batches::new(stream)),
        None => Box::new(Batches::new(stream).of_size(BLOCK_BYTES)),
    }
}

impl<'a> Parts<'a> {
    /// All that follows `place`, as text.
    pub(super) fn from(place: Boundary, input: Input, needs: Needs, decoding: &Decoding) -> io::Result<Self> {
        let splitter = match input {
            Input::Text(text) => splitter(text.reader(place.origin.offset), needs, decoding),
            Input::Stream(mut stream) => {
                io::copy(&mut stream.by_ref().take(place.origin.offset), &mut io::sink())?;
                splitter(stream, needs, decoding)
            }
        };
        Ok(Self { known: None, place, splitter: Some(splitter) })
    }

    /// The parts of a text of PGN, some of which an index may still hold.
    pub(super) fn reusing(index: &'a Index, needs: Needs, text: &'a Text) -> Self {
        let entries = &index.entries;
        let mut by_head = HashMap::<u32, Vec<usize>>::new();
        // The last block ended with the file, which may have grown since.
        for (index, entry) in entries.iter().enumerate().take(entries.len().saturating_sub(1)) {
            if entry.serves(needs) {
                by_head.entry(entry.head).or_default().push(index);
            }
        }
        Self { known: Some(Known { text, entries, by_head }), place: Boundary::START, splitter: None }
    }

    fn next_known(&mut self) -> Option<CacheEntry> {
        let known = self.known.as_ref()?;
        let index = known.find_at(self.place.origin.offset)?;
        let (mut entry, next) = (known.entries[index], known.entries[index + 1]);
        let end = Boundary {
            origin: self.place.moved(entry.extent.origin, next.extent.origin),
            games_before: self.place.games_before + entry.extent.games,
        };
        entry.extent.origin = self.place.origin;
        entry.extent.first = self.place.games_before;
        self.place = end;
        Some(entry)
    }

    /// Gives a batch its place in the whole text, and ends it where a known block starts.
    fn placed(&mut self, mut batch: Batch) -> Batch {
        batch.origin = self.place.moved(Origin::START, batch.origin);
        for piece in &mut batch.pieces {
            piece.number += self.place.games_before;
        }
        if let Some(pieces) = self.known.as_ref().and_then(|known| known.pieces_before_known(&batch)) {
            batch.pieces.truncate(pieces);
            batch.bytes.truncate(batch.pieces[pieces - 1].range.end);
            batch.span = batch.bytes.len() as u64;
            self.place = Boundary {
                origin: batch.origin.after(&batch.bytes),
                games_before: batch.pieces[0].number - 1 + batch.games().count(),
            };
            self.splitter = None;
        }
        batch
    }
}

impl Iterator for Parts<'_> {
    type Item = io::Result<Part>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.splitter.is_none() {
            if let Some(entry) = self.next_known() {
                return Some(Ok(Part::Indexed(entry)));
            }
            let rest = self.known.as_ref()?.text.reader(self.place.origin.offset);
            self.splitter = Some(Box::new(Batches::new(rest).of_size(BLOCK_BYTES)));
        }
        let batch = self.splitter.as_mut()?.next()?;
        Some(batch.map(|batch| Part::Text(self.placed(batch))))
    }
}
