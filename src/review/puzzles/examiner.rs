//! Asks an engine for the two best moves of a position, and keeps its answers in the cache.

use crate::{
    engine::{Analysis, Engine, EngineError, Question},
    game::Game,
    review::{
        Effort, Review,
        cache::{Answers, CacheFile},
        effort::Plan,
        search::{Searched, node_limit},
    },
    rules::Position,
};

/// In Stockfish's nodes.
const USUAL_NODES: u64 = 200_000;
const DEEP_NODES: u64 = 2_000_000;
const GLANCE_DIVISOR: u64 = 8;
const SECOND_LOOK_FACTOR: u64 = 3;
/// These answers have a cache of their own, so that they push no review out of its cache.
const CACHE_FOLDER: &str = "puzzles";

/// How long a position is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    Glance,
    Full,
    /// For a close call.
    Second,
}

pub(super) struct Examiner<'a> {
    review: &'a Review,
    is_stopped: &'a (dyn Fn() -> bool + Sync),
    /// Started when the cache first lacks an answer.
    engine: Option<Engine>,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(review: &'a Review, is_stopped: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { review, is_stopped, engine: None }
    }

    /// An exercise has no earlier moves, so neither has the question.
    pub(super) fn ask(&mut self, position: &Position, look: Look) -> Result<Analysis, EngineError> {
        let analysis = self.recall_or_search(position, self.nodes(look))?;
        let tables = self.review.tables.as_ref().filter(|tables| tables.covers(position));
        let exact = tables.and_then(|tables| tables.analyse(position, Some(&analysis)).ok());
        Ok(exact.unwrap_or(analysis))
    }

    fn nodes(&self, look: Look) -> u64 {
        let full = match self.review.effort {
            Effort::Usual => USUAL_NODES * self.review.engine.node_factor(),
            Effort::Deep => DEEP_NODES * self.review.engine.node_factor(),
            Effort::Flat { nodes } => nodes,
        };
        match look {
            Look::Glance => full.div_ceil(GLANCE_DIVISOR),
            Look::Full => full,
            Look::Second => full.saturating_mul(SECOND_LOOK_FACTOR),
        }
    }

    fn recall_or_search(&mut self, position: &Position, nodes: u64) -> Result<Analysis, EngineError> {
        let Some(folder) = self.review.cache.as_deref() else { return self.search(position, nodes) };
        // The cache holds games, and a position is a game without moves.
        let game = Game::new(position.clone());
        let plan = Plan::Flat { nodes };
        let stretches = plan.stretches(0);
        let file = CacheFile::new(&folder.join(CACHE_FOLDER), &game, &self.review.engine.identity(), plan);
        let cached = file.load(&game, &stretches).unwrap_or_default();
        if let Some(searched) = cached.stretches.into_iter().flatten().flatten().next() {
            return Ok(searched.analysis);
        }
        let analysis = self.search(position, nodes)?;
        let searched = Searched { analysis: analysis.clone(), nodes };
        let answers = Answers { stretches: vec![Some(vec![searched])], ..Answers::default() };
        // An exercise is no worse for a cache that cannot be written.
        let _ = file.store(&game, &stretches, &answers);
        Ok(analysis)
    }

    fn search(&mut self, position: &Position, nodes: u64) -> Result<Analysis, EngineError> {
        if (self.is_stopped)() {
            return Err(EngineError::Stopped);
        }
        let engine = match &mut self.engine {
            Some(running) => running,
            None => self.engine.insert(Engine::start(&self.review.engine, self.is_stopped)?),
        };
        engine.clear(self.is_stopped)?;
        engine.search(&Question::about(position, node_limit(nodes), 2), self.is_stopped, |_| ())
    }
}
