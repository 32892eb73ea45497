//! Exercises from the errors in games: those that had one clear cure, or one clear punishment.

mod examiner;
mod exercise;
mod solution;

#[cfg(test)]
mod tests;

use std::{
    collections::{HashSet, VecDeque},
    sync::{
        Mutex, OnceLock,
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use shakmaty::{ByColor, Color};

use self::examiner::Examiner;
use super::{Findings, Review, ReviewedGame};
use crate::{engine::EngineError, game::Game, library::GameRef, task::Task};

/// The most reviewed games that wait to be examined, for each engine.
const WAITING_PER_ENGINE: usize = 4;

pub(crate) struct PuzzleFinder<'a> {
    pub(crate) review: &'a Review,
    /// Whether the errors of this side of a game are wanted.
    pub(crate) is_wanted: &'a dyn Fn(GameRef, Color) -> bool,
}

/// A game's exercises, in the order of its moves; or why the engine refused the game.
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
    pub(crate) fn run(
        &self,
        games: &mut dyn Iterator<Item = (GameRef, Game)>,
        task: &Task,
        report: &mut dyn FnMut(GameRef, Exercises),
    ) -> Result<(), EngineError> {
        let review = self.review;
        let (jobs, queue) = mpsc::channel();
        let queue = Mutex::new(queue);
        let failure = OnceLock::new();
        let is_stopped = || task.is_stopped() || failure.get().is_some();
        let mut games =
            games.take_while(|_| !is_stopped()).filter(|(_, game)| game.start().as_chess().is_some());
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
                failure: &failure,
            };
            let reviewed = review.run(&mut games, task, &mut |reviewed| collector.take(reviewed));
            collector.collect(0);
            reviewed.and(failure.get().cloned().map_or(Ok(()), Err))
        })
    }
}

fn examine_all(queue: &Mutex<Receiver<Job>>, mut examiner: Examiner) {
    let next_job = || queue.lock().ok()?.recv().ok();
    while let Some(Job { game, findings, wanted, answer }) = next_job() {
        let mut ask = |position: &_, look| examiner.ask(position, look);
        // Sending fails only once the run is over, when no answer is needed.
        let _ = answer.send(exercise::of_game(&game, &findings, wanted, &mut ask));
    }
}

/// Hands reviewed games to the examiners, and reports their answers in the order of the games.
struct Collector<'a> {
    finder: &'a PuzzleFinder<'a>,
    jobs: Sender<Job>,
    report: &'a mut dyn FnMut(GameRef, Exercises),
    awaited: VecDeque<(GameRef, Receiver<Exercises>)>,
    /// The start of each exercise so far.
    positions: HashSet<u64>,
    /// The first fatal one, which stops the run.
    failure: &'a OnceLock<EngineError>,
}

impl Collector<'_> {
    fn take(&mut self, ReviewedGame { at, game, findings }: ReviewedGame) {
        let (answer, receiver) = mpsc::channel();
        self.awaited.push_back((at, receiver));
        // Both receivers outlive these calls.
        match findings {
            Ok(findings) => {
                let wanted = ByColor::new_with(|side| (self.finder.is_wanted)(at, side));
                let _ = self.jobs.send(Job { game, findings, wanted, answer });
            }
            Err(refusal) => {
                let _ = answer.send(Err(refusal));
            }
        }
        self.collect(WAITING_PER_ENGINE * self.finder.review.engines());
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
            if let Some((at, _)) = self.awaited.pop_front() {
                self.finish(at, exercises);
            }
        }
    }

    fn finish(&mut self, at: GameRef, mut exercises: Exercises) {
        match &mut exercises {
            Ok(found) => found.retain(|exercise| self.positions.insert(exercise.start().key())),
            Err(EngineError::Stopped) => return,
            Err(failure) if failure.is_fatal() => {
                self.failure.get_or_init(|| failure.clone());
                return;
            }
            Err(_) => {}
        }
        (self.report)(at, exercises);
    }
}
