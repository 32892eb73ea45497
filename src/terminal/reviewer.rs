//! Reviews on a thread of their own.

use std::{
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
};

use super::runtime::Post;
use crate::{
    app::ReviewJob,
    engine::{EngineChoice, Tablebase},
    review::{Review, ReviewEvent},
};

struct Running {
    stop: Arc<AtomicBool>,
    thread: JoinHandle<()>,
}

pub(super) struct Reviewer {
    post: Post,
    /// A stopped review may still be ending its engines while the next one starts.
    running: Vec<Running>,
}

impl Reviewer {
    pub(super) fn new(post: Post) -> Self {
        Self { post, running: Vec::new() }
    }

    pub(super) fn start(&mut self, job: ReviewJob, cache: PathBuf) {
        let post = self.post.clone();
        let stop = Arc::new(AtomicBool::new(false));
        let own_stop = Arc::clone(&stop);
        self.running.retain(|running| !running.thread.is_finished());
        self.running
            .push(Running { stop, thread: thread::spawn(move || review(job, &cache, &own_stop, &post)) });
    }

    pub(super) fn stop(&self) {
        for running in &self.running {
            running.stop.store(true, Ordering::Relaxed);
        }
    }
}

/// Waits for the reviews' engines to be gone.
impl Drop for Reviewer {
    fn drop(&mut self) {
        self.stop();
        for running in self.running.drain(..) {
            let _ = running.thread.join();
        }
    }
}

fn review(job: ReviewJob, cache: &Path, stop: &AtomicBool, post: &Post) {
    let ReviewJob { generation, settings, effort, games } = job;
    let tell_trouble = |trouble: String| post.act(move |app| app.review_troubled(generation, trouble));
    let tables = settings.syzygy.as_deref().map(Tablebase::open).transpose();
    let tables = tables.unwrap_or_else(|error| {
        tell_trouble(error.to_string());
        None
    });
    let mut read_failure = None;
    let readable = games.games().map_while(|read| read.map_err(|failure| read_failure = Some(failure)).ok());
    let mut engine_name = String::from("the engine");
    let review = Review {
        engine: EngineChoice::new(&settings),
        effort,
        cache: Some(cache),
        tables: tables.as_ref(),
        stop,
    };
    let ended = review.run(readable, |event| match event {
        ReviewEvent::Engine { name } => engine_name = name,
        ReviewEvent::Advanced { done, total } => {
            post.act(move |app| app.review_advanced(generation, done, total))
        }
        ReviewEvent::TableProblem(error) => tell_trouble(error.to_string()),
        ReviewEvent::Finished { tag, game, findings } => {
            post.act(move |app| app.game_reviewed(generation, tag, &game, findings));
        }
    });
    let failure = ended.err().map(|error| error.to_string()).or(read_failure);
    post.act(move |app| app.review_ended(generation, failure.map_or(Ok(engine_name), Err)));
}
