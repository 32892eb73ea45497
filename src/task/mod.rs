//! A piece of work as whoever waits for it sees it: its progress, its warnings, and a way to stop it.
//! The shell shows a task as a bar and as lines on standard error, and the viewer on its status line.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use crate::text::{capitalised, grouped};

/// Progress is told at most this often, and work that ends sooner shows none.
const BETWEEN_REPORTS: Duration = Duration::from_millis(100);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    pub(crate) words: String,
    /// From 0 to 1, where that is known.
    pub(crate) fraction: Option<f64>,
}

impl Progress {
    pub(crate) fn new(words: impl Into<String>, done: usize, all: usize) -> Self {
        Self { words: words.into(), fraction: Some(done as f64 / all.max(1) as f64) }
    }
}

/// Something that the user should know, which does not end the work. The later kinds are the graver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Notice {
    Info(String),
    /// A line that starts with a source's name, or with a place in it.
    Problem {
        line: String,
        is_error: bool,
    },
    Warning(String),
    /// Some of the input could not be used.
    Error(String),
    /// A source could not be read, or not to its end.
    Unread {
        source: String,
        message: String,
    },
}

impl Notice {
    fn gravity(&self) -> u8 {
        match self {
            Self::Info(_) | Self::Problem { is_error: false, .. } => 0,
            Self::Warning(_) => 1,
            Self::Problem { is_error: true, .. } | Self::Error(_) => 2,
            Self::Unread { .. } => 3,
        }
    }

    pub(crate) fn text(&self) -> &str {
        match self {
            Self::Info(text) | Self::Warning(text) | Self::Error(text) => text,
            Self::Problem { line, .. } => line,
            Self::Unread { message, .. } => message,
        }
    }
}

pub(crate) enum Event<'a> {
    Progress(&'a Progress),
    Notice(&'a Notice),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped, with nothing changed")]
pub(crate) struct Stopped;

#[derive(Default)]
struct Ledger {
    progress: Option<Progress>,
    /// When progress was last told, or else when the task began.
    reported_at: Option<Instant>,
    /// The first of the gravest notices, and how many there were that matter.
    gravest: Option<Notice>,
    troubles: usize,
    has_errors: bool,
    unread: Vec<(String, String)>,
}

/// Its clones are the same task.
#[derive(Clone)]
pub(crate) struct Task {
    stop: Arc<AtomicBool>,
    shows_progress: bool,
    listener: Arc<dyn Fn(Event) + Send + Sync>,
    record: Arc<Mutex<Ledger>>,
}

/// A task that nobody follows.
impl Default for Task {
    fn default() -> Self {
        Self::new(|_| ())
    }
}

impl Task {
    /// `listener` is called on whichever thread does the work.
    pub(crate) fn new(listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        let record = Ledger { reported_at: Some(Instant::now()), ..Ledger::default() };
        Self {
            stop: Arc::default(),
            shows_progress: true,
            listener: Arc::new(listener),
            record: Arc::new(record.into()),
        }
    }

    /// The same task, for a step whose caller tells the progress.
    pub(crate) fn without_progress(&self) -> Self {
        Self { shows_progress: false, ..self.clone() }
    }

    /// The same, for a first look at sources whose faults a later step tells.
    pub(crate) fn without_notices(&self) -> Self {
        let task = self.clone();
        let relay = Self::new(move |event| {
            if let Event::Progress(progress) = event {
                task.advance(|| progress.clone());
            }
        });
        Self { stop: self.stop_flag(), ..relay }
    }

    /// The same, for a step that is stopped by its caller alone.
    pub(crate) fn in_background(&self) -> Self {
        Self { stop: Arc::default(), ..self.without_progress() }
    }

    fn record(&self) -> MutexGuard<'_, Ledger> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }

    /// For a signal handler to raise.
    pub(crate) fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.stop)
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub(crate) fn check(&self) -> Result<(), Stopped> {
        if self.is_stopped() { Err(Stopped) } else { Ok(()) }
    }

    /// It may be called as often as is handy.
    pub(crate) fn advance(&self, progress: impl FnOnce() -> Progress) {
        if self.shows_progress && self.record().reported_at.is_none_or(|at| at.elapsed() >= BETWEEN_REPORTS) {
            let progress = progress();
            let mut record = self.record();
            record.reported_at = Some(Instant::now());
            record.progress = Some(progress.clone());
            drop(record);
            (self.listener)(Event::Progress(&progress));
        }
    }

    pub(crate) fn progress(&self) -> Option<Progress> {
        self.record().progress.clone()
    }

    pub(crate) fn tell(&self, notice: Notice) {
        let mut record = self.record();
        record.has_errors |= notice.gravity() > 1;
        record.troubles += usize::from(notice.gravity() > 0);
        if notice.gravity() > record.gravest.as_ref().map_or(0, Notice::gravity) {
            record.gravest = Some(notice.clone());
        }
        if let Notice::Unread { source, message } = &notice {
            record.unread.push((source.clone(), message.clone()));
        }
        drop(record);
        (self.listener)(Event::Notice(&notice));
    }

    pub(crate) fn inform(&self, text: impl ToString) {
        self.tell(Notice::Info(text.to_string()));
    }

    pub(crate) fn warn(&self, text: impl ToString) {
        self.tell(Notice::Warning(text.to_string()));
    }

    pub(crate) fn error(&self, text: impl ToString) {
        self.tell(Notice::Error(text.to_string()));
    }

    /// Counts as an error, for one that the result itself tells.
    pub(crate) fn fail(&self) {
        self.record().has_errors = true;
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.record().has_errors
    }

    /// Each source that was not read to its end, with the message about it.
    pub(crate) fn unread_sources(&self) -> Vec<(String, String)> {
        self.record().unread.clone()
    }

    /// All that went wrong, in one sentence.
    pub(crate) fn trouble(&self) -> Option<String> {
        let record = self.record();
        let text = match record.gravest.as_ref()? {
            Notice::Warning(text) | Notice::Error(text) => capitalised(text),
            of_a_source => of_a_source.text().to_owned(),
        };
        Some(match record.troubles - 1 {
            0 => text,
            others => format!("{text} (and {} more)", grouped(others)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gravest_notice_speaks_for_all() {
        let task = Task::default();
        task.inform("Reviewing");
        assert_eq!(task.trouble(), None);
        task.warn("no tables");
        assert!(!task.has_errors());
        task.in_background().tell(Notice::Unread { source: "a.pgn".into(), message: "a.pgn: cut".into() });
        task.error("game 3 was refused");
        assert_eq!(task.trouble().unwrap(), "a.pgn: cut (and 2 more)");
        assert!(task.has_errors());
    }
}
