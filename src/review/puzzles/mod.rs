//! Exercises from the errors in games: those that had one clear cure, or one clear punishment.

mod examiner;
mod exercise;
mod solution;

#[cfg(test)]
mod tests;

use std::{
    collections::{HashSet, VecDeque},
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use shakmaty::{ByColor, Color};

use self::examiner::Examiner;
use super::{Findings, Review, ReviewEvent};
use crate::{
    engine::{EngineError, TableError},
    game::Game,
};

/// The most reviewed games that wait to be examined, for each engine.
const WAITING_PER_ENGINE: usize = 4;

/// `T` is whatever the caller knows a game by.
pub(crate) enum PuzzleEvent<T> {
    /// The answers come from an engine that calls itself this.
    Engine { name: String },
    /// The positions of the oldest game under review.
    Advanced { done: usize, total: usize },
    /// The engine judges in place of this table.
    TableProblem(TableError),
    /// A game's exercises, in the order of its moves; or why the engine refused the game.
    Finished { tag: T, exercises: Result<Vec<Game>, EngineError> },
}

pub(crate) struct PuzzleFinder<'a> {
    pub(crate) review: &'a Review<'a>,
    /// Whether the errors of this side of a game are wanted.
    pub(crate) is_wanted: &'a dyn Fn(&Game, Color) -> bool,
}

type Exercises = Result<Vec<Game>, EngineError>;

/// A reviewed game on its way to an examiner.
struct Job {
    game: Game,
    findings: Findings,
    wanted: ByColor<bool>,
    answer: Sender<Exercises>,
}

impl PuzzleFinder<'_> {
    /// Reviews the games, and reports their exercises in order, each position once. Games of other
    /// variants than chess and Chess960 are passed over.
    pub(crate) fn run<T>(
        &self,
        games: impl Iterator<Item = (T, Game)>,
        report: impl FnMut(PuzzleEvent<T>),
    ) -> Result<(), EngineError> {
        let review = self.review;
        let (jobs, queue) = mpsc::channel();
        let queue = Mutex::new(queue);
        let has_failed = AtomicBool::new(false);
        let is_stopped = || review.stop.load(Ordering::Relaxed) || has_failed.load(Ordering::Relaxed);
        let games = games.take_while(|_| !is_stopped()).filter(|(_, game)| self.may_have_exercises(game));
        thread::scope(|scope| {
            for _ in 0..review.engines() {
                scope.spawn(|| examine_all(&queue, Examiner::new(review, &is_stopped)));
            }
            // The examiners end when this is dropped, since it owns the sender of their jobs.
            let mut collector = Collector {
                finder: self,
                jobs,
                report,
                awaited: VecDeque::new(),
                positions: HashSet::new(),
                has_failed: &has_failed,
                failure: None,
            };
            let reviewed = review.run(games, |event| collector.take(event));
            collector.collect(0);
            reviewed.and(collector.failure.map_or(Ok(()), Err))
        })
    }

    fn may_have_exercises(&self, game: &Game) -> bool {
        game.start().as_chess().is_some() && Color::ALL.into_iter().any(|side| (self.is_wanted)(game, side))
    }
}

fn examine_all(queue: &Mutex<Receiver<Job>>, mut examiner: Examiner) {
    let next_job = || queue.lock().ok()?.recv().ok();
    while let Some(Job { game, findings, wanted, answer }) = next_job() {
        let mut ask = |position: &_, look| examiner.ask(position, look);
        // Nobody listens once the run is over, and then nothing is lost.
        let _ = answer.send(exercise::of_game(&game, &findings, wanted, &mut ask));
    }
}

/// Hands reviewed games to the examiners, and reports their answers in the order of the games.
struct Collector<'a, T, R> {
    finder: &'a PuzzleFinder<'a>,
    jobs: Sender<Job>,
    report: R,
    awaited: VecDeque<(T, Receiver<Exercises>)>,
    /// The start of each exercise so far.
    positions: HashSet<u64>,
    has_failed: &'a AtomicBool,
    failure: Option<EngineError>,
}

impl<T, R: FnMut(PuzzleEvent<T>)> Collector<'_, T, R> {
    fn take(&mut self, event: ReviewEvent<T>) {
        match event {
            ReviewEvent::Engine { name } => (self.report)(PuzzleEvent::Engine { name }),
            ReviewEvent::Advanced { done, total } => (self.report)(PuzzleEvent::Advanced { done, total }),
            ReviewEvent::TableProblem(problem) => (self.report)(PuzzleEvent::TableProblem(problem)),
            ReviewEvent::Finished { tag, game, findings } => self.hand_out(tag, *game, findings),
        }
        self.collect(WAITING_PER_ENGINE * self.finder.review.engines());
    }

    fn hand_out(&mut self, tag: T, game: Game, findings: Result<Findings, EngineError>) {
        let (answer, receiver) = mpsc::channel();
        self.awaited.push_back((tag, receiver));
        // Both receivers outlive these calls.
        match findings {
            Ok(findings) => {
                let wanted = ByColor::new_with(|side| (self.finder.is_wanted)(&game, side));
                let _ = self.jobs.send(Job { game, findings, wanted, answer });
            }
            Err(refusal) => {
                let _ = answer.send(Err(refusal));
            }
        }
    }

    /// Reports the answers that are ready, and waits for more while over `most_awaited` are missing.
    fn collect(&mut self, most_awaited: usize) {
        while let Some((_, receiver)) = self.awaited.front() {
            let exercises = if self.awaited.len() > most_awaited {
                receiver.recv().unwrap_or(Err(EngineError::Stopped))
            } else if let Ok(ready) = receiver.try_recv() {
                ready
            } else {
                return;
            };
            if let Some((tag, _)) = self.awaited.pop_front() {
                self.finish(tag, exercises);
            }
        }
    }

    fn finish(&mut self, tag: T, mut exercises: Exercises) {
        match &mut exercises {
            Ok(found) => found.retain(|exercise| self.positions.insert(exercise.start().key())),
            Err(EngineError::Stopped) => return,
            Err(failure) if failure.is_fatal() => {
                self.has_failed.store(true, Ordering::Relaxed);
                self.failure.get_or_insert_with(|| failure.clone());
                return;
            }
            Err(_) => {}
        }
        (self.report)(PuzzleEvent::Finished { tag, exercises });
    }
}
