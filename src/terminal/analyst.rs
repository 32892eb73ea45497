//! The thread that holds the viewer's engine. Only the newest job counts, and keys never wait for it.

use std::{
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::runtime::Post;
use crate::{
    app::Thought,
    engine::{Analysis, Engine, EngineChoice, EngineError},
};

/// Analysis that changes faster than this is not worth a frame.
const REPORT_EVERY: Duration = Duration::from_millis(60);
const NOTHING: u64 = 0;
const CLOSED: u64 = u64::MAX;

pub(super) struct Analyst {
    /// The generation that is still wanted.
    wanted: Arc<AtomicU64>,
    running: Option<(Sender<Thought>, JoinHandle<()>)>,
    post: Post,
}

impl Analyst {
    pub(super) fn new(post: Post) -> Self {
        Self { wanted: Arc::default(), running: None, post }
    }

    pub(super) fn think(&mut self, thought: Option<Thought>) {
        self.wanted.store(thought.as_ref().map_or(NOTHING, |thought| thought.generation), Ordering::Relaxed);
        let Some(thought) = thought else { return };
        let (thoughts, _) = self.running.get_or_insert_with(|| {
            let ((thoughts, inbox), wanted, post) =
                (mpsc::channel(), Arc::clone(&self.wanted), self.post.clone());
            (thoughts, thread::spawn(move || serve(&inbox, &wanted, &post)))
        });
        let _ = thoughts.send(thought);
    }
}

/// Waits for the engine to be gone, so that none outlives the viewer.
impl Drop for Analyst {
    fn drop(&mut self) {
        self.wanted.store(CLOSED, Ordering::Relaxed);
        if let Some((thoughts, thread)) = self.running.take() {
            drop(thoughts);
            let _ = thread.join();
        }
    }
}

fn serve(inbox: &Receiver<Thought>, wanted: &AtomicU64, post: &Post) {
    let mut running: Option<(EngineChoice, Engine)> = None;
    for thought in inbox {
        let generation = thought.generation;
        let is_stale = || wanted.load(Ordering::Relaxed) != generation;
        if is_stale() {
            continue;
        }
        // A start is not given up for a newer job, or stepping fast would never let it finish.
        let is_unwanted = || matches!(wanted.load(Ordering::Relaxed), NOTHING | CLOSED);
        let kept =
            running.take().filter(|(choice, _)| *choice == thought.engine).map(|(_, engine)| Ok(engine));
        let outcome =
            kept.unwrap_or_else(|| Engine::start(&thought.engine, &is_unwanted)).and_then(|mut engine| {
                let outcome = answer(&mut engine, &thought, &is_stale, post);
                running = outcome
                    .as_ref()
                    .err()
                    .is_none_or(|error| !error.is_fatal())
                    .then_some((thought.engine, engine));
                outcome
            });
        if let Err(error) = outcome
            && error != EngineError::Stopped
        {
            // A broken engine is news whichever job met it.
            let generation = if error.is_fatal() { wanted.load(Ordering::Relaxed) } else { generation };
            post.act(move |app| app.engine_failed(generation, &error));
        }
    }
}

fn answer(
    engine: &mut Engine,
    thought: &Thought,
    is_stale: &dyn Fn() -> bool,
    post: &Post,
) -> Result<(), EngineError> {
    let (began, name, generation) = (Instant::now(), engine.name.clone(), thought.generation);
    let tell = |analysis: Analysis, is_final| {
        let name = name.clone();
        post.act(move |app| app.engine_said(generation, name, analysis, is_final));
    };
    let (held, told) = (std::cell::Cell::new(None), std::cell::Cell::new(began - REPORT_EVERY / 2));
    // The engine's every glance at `stop` is a chance to pass on what has been held back.
    let glance = || {
        if told.get().elapsed() >= REPORT_EVERY
            && let Some(analysis) = held.take()
        {
            told.set(Instant::now());
            tell(analysis, false);
        }
        is_stale()
    };
    let analysis = engine.search(&thought.question, &glance, |analysis| held.set(Some(analysis.clone())))?;
    while began.elapsed() < thought.pause && !is_stale() {
        thread::sleep(Duration::from_millis(10));
    }
    tell(analysis, true);
    Ok(())
}
