//! The thread that runs the errand which the user is waiting for.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use super::runtime::Post;
use crate::{
    app::{Advance, Errand, Tools},
    library::Opener,
    store::Folders,
};

/// Progress that changes faster than this is not worth a frame.
const REPORT_EVERY: Duration = Duration::from_millis(80);

pub(super) struct RunningErrand {
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl RunningErrand {
    pub(super) fn start(errand: Errand, folders: Folders, opener: Opener, post: Post) -> Self {
        let stop = Arc::new(AtomicBool::new(false));
        let own_stop = Arc::clone(&stop);
        let thread = thread::spawn(move || {
            let next_report = Mutex::new(Instant::now());
            let tell = |advance: Advance| {
                let mut next_report = next_report.lock().unwrap_or_else(PoisonError::into_inner);
                if Instant::now() >= *next_report {
                    *next_report = Instant::now() + REPORT_EVERY;
                    post.act(move |app| app.errand_advanced(advance));
                }
            };
            let outcome = errand(&Tools { folders: &folders, opener: &opener, stop: &own_stop, tell: &tell });
            post.act(move |app| app.errand_done(outcome));
        });
        Self { stop, thread: Some(thread) }
    }

    pub(super) fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

/// Waits, so that no file is left half written and no engine outlives the viewer.
impl Drop for RunningErrand {
    fn drop(&mut self) {
        self.stop();
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}
