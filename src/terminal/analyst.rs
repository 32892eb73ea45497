//! The thread that holds the viewer's engine. Only the newest job counts, and keys never wait for it.

use std::{
    cell::Cell,
    path::PathBuf,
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
    app::{EngineReport, Thought},
    engine::{Analysis, Engine, EngineChoice, EngineError, TableError, Tablebase},
};

/// Analysis that changes faster than this is not worth a frame.
const REPORT_EVERY: Duration = Duration::from_millis(60);
/// In place of a generation: the engine may rest.
const NOTHING: u64 = 0;

struct Running {
    thoughts: Sender<Thought>,
    thread: JoinHandle<()>,
}

pub(super) struct Analyst {
    /// The generation that is still wanted.
    wanted: Arc<AtomicU64>,
    running: Option<Running>,
    post: Post,
}

impl Analyst {
    pub(super) fn new(post: Post) -> Self {
        Self { wanted: Arc::default(), running: None, post }
    }

    pub(super) fn think(&mut self, thought: Option<Thought>) {
        self.wanted.store(thought.as_ref().map_or(NOTHING, |thought| thought.generation), Ordering::Relaxed);
        let Some(thought) = thought else { return };
        let running = self.running.get_or_insert_with(|| {
            let (thoughts, inbox) = mpsc::channel();
            let worker = Worker {
                wanted: Arc::clone(&self.wanted),
                post: self.post.clone(),
                engine: None,
                tables: None,
                told: Vec::new(),
            };
            Running { thoughts, thread: thread::spawn(move || worker.serve(&inbox)) }
        });
        let _ = running.thoughts.send(thought);
    }
}

/// Waits for the engine to be gone, so that none outlives the viewer.
impl Drop for Analyst {
    fn drop(&mut self) {
        self.wanted.store(NOTHING, Ordering::Relaxed);
        if let Some(running) = self.running.take() {
            drop(running.thoughts);
            let _ = running.thread.join();
        }
    }
}

struct Worker {
    wanted: Arc<AtomicU64>,
    post: Post,
    /// The engine that is running, and the choice that it was started for.
    engine: Option<(EngineChoice, Engine)>,
    /// The tables that are open, and their folder.
    tables: Option<(PathBuf, Tablebase)>,
    /// Each fault of the tables is named once.
    told: Vec<TableError>,
}

impl Worker {
    fn wanted(&self) -> u64 {
        self.wanted.load(Ordering::Relaxed)
    }

    fn serve(mut self, inbox: &Receiver<Thought>) {
        for thought in inbox {
            if self.wanted() != thought.generation {
                continue;
            }
            match self.answer(&thought) {
                Ok(()) | Err(EngineError::Stopped) => {}
                Err(error) => {
                    // A broken engine is news whichever job met it.
                    let generation = if error.is_fatal() { self.wanted() } else { thought.generation };
                    self.post.act(move |app| app.engine_failed(generation, &error));
                }
            }
        }
    }

    fn look_up(
        &mut self,
        thought: &Thought,
        engine: Option<&Analysis>,
    ) -> Result<Option<Analysis>, TableError> {
        let Some(folder) = &thought.tables else { return Ok(None) };
        self.tables.take_if(|(open, _)| open != folder);
        let (_, tables) = match &self.tables {
            Some(open) => open,
            None => self.tables.insert((folder.clone(), Tablebase::open(folder)?)),
        };
        let position = &thought.question.position;
        tables.covers(position).then(|| tables.analyse(position, engine)).transpose()
    }

    /// The tables' answer, if they have one.
    fn exact(&mut self, thought: &Thought, engine: Option<&Analysis>) -> Option<Analysis> {
        self.look_up(thought, engine).unwrap_or_else(|error| {
            if !self.told.contains(&error) {
                self.told.push(error.clone());
                self.post.act(move |app| app.tables_failed(&error));
            }
            None
        })
    }

    fn answer(&mut self, thought: &Thought) -> Result<(), EngineError> {
        // For a move to play, the engine goes first: among drawing moves, its choice sets more problems.
        if thought.pause.is_zero()
            && let Some(exact) = self.exact(thought, None)
        {
            let generation = thought.generation;
            self.post.act(move |app| app.engine_said(generation, None, exact, EngineReport::Final));
            return Ok(());
        }
        let mut engine = match self.engine.take() {
            Some((choice, engine)) if choice == thought.engine => engine,
            // A start is not given up for a newer job, or stepping fast would never let it finish.
            _ => Engine::start(&thought.engine, &|| self.wanted() == NOTHING)?,
        };
        let searched = self.search(&mut engine, thought);
        if !searched.as_ref().is_err_and(EngineError::is_fatal) {
            self.engine = Some((thought.engine.clone(), engine));
        }
        searched
    }

    fn search(&mut self, engine: &mut Engine, thought: &Thought) -> Result<(), EngineError> {
        let began = Instant::now();
        let generation = thought.generation;
        let name = engine.name.clone();
        let wanted = Arc::clone(&self.wanted);
        let post = self.post.clone();
        let is_stale = || wanted.load(Ordering::Relaxed) != generation;
        let tell = |analysis: Analysis, report: EngineReport| {
            let name = Some(name.clone());
            post.act(move |app| app.engine_said(generation, name, analysis, report));
        };
        let held_back = Cell::new(None);
        let next_report = Cell::new(began + REPORT_EVERY / 2);
        // The engine asks often whether to stop, and each time is a chance to pass on what was held back.
        let should_stop = || {
            if Instant::now() >= next_report.get()
                && let Some(analysis) = held_back.take()
            {
                next_report.set(Instant::now() + REPORT_EVERY);
                tell(analysis, EngineReport::SoFar);
            }
            is_stale()
        };
        let analysis = engine
            .search(&thought.question, &should_stop, |analysis| held_back.set(Some(analysis.clone())))?;
        while began.elapsed() < thought.pause && !is_stale() {
            thread::sleep(Duration::from_millis(10));
        }
        tell(self.exact(thought, Some(&analysis)).unwrap_or(analysis), EngineReport::Final);
        Ok(())
    }
}
