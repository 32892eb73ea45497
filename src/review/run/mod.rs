//! Reviews games with an engine on each core, and reports them in order.

mod pending;
mod worker;

use std::{
    collections::VecDeque,
    path::Path,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use self::{
    pending::PendingGame,
    worker::{Message, Task, Worker},
};
use super::effort::Effort;
use crate::{
    engine::{Analysis, EngineChoice, EngineError, TableError, Tablebase},
    game::Game,
    pgn::cores,
};

/// The most games in memory for each engine. Games from the cache queue up behind a slow one.
const GAMES_PER_ENGINE: usize = 8;

/// The engine's word on each ply of a main line, from the start; none where it did not get to.
pub(crate) type Findings = Vec<Option<Analysis>>;

/// `T` is whatever the caller knows a game by.
pub(crate) enum ReviewEvent<T> {
    /// The answers come from an engine that calls itself this. Each name is told once.
    Engine { name: String },
    /// The positions of the oldest unfinished game.
    Advanced { done: usize, total: usize },
    /// The engine judges in place of this table. Each problem is told once.
    TableProblem(TableError),
    /// A game is done, or was stopped part way, or is of a variant that the engine refuses.
    Finished { tag: T, game: Box<Game>, findings: Result<Findings, EngineError> },
}

pub(crate) struct Review<'a> {
    pub(crate) engine: EngineChoice,
    pub(crate) effort: Effort,
    /// plyback's cache folder, if answers are to be kept and reused.
    pub(crate) cache: Option<&'a Path>,
    pub(crate) tables: Option<&'a Tablebase>,
    pub(crate) stop: &'a AtomicBool,
}

impl Review<'_> {
    /// How many engines fill the cores.
    pub(super) fn engines(&self) -> usize {
        (cores() / self.engine.threads()).max(1)
    }

    /// Reviews the games, and reports them in order. After a stop or a failure, the games that
    /// were begun are reported as far as they got, and the others are not taken from `games`.
    pub(crate) fn run<T>(
        &self,
        games: impl Iterator<Item = (T, Game)>,
        report: impl FnMut(ReviewEvent<T>),
    ) -> Result<(), EngineError> {
        let engines = self.engines();
        let (tasks, queue) = mpsc::channel();
        let (outbox, inbox) = mpsc::channel();
        let queue = Mutex::new(queue);
        let has_failed = AtomicBool::new(false);
        let is_stopped = || self.stop.load(Ordering::Relaxed) || has_failed.load(Ordering::Relaxed);
        thread::scope(|scope| {
            for outbox in vec![outbox; engines] {
                let worker = Worker { choice: &self.engine, queue: &queue, outbox, is_stopped: &is_stopped };
                scope.spawn(move || worker.work());
            }
            // The workers end when this is dropped, since it owns the sender of their tasks.
            let dispatcher = Dispatcher {
                review: self,
                engines,
                tasks,
                has_failed: &has_failed,
                report,
                pending: VecDeque::new(),
                finished: 0,
                told_engines: Vec::new(),
                told_problems: Vec::new(),
                failure: None,
            };
            dispatcher.run(games, &inbox)
        })
    }
}

/// Hands out the stretches of each game, and gathers the answers.
struct Dispatcher<'a, T, R> {
    review: &'a Review<'a>,
    engines: usize,
    tasks: Sender<Task>,
    has_failed: &'a AtomicBool,
    report: R,
    /// The games that are begun and not yet reported, the oldest first.
    pending: VecDeque<PendingGame<T>>,
    /// How many games have been reported.
    finished: usize,
    told_engines: Vec<String>,
    told_problems: Vec<TableError>,
    failure: Option<EngineError>,
}

impl<T, R: FnMut(ReviewEvent<T>)> Dispatcher<'_, T, R> {
    fn run(
        mut self,
        mut games: impl Iterator<Item = (T, Game)>,
        inbox: &Receiver<Message>,
    ) -> Result<(), EngineError> {
        loop {
            while let Some(oldest) = self.pending.pop_front_if(|oldest| oldest.awaited() == 0) {
                self.finish(oldest);
            }
            if self.has_room()
                && let Some((tag, game)) = games.next()
            {
                let place = self.finished + self.pending.len();
                self.pending.push_back(PendingGame::begin(self.review, tag, game, place, &self.tasks));
                continue;
            }
            let Some(oldest) = self.pending.front() else { break };
            (self.report)(oldest.progress());
            let Ok(message) = inbox.recv() else { break };
            self.take(message);
        }
        self.failure.map_or(Ok(()), Err)
    }

    /// The next game starts before this one ends, so that no core waits.
    fn has_room(&self) -> bool {
        let is_stopped = self.review.stop.load(Ordering::Relaxed) || self.failure.is_some();
        let awaited: usize = self.pending.iter().map(PendingGame::awaited).sum();
        !is_stopped && awaited < 2 * self.engines && self.pending.len() < GAMES_PER_ENGINE * self.engines
    }

    fn take(&mut self, message: Message) {
        match message {
            Message::EngineStarted { name } => self.tell_engine(&name),
            Message::PositionSearched { place } => self.pending[place - self.finished].count_position(),
            Message::StretchEnded { place, stretch, outcome } => {
                if let Err(failure) = &outcome
                    && failure.is_fatal()
                {
                    self.has_failed.store(true, Ordering::Relaxed);
                    self.failure.get_or_insert_with(|| failure.clone());
                }
                self.pending[place - self.finished].take(stretch, outcome);
            }
        }
    }

    fn tell_engine(&mut self, name: &str) {
        if !name.is_empty() && !self.told_engines.iter().any(|told| told == name) {
            self.told_engines.push(name.to_owned());
            (self.report)(ReviewEvent::Engine { name: name.to_owned() });
        }
    }

    fn finish(&mut self, pending: PendingGame<T>) {
        self.tell_engine(pending.engine_name());
        let mut findings = pending.findings();
        let (tag, game) = pending.into_game();
        if let (Some(tables), Ok(findings)) = (self.review.tables, &mut findings) {
            self.consult(tables, &game, findings);
        }
        self.finished += 1;
        (self.report)(ReviewEvent::Finished { tag, game: Box::new(game), findings });
    }

    /// Puts the tables' answers in place of the engine's, wherever they have one.
    fn consult(&mut self, tables: &Tablebase, game: &Game, findings: &mut Findings) {
        for (id, found) in game.main_line().zip(findings) {
            let position = &game[id].position;
            let Some(analysis) = found else { continue };
            let is_over = analysis.best().is_none();
            if is_over || !tables.covers(position) {
                continue;
            }
            match tables.analyse(position, Some(analysis)) {
                Ok(exact) => *analysis = exact,
                Err(problem) if self.told_problems.contains(&problem) => {}
                Err(problem) => {
                    self.told_problems.push(problem.clone());
                    (self.report)(ReviewEvent::TableProblem(problem));
                }
            }
        }
    }
}
