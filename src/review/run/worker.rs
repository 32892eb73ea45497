//! A thread that owns an engine, and searches one stretch after another.

use std::{
    ops::RangeInclusive,
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, Sender},
    },
};

use crate::{
    engine::{Engine, EngineChoice, EngineError},
    game::Game,
    review::{
        effort::Plan,
        search::{Searched, Stretch},
    },
    rules::Variant,
};

pub(super) struct Assignment {
    /// The game's place in the run, from 0.
    pub(super) place: usize,
    /// The stretch's place in the game, from 0.
    pub(super) stretch: usize,
    pub(super) game: Arc<Game>,
    pub(super) plies: RangeInclusive<usize>,
    pub(super) plan: Plan,
}

pub(super) struct StretchAnswers {
    pub(super) engine_name: String,
    pub(super) found: Vec<Searched>,
}

pub(super) enum Message {
    EngineStarted { name: String },
    PositionSearched { place: usize },
    StretchEnded { place: usize, stretch: usize, outcome: Result<StretchAnswers, EngineError> },
}

pub(super) struct Worker<'a> {
    pub(super) choice: &'a EngineChoice,
    pub(super) queue: &'a Mutex<Receiver<Assignment>>,
    pub(super) outbox: Sender<Message>,
    pub(super) is_stopped: &'a (dyn Fn() -> bool + Sync),
}

impl Worker<'_> {
    /// Works until no more assignments can come. Each engine is started when it is first needed.
    pub(super) fn work(self) {
        let mut for_chess = None;
        let mut for_dobutsu = None;
        while let Some(assignment) = self.next_assignment() {
            let is_dobutsu = assignment.game.start().variant() == Variant::Dobutsu;
            let engine = if is_dobutsu { &mut for_dobutsu } else { &mut for_chess };
            let outcome = self.search(&assignment, engine);
            if outcome.as_ref().is_err_and(EngineError::is_fatal) {
                *engine = None;
            }
            let Assignment { place, stretch, .. } = assignment;
            self.send(Message::StretchEnded { place, stretch, outcome });
        }
    }

    fn next_assignment(&self) -> Option<Assignment> {
        self.queue.lock().ok()?.recv().ok()
    }

    /// Sending fails only once the run is over, when no message is needed.
    fn send(&self, message: Message) {
        let _ = self.outbox.send(message);
    }

    fn search(
        &self,
        assignment: &Assignment,
        engine: &mut Option<Engine>,
    ) -> Result<StretchAnswers, EngineError> {
        if (self.is_stopped)() {
            return Err(EngineError::Stopped);
        }
        let engine = match engine {
            Some(running) => running,
            None => engine.insert(self.start(assignment.game.start().variant())?),
        };
        let engine_name = engine.name.clone();
        let main_line: Vec<_> = assignment.game.main_line().collect();
        let stretch = Stretch {
            game: &assignment.game,
            ids: &main_line[assignment.plies.clone()],
            engine,
            is_stopped: self.is_stopped,
            on_position: &|| self.send(Message::PositionSearched { place: assignment.place }),
        };
        Ok(StretchAnswers { engine_name, found: stretch.search(assignment.plan)? })
    }

    fn start(&self, variant: Variant) -> Result<Engine, EngineError> {
        let engine = Engine::start(&self.choice.for_variant(variant), self.is_stopped)?;
        self.send(Message::EngineStarted { name: engine.name.clone() });
        Ok(engine)
    }
}
