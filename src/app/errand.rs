//! Work that the user waits for, such as an export or a download. It runs on a thread of its own,
//! and until it ends the viewer takes only Esc, so its result finds everything as it was left.

use std::sync::atomic::{AtomicBool, Ordering};

use super::{Context, Done, Effect, context::capitalised};
use crate::{
    engine::{EngineChoice, EngineError, Tablebase},
    library::Opener,
    review::{Effort, Review},
    store::{Folders, Settings},
    text::grouped,
};

/// What an errand's result does to the viewer.
pub(crate) type Outcome = Box<dyn FnOnce(&mut Context) -> Done + Send>;
pub(crate) type Errand = Box<dyn FnOnce(&Tools) -> Outcome + Send>;

/// How far an errand has come.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Advance {
    pub(crate) words: String,
    /// From 0 to 1, where that is known.
    pub(crate) fraction: Option<f64>,
}

pub(crate) struct Waiting {
    pub(crate) title: String,
    pub(crate) advance: Advance,
    pub(crate) is_stopping: bool,
}

/// What an errand may use on its thread.
pub(crate) struct Tools<'a> {
    pub(crate) folders: &'a Folders,
    pub(crate) opener: &'a Opener,
    pub(crate) stop: &'a AtomicBool,
    /// It may be called as often as is handy.
    pub(crate) tell: &'a (dyn Fn(Advance) + Sync),
}

impl Tools<'_> {
    pub(super) fn check_not_stopped(&self) -> Done {
        if self.stop.load(Ordering::Relaxed) { Err("stopped, with nothing changed".into()) } else { Ok(()) }
    }

    pub(super) fn tell_share(&self, fraction: f64) {
        (self.tell)(Advance { words: String::new(), fraction: Some(fraction) });
    }

    /// Runs a job that reviews games, and returns what went wrong on the way, each thing once.
    pub(super) fn with_review(
        &self,
        settings: &Settings,
        effort: Effort,
        job: impl FnOnce(&Review, &mut Vec<String>) -> Result<(), EngineError>,
    ) -> Vec<String> {
        let mut troubles = Vec::new();
        let opened = settings.syzygy.as_deref().map(Tablebase::open);
        let tables = opened.and_then(|opened| opened.map_err(|error| troubles.push(error.to_string())).ok());
        let engine = EngineChoice::new(settings);
        let review = Review {
            engine,
            effort,
            cache: Some(&self.folders.cache),
            tables: tables.as_ref(),
            stop: self.stop,
        };
        let ended = job(&review, &mut troubles);
        troubles.extend(ended.err().map(|error| error.to_string()));
        troubles.dedup();
        troubles
    }

    /// Says how many games are done, and fails once the user has pressed Esc.
    pub(super) fn count(&self, done: usize, all: usize) -> Done {
        let words = format!("Game {} of {}", grouped(done + 1), grouped(all.max(done + 1)));
        (self.tell)(Advance { words, fraction: Some(done as f64 / all.max(done + 1) as f64) });
        self.check_not_stopped()
    }
}

impl Context {
    /// Runs `work` on a thread, and gives its result to `then`.
    pub(super) fn run_errand<T: Send + 'static>(
        &mut self,
        title: impl Into<String>,
        work: impl FnOnce(&Tools) -> Result<T, String> + Send + 'static,
        then: impl FnOnce(&mut Self, T) -> Done + Send + 'static,
    ) -> Done {
        self.waiting = Some(Waiting { title: title.into(), advance: Advance::default(), is_stopping: false });
        self.ask_for(Effect::Errand(Box::new(move |tools| {
            let result = work(tools);
            Box::new(move |context| then(context, result.map_err(capitalised)?))
        })))
    }

    pub(super) fn stop_errand(&mut self) {
        if let Some(waiting) = &mut self.waiting {
            waiting.is_stopping = true;
            self.effects.push(Effect::StopErrand);
        }
    }
}
