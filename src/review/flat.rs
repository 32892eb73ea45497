//! A flat review without cache or tables, for callers that do not yet use [`Review`].
// WIRE: delete this file once nothing uses it.

use std::sync::atomic::AtomicBool;

use super::{Effort, Findings, Review, ReviewEvent};
use crate::{
    engine::{EngineChoice, EngineError},
    game::Game,
};

pub(crate) enum Progress<T> {
    Engine(String),
    Position(usize, usize),
    Done(T, Box<Game>, Result<Findings, EngineError>),
}

pub(crate) struct Reviewer<'a> {
    pub(crate) engine: EngineChoice,
    pub(crate) nodes: u64,
    pub(crate) stop: &'a AtomicBool,
}

impl Reviewer<'_> {
    pub(crate) fn run<T>(
        &self,
        games: impl Iterator<Item = (T, Game)>,
        mut report: impl FnMut(Progress<T>),
    ) -> Result<(), EngineError> {
        let effort = Effort::Flat { nodes: self.nodes };
        let review =
            Review { engine: self.engine.clone(), effort, cache: None, tables: None, stop: self.stop };
        review.run(games, |event| match event {
            ReviewEvent::Engine { name } => report(Progress::Engine(name)),
            ReviewEvent::Advanced { done, total } => report(Progress::Position(done, total)),
            ReviewEvent::TableProblem(_) => {}
            ReviewEvent::Finished { tag, game, findings } => report(Progress::Done(tag, game, findings)),
        })
    }
}
