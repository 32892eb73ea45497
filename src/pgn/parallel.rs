//! Work on batches on every core, with the results in file order.

use std::{
    any::Any,
    io,
    ops::ControlFlow,
    sync::{Mutex, mpsc},
    thread,
};

/// Past this many workers the one splitter cannot keep up, and memory would only grow.
const MOST_WORKERS: usize = 12;

type Erased = Box<dyn Any + Send>;
type Job<'a> = Box<dyn FnOnce() -> Erased + 'a>;

pub(crate) fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Runs `work` on each batch, and `take` on its results in order until it breaks. A read error
/// comes after the results of all that was read before it.
pub(crate) fn map_batches<B, T: Send + 'static>(
    batches: impl Iterator<Item = io::Result<B>> + Send,
    work: impl Fn(B) -> T + Sync,
    mut take: impl FnMut(T) -> ControlFlow<()>,
) -> io::Result<()> {
    let work = &work;
    let mut jobs =
        batches.map(|batch| batch.map(|batch| Box::new(move || Box::new(work(batch)) as Erased) as Job));
    run_in_order(&mut jobs, &mut |result| result.downcast().map_or(ControlFlow::Break(()), |own| take(*own)))
}

/// With the types hidden, the threads and channels are compiled once.
fn run_in_order(
    batches: &mut (dyn Iterator<Item = io::Result<Job>> + Send),
    take: &mut dyn FnMut(Erased) -> ControlFlow<()>,
) -> io::Result<()> {
    let workers = cores().min(MOST_WORKERS);
    let (queue, results) = mpsc::sync_channel(workers + 2);
    let feed = Mutex::new(Some((batches, queue)));
    // A result's place in the queue is taken together with its batch, which keeps the order.
    let next = || {
        let mut feed = feed.lock().ok()?;
        let (batches, queue) = feed.as_mut()?;
        let (answer, result) = mpsc::channel();
        if let Some(batch) = batches.next()
            && queue.send(result).is_ok()
        {
            return Some((batch, answer));
        }
        // Dropping the queue tells the taker that no more will come.
        *feed = None;
        None
    };
    thread::scope(|scope| {
        for _ in 0..workers {
            scope.spawn(|| {
                while let Some((batch, answer)) = next() {
                    let _ = answer.send(batch.map(|job| job()));
                }
            });
        }
        for result in results {
            if take(result.recv().map_err(io::Error::other)??).is_break() {
                break;
            }
        }
        Ok(())
    })
}
