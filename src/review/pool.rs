//! A thread with an engine for each core, and one queue of jobs for them all.

use std::{
    sync::{
        Mutex, OnceLock,
        mpsc::{self, Sender},
    },
    thread,
};

use super::Review;
use crate::{
    engine::{Engine, EngineError},
    pgn::cores,
    rules::Variant,
    task::Task,
};

type Job = Box<dyn FnOnce(&mut Worker) + Send>;

pub(super) struct Pool<'a> {
    pub(super) engines: usize,
    /// Whether the task is stopped, or an engine has failed.
    pub(super) is_stopped: &'a dyn Fn() -> bool,
    jobs: Sender<Job>,
}

impl Pool<'_> {
    /// Keeps a pool for as long as `work` takes. The error is that of the first engine to fail.
    pub(super) fn run<T>(
        review: &Review,
        task: &Task,
        work: impl FnOnce(&Pool) -> T,
    ) -> Result<T, EngineError> {
        let engines = (cores() / review.engine.threads()).max(1);
        let (jobs, queue) = mpsc::channel::<Job>();
        let queue = Mutex::new(queue);
        let next_job = || queue.lock().ok()?.recv().ok();
        let failure = &OnceLock::new();
        let is_stopped = &|| task.is_stopped() || failure.get().is_some();
        let done = thread::scope(|scope| {
            for _ in 0..engines {
                scope.spawn(|| {
                    let mut worker =
                        Worker { review, is_stopped, failure, for_chess: None, for_dobutsu: None };
                    while let Some(job) = next_job() {
                        job(&mut worker);
                    }
                });
            }
            // The workers end when the pool is dropped, since it owns the sender of their jobs.
            work(&Pool { engines, is_stopped, jobs })
        });
        failure.get().cloned().map_or(Ok(done), Err)
    }

    pub(super) fn add(&self, job: impl FnOnce(&mut Worker) + Send + 'static) {
        // The queue outlives the pool.
        let _ = self.jobs.send(Box::new(job));
    }
}

pub(super) struct Worker<'a> {
    pub(super) review: &'a Review,
    pub(super) is_stopped: &'a dyn Fn() -> bool,
    failure: &'a OnceLock<EngineError>,
    for_chess: Option<Engine>,
    for_dobutsu: Option<Engine>,
}

impl Worker<'_> {
    /// Lends out the variant's engine, which is started when it is first needed. An engine that fails
    /// stops the whole pool, so the error is either that or the engine's refusal of a position.
    pub(super) fn with_engine<T>(
        &mut self,
        variant: Variant,
        search: impl FnOnce(&mut Engine) -> Result<T, EngineError>,
    ) -> Result<T, EngineError> {
        if (self.is_stopped)() {
            return Err(EngineError::Stopped);
        }
        let engine = if variant == Variant::Dobutsu { &mut self.for_dobutsu } else { &mut self.for_chess };
        let outcome = match engine {
            Some(running) => search(running),
            None => Engine::start(&self.review.engine.for_variant(variant), self.is_stopped)
                .and_then(|started| search(engine.insert(started))),
        };
        match outcome {
            Err(failure) if failure.is_fatal() => {
                self.failure.get_or_init(|| failure);
                Err(EngineError::Stopped)
            }
            outcome => outcome,
        }
    }
}
