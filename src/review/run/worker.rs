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

pub(super) struct Task {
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
    pub(super) queue: &'a Mutex<Receiver<Task>>,
    pub(super) outbox: Sender<Message>,
    pub(super) is_stopped: &'a (dyn Fn() -> bool + Sync),
}

impl Worker<'_> {
    /// Works until no more tasks can come. Each engine is started when it is first needed.
    pub(super) fn work(self) {
        let mut for_chess = None;
        let mut for_dobutsu = None;
        while let Some(task) = self.next_task() {
            let is_dobutsu = task.game.start().variant() == Variant::Dobutsu;
            let engine = if is_dobutsu { &mut for_dobutsu } else { &mut for_chess };
            let outcome = self.search(&task, engine);
            if outcome.as_ref().is_err_and(EngineError::is_fatal) {
                *engine = None;
            }
            self.send(Message::StretchEnded { place: task.place, stretch: task.stretch, outcome });
        }
    }

    fn next_task(&self) -> Option<Task> {
        self.queue.lock().ok()?.recv().ok()
    }

    /// Nobody listens once the run is over, and then nothing is lost.
    fn send(&self, message: Message) {
        let _ = self.outbox.send(message);
    }

    fn search(&self, task: &Task, engine: &mut Option<Engine>) -> Result<StretchAnswers, EngineError> {
        if (self.is_stopped)() {
            return Err(EngineError::Stopped);
        }
        let engine = match engine {
            Some(running) => running,
            None => engine.insert(self.start(task.game.start().variant())?),
        };
        let engine_name = engine.name.clone();
        let stretch = Stretch {
            game: &task.game,
            ids: task.game.main_line().take(task.plies.end() + 1).skip(*task.plies.start()).collect(),
            engine,
            is_stopped: self.is_stopped,
            on_position: &|| self.send(Message::PositionSearched { place: task.place }),
        };
        Ok(StretchAnswers { engine_name, found: stretch.search(task.plan)? })
    }

    fn start(&self, variant: Variant) -> Result<Engine, EngineError> {
        let engine = Engine::start(&self.choice.for_variant(variant), self.is_stopped)?;
        self.send(Message::EngineStarted { name: engine.name.clone() });
        Ok(engine)
    }
}
