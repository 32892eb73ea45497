//! Asks an engine for the two best moves of a position, and keeps its answers in the cache.

use crate::{
    engine::{Analysis, EngineError, Question},
    game::Game,
    review::{
        Effort, Review,
        cache::Answers,
        effort::Plan,
        pool::Worker,
        search::{Searched, node_limit},
    },
    rules::Position,
    task::Task,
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

impl Look {
    fn nodes(self, review: &Review) -> u64 {
        let full = match review.effort {
            Effort::Usual => USUAL_NODES * review.engine.node_factor(),
            Effort::Deep => DEEP_NODES * review.engine.node_factor(),
            Effort::Flat { nodes } => nodes,
        };
        match self {
            Self::Glance => full.div_ceil(GLANCE_DIVISOR),
            Self::Full => full,
            Self::Second => full.saturating_mul(SECOND_LOOK_FACTOR),
        }
    }
}

pub(super) fn ask(
    worker: &mut Worker,
    position: &Position,
    look: Look,
    task: &Task,
) -> Result<Analysis, EngineError> {
    let mut analysis = recall_or_search(worker, position, look.nodes(worker.review))?;
    worker.review.consult_tables(position, &mut analysis, task);
    Ok(analysis)
}

fn recall_or_search(worker: &mut Worker, position: &Position, nodes: u64) -> Result<Analysis, EngineError> {
    let Worker { review, is_stopped, .. } = *worker;
    // The cache holds games, and a position is a game without moves.
    let game = Game::new(position.clone());
    let folder = review.cache.join(CACHE_FOLDER);
    let mut answers = Answers::recall(&folder, game, &review.engine.identity(), Plan::Flat { nodes });
    if let Some(searched) = answers.found.iter().flatten().flatten().next() {
        return Ok(searched.analysis.clone());
    }
    worker.with_engine(position.variant(), |engine| {
        engine.clear(is_stopped)?;
        // An exercise has no earlier moves, so neither has the question.
        let analysis = engine.search(&Question::about(position, node_limit(nodes), 2), is_stopped, |_| ())?;
        answers.found[0] =
            Some(vec![Searched { analysis: analysis.clone(), nodes, was_hurried: engine.was_hurried }]);
        // An exercise is no worse for a cache that cannot be written.
        let _ = answers.store();
        Ok(analysis)
    })
}
