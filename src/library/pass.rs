//! One pass over a source's games, on all cores: from its index where that holds, and from the PGN
//! where it does not.

use std::{
    io::{self, Read},
    ops::ControlFlow,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use super::{
    Block, Extent, Needs,
    index::{Index, IndexWriter, Record, Subject},
    opener::Decoding,
    parts::{Boundary, Part, Parts},
};
use crate::{
    pgn::{Batch, Opened, map_batches},
    store::Text,
};

pub(super) enum Input {
    /// Can be read at any offset.
    Text(Text),
    /// Can be read once.
    Stream(Box<dyn Read + Send>),
}

/// How far a pass has come.
#[derive(Clone)]
pub(crate) struct Meter {
    /// The stored bytes of the source, which a pipe does not tell.
    pub(crate) size: Option<u64>,
    consumed: Arc<AtomicU64>,
}

impl Meter {
    pub(super) fn of(opened: &Opened) -> Self {
        Self { size: opened.size, consumed: Arc::clone(&opened.consumed) }
    }

    pub(super) fn of_size(size: u64) -> Self {
        Self { size: Some(size), consumed: Arc::default() }
    }

    pub(crate) fn consumed(&self) -> u64 {
        self.consumed.load(Ordering::Relaxed)
    }

    pub(super) fn fraction(&self) -> f64 {
        self.size.map_or(0.0, |size| self.consumed() as f64 / size.max(1) as f64)
    }
}

pub(super) struct Pass {
    pub(super) input: Input,
    /// Without one, no index is read or written.
    pub(super) subject: Option<Subject>,
    pub(super) decoding: Decoding,
    pub(super) meter: Meter,
}

/// A block, and the way to its games' text.
pub(super) struct Visit<'a> {
    pub(super) block: Block,
    /// None if the block came from the index.
    pub(super) batch: Option<Batch>,
    text: Option<&'a Text>,
    pub(super) decoding: &'a Decoding,
}

impl Visit<'_> {
    /// The block's text, at least up to its game at the index `last`.
    pub(super) fn into_batch(self, last: Option<usize>) -> io::Result<Batch> {
        match (self.batch, self.text, last) {
            (Some(batch), ..) => Ok(batch),
            (.., None) => Ok(Batch::default()),
            (_, Some(text), Some(last)) => self.block.batch(text, last),
            (_, None, _) => Err(io::Error::other("the pass did not ask for the games' text")),
        }
    }
}

/// How a run through some parts ended.
enum End {
    Finished,
    Stopped,
    /// The index does not give the block that starts here.
    Damaged(Boundary),
}

/// What a worker made of one part.
struct Done<T> {
    extent: Extent,
    /// The block as the new index will hold it.
    record: Option<Record>,
    result: T,
}

/// What the runs of one pass share.
struct Run<'a, T> {
    needs: Needs,
    decoding: &'a Decoding,
    text: Option<&'a Text>,
    meter: &'a Meter,
    writer: Option<IndexWriter>,
    work: &'a (dyn Fn(Visit) -> T + Sync),
    take: &'a mut dyn FnMut(T) -> ControlFlow<()>,
}

impl Pass {
    /// Runs `work` on every block, and `take` on the results in file order until it breaks. The
    /// index is brought up to date on the way.
    pub(super) fn run<T: Send + 'static>(
        self,
        needs: Needs,
        work: &(dyn Fn(Visit) -> T + Sync),
        take: &mut dyn FnMut(T) -> ControlFlow<()>,
    ) -> io::Result<()> {
        let text = match &self.input {
            Input::Text(text) => Some(text.clone()),
            Input::Stream(_) => None,
        };
        let subject = self.subject.filter(|_| needs != Needs::TEXT);
        let index = subject.as_ref().and_then(Subject::index);
        let serves = index.as_ref().is_some_and(|index| index.serves(needs));
        let writer = if serves { None } else { subject.and_then(Subject::writer) };
        let (decoding, meter) = (&self.decoding, &self.meter);
        let mut pass = Run { needs, decoding, text: text.as_ref(), meter, writer, work, take };
        let mut end = End::Damaged(Boundary::START);
        if let Some(index) = &index {
            if serves && (text.is_some() || !needs.text) {
                end =
                    pass.run(&mut index.entries.iter().map(|&entry| Ok(Part::Indexed(entry))), Some(index))?;
                if let End::Damaged(_) = end {
                    index.remove();
                }
            } else if let Some(text) = &text
                && decoding.format.is_none()
            {
                end = pass.run(&mut Parts::reusing(index, needs, text), Some(index))?;
            }
        }
        if let End::Damaged(place) = end {
            end = pass.run(&mut Parts::from(place, self.input, needs, decoding)?, None)?;
        }
        if let (End::Finished, Some(writer)) = (end, pass.writer) {
            writer.finish();
        }
        Ok(())
    }
}

impl<T: Send + 'static> Run<'_, T> {
    fn run(
        &mut self,
        parts: &mut (dyn Iterator<Item = io::Result<Part>> + Send),
        index: Option<&Index>,
    ) -> io::Result<End> {
        let Self { needs, decoding, text, .. } = *self;
        let is_recorded = self.writer.is_some();
        // A record that is written again keeps all that it has.
        let sections = if is_recorded { Needs::ROWS.and(Needs::OPENINGS) } else { needs };
        let work = &self.work;
        let visit = |part| {
            let (block, record, batch) = match part {
                Part::Text(batch) => {
                    let block = Block::of_batch(&batch, needs, decoding.reader());
                    let record = if is_recorded { Record::new(&block, &batch, needs) } else { None };
                    (block, record, Some(batch))
                }
                Part::Indexed(entry) => {
                    let damaged = Boundary::of(&entry.extent);
                    let record = index.and_then(|index| index.record(entry, sections)).ok_or(damaged)?;
                    let kept = is_recorded.then(|| record.clone());
                    (record.into_block(needs).ok_or(damaged)?, kept, None)
                }
            };
            Ok(Done { extent: block.extent, record, result: work(Visit { block, batch, text, decoding }) })
        };
        let mut end = End::Finished;
        map_batches(parts, visit, |done: Result<Done<T>, Boundary>| {
            let done = match done {
                Ok(done) => done,
                Err(place) => {
                    end = End::Damaged(place);
                    return ControlFlow::Break(());
                }
            };
            if text.is_some() {
                self.meter.consumed.store(done.extent.end(), Ordering::Relaxed);
            }
            self.writer = self.writer.take().and_then(|writer| writer.with(&done.record?));
            let flow = (self.take)(done.result);
            if flow.is_break() {
                end = End::Stopped;
            }
            flow
        })?;
        Ok(end)
    }
}
