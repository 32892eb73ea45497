//! Reviews games with an engine on each core, and reports them in order.

mod pending;
mod worker;

use std::{
    collections::VecDeque,
    path::PathBuf,
    sync::{
        Mutex, OnceLock,
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use self::{
    pending::PendingGame,
    worker::{Assignment, Message, Worker},
};
use super::effort::Effort;
use crate::{
    engine::{Analysis, EngineChoice, EngineError, TableError, Tablebase},
    game::Game,
    library::GameRef,
    pgn::cores,
    store::{Folders, Settings},
    task::Task,
};

/// The most games in memory for each engine. Games from the cache queue up behind a slow one.
const GAMES_PER_ENGINE: usize = 8;

/// The engine's analysis of each ply of a main line, from the start; none where it did not get to.
pub(crate) type Findings = Vec<Option<Analysis>>;

pub(crate) struct ReviewedGame {
    pub(crate) at: GameRef,
    pub(crate) game: Game,
    /// The failure is that the engine refuses the game's variant.
    pub(crate) findings: Result<Findings, EngineError>,
}

/// How games are reviewed.
pub(crate) struct Review {
    pub(crate) engine: EngineChoice,
    pub(crate) effort: Effort,
    /// plyback's cache folder, if answers are to be kept and reused.
    pub(crate) cache: Option<PathBuf>,
    pub(crate) tables: Option<Tablebase>,
}

fn warn_of_tables(problem: &TableError, task: &Task) {
    task.warn(format!("{problem}; the engine judges in its place"));
}

impl Review {
    /// Tables that cannot be opened are named, and the review goes on without them.
    pub(crate) fn new(settings: &Settings, folders: &Folders, effort: Effort, task: &Task) -> Self {
        let opened = settings.syzygy.as_deref().map(Tablebase::open);
        let tables =
            opened.and_then(|opened| opened.inspect_err(|problem| warn_of_tables(problem, task)).ok());
        Self { engine: EngineChoice::new(settings), effort, cache: Some(folders.cache.clone()), tables }
    }

    /// How many engines fill the cores.
    pub(super) fn engines(&self) -> usize {
        (cores() / self.engine.threads()).max(1)
    }

    /// Reviews the games, and reports them in order. After a stop or a failure, the games that
    /// were begun are reported as far as they got, and the others are not taken from `games`.
    /// It returns the name that the engine gave.
    pub(crate) fn run(
        &self,
        games: &mut dyn Iterator<Item = (GameRef, Game)>,
        task: &Task,
        report: &mut dyn FnMut(ReviewedGame),
    ) -> Result<Option<String>, EngineError> {
        let engines = self.engines();
        let (assignments, queue) = mpsc::channel();
        let (outbox, inbox) = mpsc::channel();
        let queue = Mutex::new(queue);
        let failure = OnceLock::new();
        let is_stopped = || task.is_stopped() || failure.get().is_some();
        thread::scope(|scope| {
            for outbox in vec![outbox; engines] {
                let worker = Worker { choice: &self.engine, queue: &queue, outbox, is_stopped: &is_stopped };
                scope.spawn(move || worker.work());
            }
            // The workers end when this is dropped, since it owns the sender of their assignments.
            let dispatcher = Dispatcher {
                review: self,
                task,
                engines,
                assignments,
                failure: &failure,
                report,
                pending: VecDeque::new(),
                finished: 0,
                told_engines: Vec::new(),
                told_problems: Vec::new(),
            };
            dispatcher.run(games, &inbox)
        })
    }
}

/// Hands out the stretches of each game, and gathers the answers.
struct Dispatcher<'a> {
    review: &'a Review,
    task: &'a Task,
    engines: usize,
    assignments: Sender<Assignment>,
    /// The first fatal one, which stops the run.
    failure: &'a OnceLock<EngineError>,
    report: &'a mut dyn FnMut(ReviewedGame),
    /// The games that are begun and not yet reported, the oldest first.
    pending: VecDeque<PendingGame>,
    /// How many games have been reported.
    finished: usize,
    told_engines: Vec<String>,
    told_problems: Vec<TableError>,
}

impl Dispatcher<'_> {
    fn run(
        mut self,
        games: &mut dyn Iterator<Item = (GameRef, Game)>,
        inbox: &Receiver<Message>,
    ) -> Result<Option<String>, EngineError> {
        loop {
            while let Some(oldest) = self.pending.pop_front_if(|oldest| oldest.awaited == 0) {
                self.finish(oldest);
            }
            if self.has_room()
                && let Some((at, game)) = games.next()
            {
                let place = self.finished + self.pending.len();
                self.pending.push_back(PendingGame::begin(self.review, at, game, place, &self.assignments));
                continue;
            }
            let Some(oldest) = self.pending.front() else { break };
            self.task.advance(|| oldest.progress());
            let Ok(message) = inbox.recv() else { break };
            self.take(message);
        }
        self.failure.get().cloned().map_or(Ok(self.told_engines.pop()), Err)
    }

    /// The next game starts before this one ends, so that no core waits.
    fn has_room(&self) -> bool {
        let is_stopped = self.task.is_stopped() || self.failure.get().is_some();
        let awaited: usize = self.pending.iter().map(|game| game.awaited).sum();
        !is_stopped && awaited < 2 * self.engines && self.pending.len() < GAMES_PER_ENGINE * self.engines
    }

    fn take(&mut self, message: Message) {
        match message {
            Message::EngineStarted { name } => self.tell_engine(&name),
            Message::PositionSearched { place } => {
                self.pending[place - self.finished].positions_searched += 1
            }
            Message::StretchEnded { place, stretch, outcome } => {
                if let Err(failure) = &outcome
                    && failure.is_fatal()
                {
                    self.failure.get_or_init(|| failure.clone());
                }
                self.pending[place - self.finished].take(stretch, outcome);
            }
        }
    }

    fn tell_engine(&mut self, name: &str) {
        if !name.is_empty() && !self.told_engines.iter().any(|told| told == name) {
            self.told_engines.push(name.to_owned());
            self.task.inform(format!("Reviewing with {name}, {}", self.review.effort));
        }
    }

    fn finish(&mut self, pending: PendingGame) {
        self.tell_engine(pending.engine_name());
        let mut reviewed = pending.into_reviewed();
        if let (Some(tables), Ok(findings)) = (&self.review.tables, &mut reviewed.findings) {
            self.consult(tables, &reviewed.game, findings);
        }
        self.finished += 1;
        (self.report)(reviewed);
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
                    warn_of_tables(&problem, self.task);
                    self.told_problems.push(problem);
                }
            }
        }
    }
}
