//! Runs an engine on each core, position by position.

use std::{
    collections::VecDeque,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
};

use crate::{
    engine::{Analysis, Engine, EngineChoice, EngineError, Limit, Question},
    game::Game,
    pgn::cores,
    rules::Variant,
};

/// The engine's word on each ply of a main line, from the start; none where it did not get to.
pub(crate) type Findings = Vec<Option<Analysis>>;

pub(crate) enum Progress<T> {
    /// An engine has started, and calls itself this.
    Engine(String),
    /// Of the oldest unfinished game: positions done, and in all.
    Position(usize, usize),
    /// A game is done, or was stopped part way, or is of a variant that the engine refuses.
    Done(T, Box<Game>, Result<Findings, EngineError>),
}

pub(crate) struct Reviewer<'a> {
    pub(crate) engine: EngineChoice,
    /// For each position.
    pub(crate) nodes: u64,
    pub(crate) stop: &'a AtomicBool,
}

/// The game's place in the run, the ply, and what to ask.
type Job = (usize, usize, Question);

enum Answer {
    Engine(String),
    Position(usize, usize, Result<Analysis, EngineError>),
}

struct Pending<T> {
    tag: T,
    game: Game,
    findings: Result<Findings, EngineError>,
    missing: usize,
}

impl Reviewer<'_> {
    /// Reviews the games, and reports them in order. After a stop or a failure, the games that
    /// were begun are reported as far as they got, and the others are not taken from `games`.
    pub(crate) fn run<T>(
        &self,
        mut games: impl Iterator<Item = (T, Game)>,
        mut report: impl FnMut(Progress<T>),
    ) -> Result<(), EngineError> {
        let workers = (cores() / self.engine.threads()).max(1);
        let ((jobs, queue), (answers, inbox)) = (mpsc::channel(), mpsc::channel());
        let (queue, has_failed) = (Mutex::new(queue), AtomicBool::new(false));
        let is_stopped = || self.stop.load(Ordering::Relaxed) || has_failed.load(Ordering::Relaxed);
        thread::scope(|scope| {
            for answers in vec![answers; workers] {
                let (queue, is_stopped) = (&queue, &is_stopped);
                scope.spawn(move || self.work(queue, &answers, is_stopped));
            }
            // Owned here, so that leaving this closure lets the workers end.
            let jobs: mpsc::Sender<Job> = jobs;
            let (mut pending, mut reported, mut outcome) = (VecDeque::<Pending<T>>::new(), 0, Ok(()));
            loop {
                while pending.front().is_some_and(|oldest| oldest.missing == 0)
                    && let Some(Pending { tag, game, findings, .. }) = pending.pop_front()
                {
                    reported += 1;
                    report(Progress::Done(tag, game.into(), findings));
                }
                // The next game starts before this one ends, so that no core waits.
                if pending.iter().map(|game| game.missing).sum::<usize>() < 2 * workers
                    && !is_stopped()
                    && let Some((tag, game)) = games.next()
                {
                    pending.push_back(self.begin(tag, game, reported + pending.len(), &jobs));
                    continue;
                }
                let Some(oldest) = pending.front() else { return outcome };
                if let Ok(findings) = &oldest.findings {
                    report(Progress::Position(findings.len() - oldest.missing, findings.len()));
                }
                match inbox.recv() {
                    Err(_) => return outcome,
                    Ok(Answer::Engine(name)) => report(Progress::Engine(name)),
                    Ok(Answer::Position(place, ply, answer)) => {
                        let game = &mut pending[place - reported];
                        game.missing -= 1;
                        match (answer, &mut game.findings) {
                            (Ok(analysis), Ok(findings)) => findings[ply] = Some(analysis),
                            (Ok(_) | Err(EngineError::Stopped), _) => {}
                            (Err(refusal), findings) if !refusal.is_fatal() => *findings = Err(refusal),
                            (Err(failure), _) => {
                                has_failed.store(true, Ordering::Relaxed);
                                outcome = outcome.and(Err(failure));
                            }
                        }
                    }
                }
            }
        })
    }

    fn begin<T>(&self, tag: T, game: Game, place: usize, jobs: &mpsc::Sender<Job>) -> Pending<T> {
        let limit = Limit { nodes: Some(self.nodes), ..Limit::default() };
        let (end, mut missing) = (game.end(), 0);
        let plies = game.main_line().enumerate().filter(|_| game.unplayable.is_none());
        // Engines play on where a draw can be claimed; the game did not.
        let claimed = game.claimable_draw(end).filter(|_| game.result().winner().is_none());
        let ending = game.ending(end).or(claimed).map(|ending| ending.outcome);
        let findings = plies.map(|(ply, id)| match ending.filter(|_| id == end) {
            Some(outcome) => Some(Analysis::of_outcome(outcome)),
            None => {
                missing += usize::from(jobs.send((place, ply, Question::at(&game, id, limit, 1))).is_ok());
                None
            }
        });
        Pending { findings: Ok(findings.collect()), tag, game, missing }
    }

    fn work(
        &self,
        queue: &Mutex<mpsc::Receiver<Job>>,
        answers: &mpsc::Sender<Answer>,
        is_stopped: &dyn Fn() -> bool,
    ) {
        // One for chess and one for Dōbutsu, each started when first needed.
        let mut engines: [Option<Engine>; 2] = [None, None];
        while let Some((place, ply, question)) = queue.lock().ok().and_then(|queue| queue.recv().ok()) {
            let variant = question.position.variant();
            let slot = &mut engines[usize::from(variant == Variant::Dobutsu)];
            let mut ask = || {
                if is_stopped() {
                    return Err(EngineError::Stopped);
                }
                let mut engine = match slot.take() {
                    Some(engine) => engine,
                    None => Engine::start(&self.engine.for_variant(variant), is_stopped)
                        .inspect(|engine| _ = answers.send(Answer::Engine(engine.name.clone())))?,
                };
                let answer =
                    engine.clear(is_stopped).and_then(|()| engine.search(&question, is_stopped, |_| ()));
                *slot = answer.as_ref().err().is_none_or(|error| !error.is_fatal()).then_some(engine);
                answer
            };
            let _ = answers.send(Answer::Position(place, ply, ask()));
        }
    }
}
