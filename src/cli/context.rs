//! What every command starts with, and how it tells of its work.

use std::{
    io::{self, Write},
    path::Path,
    sync::Arc,
};

use indicatif::{ProgressBar, ProgressStyle};

use super::{args::SourcesArg, output::Output};
use crate::{
    library::{Filter, Library, Opener},
    pgn::{ReadOptions, SourceError},
    store::{Folders, Settings},
    task::{Event, Notice, Task},
    text::printable,
};

const BAR_STEPS: u64 = 1000;

pub(super) struct Context {
    pub(super) folders: Folders,
    pub(super) settings: Settings,
    pub(super) settings_mistakes: Vec<String>,
    pub(super) opener: Opener,
    /// Its errors, or its being stopped, give the exit status.
    pub(super) task: Task,
    pub(super) bar: Arc<Bar>,
}

/// Progress on standard error, where that is a terminal. It appears with the first report.
#[derive(Default)]
pub(super) struct Bar(std::sync::OnceLock<ProgressBar>);

impl Bar {
    fn hear(&self, event: Event) {
        match event {
            Event::Progress(progress) => {
                let bar = self.0.get_or_init(|| ProgressBar::new(BAR_STEPS));
                let template = if progress.fraction.is_some() {
                    "{wide_bar} {percent:>3}%  {msg}"
                } else {
                    "{spinner} {msg}"
                };
                if let Ok(style) = ProgressStyle::with_template(template) {
                    bar.set_style(style.progress_chars("━╸ "));
                }
                bar.set_position((progress.fraction.unwrap_or(0.0) * BAR_STEPS as f64) as u64);
                bar.set_message(progress.words.clone());
            }
            Event::Notice(notice) => {
                let lead = match notice {
                    Notice::Info(_) | Notice::Problem { .. } => "",
                    Notice::Warning(_) => "plyback: warning: ",
                    Notice::Error(_) | Notice::Unread { .. } => "plyback: ",
                };
                self.aside(|| tell(&format!("{lead}{}", notice.text())));
            }
        }
    }

    /// Takes the bar away while something is printed.
    pub(super) fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match self.0.get() {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub(super) fn clear(&self) {
        self.0.get().inspect(|bar| bar.finish_and_clear());
    }
}

impl Context {
    pub(super) fn new(options: ReadOptions) -> Self {
        let folders = Folders::of_user();
        let (settings, settings_mistakes) = Settings::load(&folders);
        let opener = Opener::new(&folders, &settings, options);
        let bar = Arc::<Bar>::default();
        let listener = Arc::clone(&bar);
        let task = Task::new(move |event| listener.hear(event));
        Self { folders, settings, settings_mistakes, opener, task, bar }
    }

    pub(super) fn library(&self, sources: &SourcesArg, output: &Output) -> Result<Library, SourceError> {
        Library::of_paths(&sources.paths, output.path(), &self.opener, &self.task)
    }

    pub(super) fn tell_why_none(&self, library: &Library, filter: &Filter) -> Result<(), WrongCall> {
        if let Some(fault) = library.unknown_theme(filter, &self.task) {
            return Err(WrongCall(format!("--theme: {fault}")));
        }
        if !filter.is_empty() {
            self.task.inform(library.why_nothing_passes(filter, &self.task));
        }
        Ok(())
    }

    pub(super) fn library_of(&self, path: &Path) -> Result<Library, SourceError> {
        Library::of_path(path, &self.opener, &self.task)
    }
}

/// A wrong call that the argument parser could not see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct WrongCall(pub(super) String);

/// Standard error may be closed too, which is no reason to panic.
pub(super) fn tell(text: &str) {
    let _ = io::stderr().write_all(format!("{}\n", printable(text)).as_bytes());
}
