//! The exercises of some games, as a worksheet and a quiz both set them.

use std::{
    collections::HashSet,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

use super::{
    Exercise, Origin,
    examiner::{Lesson, Look},
    fairness::Revealed,
};
use crate::{
    engine::{Engine, EngineError, Limit, Question},
    game::Game,
    pgn::cores,
    review::{Effort, Review},
    rules::{Position, Style, Variant},
    task::{Progress, Task},
};

/// For the solution and for close calls, in Stockfish's nodes.
const USUAL_NODES: u64 = 90_000;
const DEEP_NODES: u64 = 900_000;
const SECOND_LOOK_DIVISOR: u64 = 6;
const GLANCE_DIVISOR: u64 = 20;

#[derive(Default)]
pub(crate) struct Homework {
    pub(in crate::export) exercises: Vec<Exercise>,
    /// A pupil's score is stored under these, one for each exercise that the games offer. Those that are
    /// left out count too, so that a score outlasts a change of engine or of what is fair.
    pub(in crate::export) score_keys: Vec<u32>,
    pub(crate) games: usize,
    /// Games that nothing could be asked about.
    pub(crate) barren_games: usize,
    /// Exercises that were left out as unfair.
    pub(crate) unfair: usize,
}

impl Homework {
    pub(crate) fn of(games: &mut dyn Iterator<Item = Game>, style: Style) -> Self {
        let mut homework = Self::default();
        for game in games {
            let offered = Exercise::all_in(&game, style);
            homework.games += 1;
            homework.barren_games += usize::from(offered.is_empty());
            for exercise in offered {
                let score_slot = homework.score_keys.len();
                homework.score_keys.extend(exercise.score_key);
                match exercise.without_errors(&game, style) {
                    Some(sound) => homework.exercises.push(Exercise { score_slot, ..sound }),
                    None => homework.unfair += 1,
                }
            }
        }
        // What the notes alone rule out need cost no engine its time.
        homework.keep_fair();
        homework
    }

    pub(crate) fn len(&self) -> usize {
        self.exercises.len()
    }

    /// Asks an engine about every exercise, or only about those that plyback chose. An engine that
    /// fails is named in a warning, and the exercises do without what it would have said.
    pub(crate) fn examine(&mut self, review: &Review, takes_written: bool, task: &Task) {
        let is_wanted = |exercise: &&mut Exercise| takes_written || exercise.origin != Origin::Written;
        let mut wanted = Vec::from_iter(self.exercises.iter_mut().filter(is_wanted));
        let taken = AtomicUsize::new(0);
        let work = || {
            let mut examiner = Examiner { review, task, for_chess: None, for_dobutsu: None };
            let mut found = Vec::new();
            loop {
                let index = taken.fetch_add(1, Ordering::Relaxed);
                let Some(exercise) = wanted.get(index).filter(|_| !task.is_stopped()) else { return found };
                task.advance(|| Progress::new("Working out the answers", index, wanted.len()));
                let lesson = examiner.examine(exercise);
                let has_failed = lesson.as_ref().is_err_and(EngineError::is_fatal);
                found.push((index, lesson));
                if has_failed {
                    return found;
                }
            }
        };
        let found: Vec<_> = thread::scope(|scope| {
            let engines = (cores() / review.engine.threads()).max(1);
            let workers = Vec::from_iter((0..engines).map(|_| scope.spawn(work)));
            workers.into_iter().flat_map(|worker| worker.join().unwrap_or_default()).collect()
        });
        let mut told = HashSet::from([EngineError::Stopped.to_string()]);
        for (index, lesson) in found {
            match lesson {
                Ok(lesson) => wanted[index].lesson = lesson,
                Err(failure) if told.insert(failure.to_string()) => {
                    task.warn(format!("{failure}, so some puzzles have only what their comments say"));
                }
                Err(_) => {}
            }
        }
        self.keep_fair();
    }

    /// Of the exercises that plyback chose, leaves out those that are lost, in doubt or given away.
    fn keep_fair(&mut self) {
        let offered = self.exercises.len();
        let mut revealed = Revealed::default();
        self.exercises.retain(|exercise| {
            if exercise.origin != Origin::Chosen {
                return true;
            }
            let is_fair = !exercise.is_lost() && !exercise.is_in_doubt() && !revealed.gives_away(exercise);
            if is_fair {
                revealed.add(exercise);
            }
            is_fair
        });
        self.unfair += offered - self.exercises.len();
    }
}

/// One thread's engines, each started when it is first needed.
struct Examiner<'a> {
    review: &'a Review,
    task: &'a Task,
    for_chess: Option<Engine>,
    for_dobutsu: Option<Engine>,
}

impl Examiner<'_> {
    fn examine(&mut self, exercise: &Exercise) -> Result<Lesson, EngineError> {
        let is_stopped = &|| self.task.is_stopped();
        let variant = exercise.game.start().variant();
        let choice = self.review.engine.for_variant(variant);
        let slot = if variant == Variant::Dobutsu { &mut self.for_dobutsu } else { &mut self.for_chess };
        let engine = match slot {
            Some(running) => running,
            None => slot.insert(Engine::start(&choice, is_stopped)?),
        };
        // With an empty hash, an exercise comes out the same whichever engine takes it.
        engine.clear(is_stopped)?;
        let full = match self.review.effort {
            Effort::Usual => USUAL_NODES * choice.node_factor(),
            Effort::Deep => DEEP_NODES * choice.node_factor(),
            Effort::Flat { nodes } => nodes,
        };
        exercise.examine(&mut |position: &Position, look| {
            let nodes = match look {
                Look::Glance => full.div_ceil(GLANCE_DIVISOR),
                Look::Second => full.div_ceil(SECOND_LOOK_DIVISOR),
                Look::Full => full,
            };
            if is_stopped() {
                return Err(EngineError::Stopped);
            }
            let limit = Limit { nodes: Some(nodes), ..Limit::default() };
            let mut analysis = engine.search(&Question::about(position, limit, 1), is_stopped, |_| ())?;
            self.review.consult_tables(position, &mut analysis, self.task);
            Ok(analysis)
        })
    }
}
