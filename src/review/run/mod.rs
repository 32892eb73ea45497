//! Reviews games with an engine on each core, and reports them in order.

mod pace;
mod pending;

use std::{collections::VecDeque, path::PathBuf, sync::mpsc};

use self::{pace::Pace, pending::PendingGame};
use super::{Report, effort::Effort, pool::Pool};
use crate::{
    engine::{Analysis, EngineChoice, EngineError, TableError, Tablebase},
    game::Game,
    library::GameRef,
    rules::Position,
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

/// Gets a game's figures so far, each time that they grow.
pub(crate) type Watcher = Box<dyn Fn(GameRef, Report) + Send + Sync>;

/// How games are reviewed.
pub(crate) struct Review {
    pub(crate) engine: EngineChoice,
    pub(crate) effort: Effort,
    /// plyback's cache folder.
    pub(crate) cache: PathBuf,
    pub(crate) tables: Option<Tablebase>,
    pub(crate) watcher: Option<Watcher>,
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
        Self {
            engine: EngineChoice::new(settings),
            effort,
            cache: folders.cache.clone(),
            tables,
            watcher: None,
        }
    }

    /// Puts the tables' answer in place of the engine's, if they have one and the game is not over.
    pub(crate) fn consult_tables(&self, position: &Position, analysis: &mut Analysis, task: &Task) {
        if let Some(tables) = &self.tables
            && analysis.best().is_some()
            && let Some(exact) =
                tables.consult(position, Some(analysis), |problem| warn_of_tables(&problem, task))
        {
            *analysis = exact;
        }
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
        Pool::run(self, task, |pool| self.run_on(pool, games, task, report))
    }

    /// Hands the stretches of each game to the pool, and gathers the answers.
    pub(super) fn run_on(
        &self,
        pool: &Pool,
        games: &mut dyn Iterator<Item = (GameRef, Game)>,
        task: &Task,
        report: &mut dyn FnMut(ReviewedGame),
    ) -> Option<String> {
        let (outbox, inbox) = mpsc::channel();
        // The games that are begun and not yet reported, the oldest first.
        let mut pending: VecDeque<PendingGame> = VecDeque::new();
        let mut reported = 0;
        let mut pace = Pace::new(games.size_hint().1);
        let mut told_engines: Vec<String> = Vec::new();
        let mut tell_engine = |game: &PendingGame| {
            let name = &game.answers.engine_name;
            if !name.is_empty() && !told_engines.contains(name) {
                told_engines.push(name.clone());
                task.inform(format!("Reviewing with {name}, {}", self.effort));
            }
        };
        loop {
            while let Some(oldest) = pending.pop_front_if(|oldest| oldest.awaited == 0) {
                tell_engine(&oldest);
                reported += 1;
                pace.count(oldest.has_new_answers);
                report(oldest.into_reviewed(self, task));
            }
            // The next game starts before this one ends, so that no core waits.
            let awaited: usize = pending.iter().map(|game| game.awaited).sum();
            let has_room = awaited < 2 * pool.engines && pending.len() < GAMES_PER_ENGINE * pool.engines;
            if has_room
                && !(pool.is_stopped)()
                && let Some((at, game)) = games.next()
            {
                let mut game = PendingGame::new(self, at, game);
                game.hand_out(pool, reported + pending.len(), &outbox);
                pending.push_back(game);
                continue;
            }
            let Some(oldest) = pending.front() else { break };
            task.advance(|| {
                pace.progress(oldest.share_done(), pending.iter().map(PendingGame::share_searched).sum())
            });
            let Ok((place, news)) = inbox.recv() else { break };
            let game = &mut pending[place - reported];
            game.take(news);
            self.watcher.iter().for_each(|watcher| game.show_to(watcher));
            tell_engine(game);
        }
        told_engines.pop()
    }
}
