//! A block as the bytes that an index file holds.

use std::sync::Arc;

use super::{Block, CacheEntry, Lines, Needs, Rows};
use crate::pgn::Batch;

/// How much of a block's start it is looked up by. It is as much as the splitter looks ahead.
pub(crate) const HEAD_BYTES: usize = 4096;

/// A record's sections: the rows, then the lines' starts and trees, outlines, openings and rests,
/// and last the openings' names.
pub(super) const SECTIONS: usize = 6;
pub(super) const OPENING_NAMES: usize = 5;

/// It is made on a worker, so that the writer only writes.
#[derive(Clone)]
pub(crate) struct Record {
    /// The writer fills in where the sections are.
    pub(super) entry: CacheEntry,
    /// A section that the job does not need may be empty.
    pub(super) sections: [Vec<u8>; SECTIONS],
}

impl Record {
    pub(crate) fn new(block: &Block, batch: &Batch, needs: Needs) -> Option<Self> {
        let none = Lines::default();
        let lines = block.lines.as_ref().unwrap_or(&none);
        let entry = CacheEntry {
            extent: block.extent,
            head: crc32fast::hash(&batch.bytes[..batch.bytes.len().min(HEAD_BYTES)]),
            checksum: crc32fast::hash(&batch.bytes),
            has_lines: block.lines.is_some(),
            sections: Default::default(),
        };
        let sections = [
            postcard::to_stdvec(&*block.table).ok()?,
            postcard::to_stdvec(&(&lines.starts, &lines.trees)).ok()?,
            lines.outlines.clone(),
            lines.openings.clone(),
            lines.rests.clone(),
            // The index keeps every game's opening, or no bytes at all.
            if needs.openings { postcard::to_stdvec(&lines.opening_names).ok()? } else { Vec::new() },
        ];
        Some(Self { entry, sections })
    }

    /// Which sections a job reads.
    pub(super) fn sections_for(needs: Needs) -> [bool; SECTIONS] {
        let mut wanted = [needs.lines; SECTIONS];
        // The rows say where each game's text is.
        wanted[0] = needs.rows || needs.text;
        wanted[OPENING_NAMES] = needs.openings;
        wanted
    }

    pub(crate) fn into_block(self, needs: Needs) -> Option<Block> {
        let [rows, starts, outlines, openings, rests, opening_names] = self.sections;
        let mut block = Block { extent: self.entry.extent, table: Arc::default(), lines: None };
        if needs.rows || needs.text {
            block.table = Arc::new(postcard::from_bytes::<Rows>(&rows).ok()?);
        }
        if needs.lines {
            let (starts, trees) = postcard::from_bytes(&starts).ok()?;
            let mut lines = Lines { outlines, openings, rests, starts, trees, ..Lines::default() };
            if needs.openings {
                lines.opening_names = postcard::from_bytes(&opening_names).ok()?;
            }
            block.lines = Some(lines);
        }
        Some(block)
    }
}
