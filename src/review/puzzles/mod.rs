//! Exercises from the errors in games: those that had one clear cure, or one clear punishment.

mod examiner;
mod exercise;
mod solution;

#[cfg(test)]
mod tests;

use std::{
    collections::{HashSet, VecDeque},
    sync::mpsc::{self, Receiver},
};

use shakmaty::{ByColor, Color};

use super::{Review, ReviewedGame, pool::Pool};
use crate::{engine::EngineError, game::Game, library::GameRef, task::Task};

pub(crate) use self::exercise::of_every_mistake;

/// The most reviewed games that wait to be examined, for each engine.
const WAITING_PER_ENGINE: usize = 4;

pub(crate) struct PuzzleFinder<'a> {
    pub(crate) review: &'a Review,
    /// Whether the errors of this side of a game are wanted.
    pub(crate) is_wanted: &'a dyn Fn(GameRef, Color) -> bool,
    /// Whether an error counts although it has several good answers.
    pub(crate) takes_every_mistake: bool,
}

/// A game's exercises, in the order of its moves; or why the engine refused the game.
type Exercises = Result<Vec<Game>, EngineError>;

impl PuzzleFinder<'_> {
    /// Reviews the games, and reports their exercises in order, each position once. Games of other
    /// variants than chess and Chess960 are passed over.
    pub(crate) fn run(
        &self,
        games: &mut dyn Iterator<Item = (GameRef, Game)>,
        task: &Task,
        report: &mut dyn FnMut(GameRef, Exercises),
    ) -> Result<(), EngineError> {
        let mut games = games.filter(|(_, game)| game.start().as_chess().is_some());
        let mut collector = Collector { report, awaited: VecDeque::new(), positions: HashSet::new() };
        Pool::run(self.review, task, |pool| {
            self.review.run_on(pool, &mut games, task, &mut |ReviewedGame { at, game, findings }| {
                let wanted = ByColor::new_with(|side| (self.is_wanted)(at, side));
                let (answer, receiver) = mpsc::channel();
                let (task, takes_every_mistake) = (task.clone(), self.takes_every_mistake);
                pool.add(move |worker| {
                    let mut ask = |position: &_, look| examiner::ask(worker, position, look, &task);
                    let exercises = findings.and_then(|found| {
                        if !takes_every_mistake {
                            return exercise::of_game(&game, &found, wanted, &mut ask);
                        }
                        let sides = Color::ALL.into_iter().filter(|&side| wanted[side]);
                        Ok(sides.flat_map(|side| of_every_mistake(&game, &found, side)).collect())
                    });
                    // The collector waits for every answer, so sending cannot fail.
                    let _ = answer.send(exercises);
                });
                collector.awaited.push_back((at, receiver));
                collector.collect(WAITING_PER_ENGINE * pool.engines);
            });
            collector.collect(0);
        })
    }
}

/// Reports the exercises in the order of the games.
struct Collector<'a> {
    report: &'a mut dyn FnMut(GameRef, Exercises),
    awaited: VecDeque<(GameRef, Receiver<Exercises>)>,
    /// The start of each exercise so far.
    positions: HashSet<u64>,
}

impl Collector<'_> {
    /// Reports the answers that are ready, and waits for more while over `most_awaited` are missing.
    fn collect(&mut self, most_awaited: usize) {
        while let Some(&(at, ref receiver)) = self.awaited.front() {
            let must_wait = self.awaited.len() > most_awaited;
            let answer = if must_wait { receiver.recv().ok() } else { receiver.try_recv().ok() };
            let Some(mut exercises) = answer else { return };
            self.awaited.pop_front();
            match &mut exercises {
                Ok(found) => found.retain(|exercise| self.positions.insert(exercise.start().key())),
                Err(EngineError::Stopped) => continue,
                Err(_) => {}
            }
            (self.report)(at, exercises);
        }
    }
}
