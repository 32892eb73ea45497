//! Carries out the viewer's effects. It needs no terminal, so tests and benchmarks use it as it is.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::Instant,
};

use super::{Farewell, analyst::Analyst, workers::Workers};
use crate::{
    app::{App, Effect},
    library::{Cache, Library},
    rules::{Language, load_openings},
    store::{Folders, Interrupted, Journal, Settings, complete_path, recent_files},
};

/// Whatever ends the wait of the event loop.
pub(super) enum Wake {
    Input(crossterm::event::Event),
    /// The terminal's answer to a question about pictures.
    #[cfg_attr(not(unix), expect(dead_code))]
    Answer(String),
    /// A worker's result, as the change that it makes.
    Act(Box<dyn FnOnce(&mut App) + Send>),
    /// More of the open file is listed.
    Listed,
    Interrupt,
}

/// A worker's way to the viewer.
#[derive(Clone)]
pub(super) struct Post(pub(super) Sender<Wake>);

impl Post {
    pub(super) fn act(&self, change: impl FnOnce(&mut App) + Send + 'static) {
        let _ = self.0.send(Wake::Act(Box::new(change)));
    }
}

pub(crate) struct Runtime {
    pub(crate) app: App,
    pub(super) folders: Folders,
    pub(super) language: Option<Language>,
    pub(super) library: Option<Arc<Library>>,
    pub(super) journal: Option<Journal>,
    /// Records that a failed journal could not even begin with.
    pub(super) unjournaled: Vec<crate::store::Record>,
    /// The journals on offer.
    pub(super) interrupted: Vec<Interrupted>,
    pub(super) post: Post,
    pub(super) has_quit: bool,
    pub(super) copied: Option<String>,
    inbox: Receiver<Wake>,
    analyst: Analyst,
    workers: Workers,
}

impl Runtime {
    pub(crate) fn new(
        folders: Folders,
        settings: Settings,
        mistakes: Vec<String>,
        language: Option<Language>,
    ) -> Self {
        let (wakes, inbox) = mpsc::channel();
        let post = Post(wakes);
        let recent = recent_files(&folders).into_iter().filter(|path| path.is_file()).collect();
        Self {
            app: App::new(settings, mistakes, recent),
            analyst: Analyst::new(post.clone()),
            workers: Workers::new(post.clone()),
            folders,
            language,
            library: None,
            journal: None,
            unjournaled: Vec::new(),
            interrupted: Vec::new(),
            post,
            has_quit: false,
            copied: None,
            inbox,
        }
    }

    pub(super) fn wakes(&self) -> Sender<Wake> {
        self.post.0.clone()
    }

    pub(super) fn cache(&self) -> Cache {
        Cache::new(&self.folders, &self.app.settings)
    }

    /// Starts what can wait until the first frame is drawn.
    pub(super) fn warm_up(&self) {
        let post = self.post.clone();
        std::thread::spawn(move || {
            load_openings();
            post.act(|_| ());
        });
    }

    pub(super) fn wait(&self, deadline: Option<Instant>) -> Result<Wake, RecvTimeoutError> {
        match deadline {
            Some(deadline) => self.inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())),
            None => Ok(self.inbox.recv()?),
        }
    }

    /// Takes the workers' results until the viewer is in some state. Only for callers that have
    /// no terminal to listen to.
    pub(crate) fn work_until(&mut self, is_done: impl Fn(&App) -> bool) {
        while !is_done(&self.app) {
            match self.wait(None) {
                Ok(Wake::Act(change)) => self.act(change),
                Ok(Wake::Listed) => self.refresh_catalog(),
                Ok(Wake::Interrupt) | Err(_) => return,
                Ok(_) => {}
            }
        }
    }

    /// Changes the viewer, and does all that follows from it. Journal records are among that, so
    /// they are on disk before anything is drawn.
    pub(crate) fn act<T>(&mut self, change: impl FnOnce(&mut App) -> T) -> T {
        self.app.today = jiff::ZonedDateTime::now().strftime("%Y.%m.%d").to_string();
        let (result, effects) = self.app.update(change);
        effects.into_iter().for_each(|effect| self.perform(effect));
        result
    }

    fn perform(&mut self, effect: Effect) {
        match effect {
            Effect::Open(name, place) => self.open_typed(&name, place),
            Effect::OpenSample(name) => self.open_sample(name),
            Effect::Load(index, ply) => self.load(index, ply),
            Effect::Preview(index) => self.preview(index),
            Effect::Close => self.library = None,
            Effect::Save(request) => self.save(request),
            Effect::Share(export, path, replace) => self.share(export, path, replace),
            Effect::Journal(records) => self.write_journal(records),
            Effect::DiscardJournal => self.discard_journal(),
            Effect::Resume(index) => self.resume(index),
            Effect::DeleteInterrupted(index) => self.delete_interrupted(index),
            Effect::ReleaseInterrupted => self.interrupted.clear(),
            Effect::CompletePath(typed) => self.act(|app| app.paths_found(complete_path(&typed))),
            Effect::Copy(text) => self.copied = Some(text),
            Effect::StoreSetting(name, value) => {
                if let Err(error) = Settings::store(&self.folders, &name, &value) {
                    self.app.warn(format!("The setting holds for now, but was not stored: {error}"));
                }
            }
            Effect::Think(thought) => self.analyst.think(thought.map(|thought| *thought)),
            Effect::Review(job) => self.workers.review(job, self.library.clone()),
            Effect::StopReview => self.workers.stop_review(),
            Effect::Search(job) => self.workers.search(*job, self.library.clone()),
            Effect::Explore(job) => self.workers.explore(*job, self.library.clone(), self.cache()),
            Effect::Quit => self.has_quit = true,
        }
    }

    /// Ends the workers and their engines.
    pub(super) fn farewell(self, was_interrupted: bool) -> Farewell {
        let kept = self
            .journal
            .as_ref()
            .map(|_| "Your unsaved work is kept: plyback will offer to resume it.".to_owned());
        Farewell { messages: kept.into_iter().collect(), was_interrupted }
    }
}
