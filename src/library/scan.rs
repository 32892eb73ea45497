//! One pass over a source's blocks, on all cores: from its index where that holds, and from the
//! PGN where it does not.

use std::{
    borrow::Cow,
    io::{self, Read},
    ops::ControlFlow,
    path::Path,
};

use super::{Block, Cache, Needs, cache::Encoded};
use crate::{
    pgn::{Batch, Batches, map_batches},
    rules::Language,
    store::{Fingerprint, Text},
};

/// Large enough for names to repeat within a block, small enough for the first to show at once.
const BLOCK_BYTES: usize = 1 << 20;

pub(crate) struct Scan<'a> {
    pub(crate) needs: Needs,
    pub(crate) language: Option<Language>,
    /// The cache, and the plain file that the stream is, with its text.
    pub(crate) cached: Option<(&'a Cache, &'a Path, &'a Text)>,
}

/// A block, and the way to its games' text.
pub(crate) struct Visit<'a> {
    pub(crate) block: Block,
    games: Games<'a>,
}

enum Games<'a> {
    InHand(&'a Batch),
    InFile(&'a Text),
}

impl Visit<'_> {
    /// The block's games, at least up to the one at `last`.
    pub(crate) fn batch(&self, last: usize) -> io::Result<Cow<'_, Batch>> {
        match self.games {
            Games::InHand(batch) => Ok(Cow::Borrowed(batch)),
            Games::InFile(text) => self.block.batch(text, last).map(Cow::Owned),
        }
    }
}

impl Scan<'_> {
    /// Runs `work` on every block, and `take` on the results in file order until it breaks.
    pub(crate) fn run<T: Send>(
        &self,
        stream: impl Read + Send,
        work: impl Fn(Visit) -> T + Sync,
        mut take: impl FnMut(T) -> ControlFlow<()>,
    ) -> io::Result<()> {
        // Chosen letters may read a game otherwise than the index did.
        let cached = self.cached.filter(|_| self.language.is_none());
        let cached = cached
            .and_then(|(cache, path, text)| Some((cache, path, text, Fingerprint::of_file(path).ok()?)));
        let (mut served, mut stopped) = (0, false);
        if let Some((cache, path, text, fingerprint)) = &cached
            && let Some(index) = cache.open(path, fingerprint, self.needs)
        {
            let visit = |entry| {
                Some(work(Visit { block: index.block(entry, self.needs)?, games: Games::InFile(text) }))
            };
            map_batches(index.entries.iter().copied().map(Ok), visit, |result| {
                let Some(result) = result else { return ControlFlow::Break(()) };
                served += 1;
                stopped = take(result).is_break();
                if stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            if stopped || served == index.entries.len() {
                return Ok(());
            }
            index.remove();
        }
        let mut writer = cached
            .as_ref()
            .and_then(|(cache, path, _, print)| cache.writer(path, print.clone(), self.needs.lines));
        let is_kept = writer.is_some();
        let build = |(position, batch): (usize, Batch)| {
            let block = Block::build(&batch, self.needs.lines, self.language);
            let encoded = is_kept.then(|| Encoded::new(&block)).flatten();
            // Batches fall the same way every time, so a broken index is taken up where it failed.
            (encoded, (position >= served).then(|| work(Visit { block, games: Games::InHand(&batch) })))
        };
        let batches = Batches::new(stream).of_size(BLOCK_BYTES).enumerate();
        map_batches(batches.map(|(position, batch)| Ok((position, batch?))), build, |(encoded, result)| {
            writer = writer.take().zip(encoded).and_then(|(writer, encoded)| writer.with(encoded));
            stopped = result.is_some_and(|result| take(result).is_break());
            if stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        if let (Some(writer), Some((_, path, _, fingerprint)), false) = (writer, cached, stopped)
            && Fingerprint::of_file(path).is_ok_and(|now| now == fingerprint)
        {
            writer.finish();
        }
        Ok(())
    }
}
