//! Carries out the viewer's effects. It needs no terminal, so tests use it as it is.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::Instant,
};

use super::{Farewell, analyst::Analyst, errands::RunningErrand, reviewer::Reviewer, searchers::Searchers};
use crate::{
    app::{App, Beginning, Context, Done, Effect, Studies},
    library::Opener,
    rules::load_openings,
    store::{Folders, Settings, answers::Moment, complete_path},
    training::schedule::Agenda,
    workspace::Workspace,
};

/// Whatever ends the wait of the event loop.
pub(super) enum Wake {
    Input(crossterm::event::Event),
    /// The terminal's answer to a question about pictures.
    Answer(String),
    /// A line that was typed in plain mode, or none at the end of the input.
    Line(Option<Vec<u8>>),
    /// A worker's result, as the change that it makes.
    Act(Box<dyn FnOnce(&mut App) + Send>),
    /// A signal, or the loss of the terminal. Nobody can be asked anything then.
    Interrupt,
}

/// A worker's way to the viewer.
#[derive(Clone)]
pub(super) struct Post(Sender<Wake>);

impl Post {
    pub(super) fn act(&self, change: impl FnOnce(&mut App) + Send + 'static) {
        let _ = self.0.send(Wake::Act(Box::new(change)));
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    Quit,
    Interrupted,
}

pub(crate) struct Runtime {
    pub(super) app: App,
    pub(super) ending: Option<Ending>,
    /// Text for the terminal's clipboard.
    pub(super) copied: Option<String>,
    post: Post,
    inbox: Receiver<Wake>,
    analyst: Analyst,
    reviewer: Reviewer,
    searchers: Searchers,
    errand: Option<RunningErrand>,
}

fn today() -> jiff::civil::Date {
    jiff::ZonedDateTime::now().date()
}

impl Runtime {
    /// `mistakes` are those that reading the settings has found.
    pub(crate) fn new(folders: Folders, opener: Opener, settings: Settings, mistakes: Vec<String>) -> Self {
        let (wakes, inbox) = mpsc::channel();
        let post = Post(wakes);
        let growth = post.clone();
        let workspace = Workspace::new(folders, opener, Arc::new(move || growth.act(App::files_grew)));
        Self {
            app: App::new(Context::new(workspace, settings, mistakes, today, Moment::now)),
            ending: None,
            copied: None,
            analyst: Analyst::new(post.clone()),
            reviewer: Reviewer::new(post.clone()),
            searchers: Searchers::new(post.clone()),
            errand: None,
            post,
            inbox,
        }
    }

    /// Names commands by their words and not their keys. Call it before anything has been said.
    pub(crate) fn speak_commands(&mut self) {
        self.app.with_context(Context::speak_commands);
    }

    pub(crate) fn begin(&mut self, beginning: Beginning) -> Done {
        self.act(|app| app.with_context(|context| context.begin(beginning)))
    }

    pub(super) fn wakes(&self) -> Sender<Wake> {
        self.post.0.clone()
    }

    /// Starts what can wait until the first frame is drawn.
    pub(super) fn warm_up(&self) {
        let post = self.post.clone();
        std::thread::spawn(move || {
            load_openings();
            post.act(|_| ());
        });
        std::thread::spawn(self.card_counter());
    }

    /// A log that cannot be read is named when the user trains, so it is passed over here.
    fn card_counter(&self) -> impl FnOnce() + Send + use<> {
        let folders = self.app.workspace().folders().clone();
        let opener = self.app.workspace().opener().guessing_encodings();
        let post = self.post.clone();
        move || {
            let now = Moment::now();
            if let Ok(agenda) = Agenda::load(&folders, &opener, now) {
                let studies = Studies::of(&agenda, now);
                post.act(move |app| app.cards_counted(studies));
            }
        }
    }

    /// For a viewer that must say the same every time.
    pub(super) fn count_cards_now(&mut self) {
        self.card_counter()();
        while self.take_answer(Some(Instant::now())) {}
    }

    pub(super) fn wait(&self, deadline: Option<Instant>) -> Result<Wake, RecvTimeoutError> {
        match deadline {
            Some(deadline) => self.inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())),
            None => Ok(self.inbox.recv()?),
        }
    }

    /// Takes one result of a worker, for a caller that has no terminal to listen to. Returns false
    /// if none came by the deadline, or a signal came first.
    pub(super) fn take_answer(&mut self, deadline: Option<Instant>) -> bool {
        match self.wait(deadline) {
            Ok(Wake::Act(change)) => self.act(change),
            Ok(Wake::Interrupt) => {
                self.ending = Some(Ending::Interrupted);
                return false;
            }
            Ok(_) => {}
            Err(_) => return false,
        }
        true
    }

    /// Waits until every open file is listed to its end.
    pub(super) fn list_all_games(&mut self) {
        self.act(|app| app.with_context(|context| context.workspace_mut().wait_for_games(usize::MAX)));
    }

    /// Changes the viewer, and does all that follows from it. The journal is written as part of
    /// that, so it is on disk before anything is drawn.
    pub(super) fn act<T>(&mut self, change: impl FnOnce(&mut App) -> T) -> T {
        let (result, effects) = self.app.update(change);
        for effect in effects {
            self.perform(effect);
        }
        result
    }

    fn perform(&mut self, effect: Effect) {
        let workspace = self.app.workspace();
        match effect {
            Effect::CompletePath(typed) => self.app.paths_found(complete_path(&typed)),
            Effect::Copy(text) => self.copied = Some(text),
            Effect::StoreSetting { name, value } => {
                if let Err(error) = Settings::store(workspace.folders(), &name, &value) {
                    let warning = format!("The setting holds for now, but was not stored: {error}");
                    self.app.with_context(|context| context.warn(warning));
                }
            }
            Effect::Think(thought) => self.analyst.think(thought.map(|thought| *thought)),
            Effect::Review(job) => self.reviewer.start(*job, workspace.folders().cache.clone()),
            Effect::StopReview => self.reviewer.stop(),
            Effect::Search(job) => self.searchers.search(*job),
            Effect::Explore(job) => self.searchers.explore(*job, workspace.opener().clone()),
            Effect::Errand(errand) => {
                let folders = workspace.folders().clone();
                let opener = workspace.opener().clone();
                self.errand = Some(RunningErrand::start(errand, folders, opener, self.post.clone()));
            }
            Effect::StopErrand => self.errand.iter().for_each(RunningErrand::stop),
            Effect::CountCards => _ = std::thread::spawn(self.card_counter()),
            Effect::Quit => self.ending = Some(Ending::Quit),
            Effect::Interrupt => self.ending = Some(Ending::Interrupted),
        }
    }

    /// Says where the unsaved work is, once it has made sure that it is there.
    fn last_words(context: &mut Context) -> Option<String> {
        context.leave_bookmark();
        let workspace = context.workspace_mut();
        let secured = workspace.secure_work();
        if !workspace.has_unsaved_work() {
            return None;
        }
        let Err(failure) = secured else {
            return Some("Your unsaved work is kept: plyback will offer to resume it.".into());
        };
        Some(match workspace.rescue_work() {
            Ok(path) => format!(
                "The journal cannot be written ({failure}). Your changed games are in {}.",
                path.display()
            ),
            Err(_) => format!("The journal cannot be written ({failure}), so your unsaved work is lost."),
        })
    }

    /// Ends the workers and their engines.
    pub(super) fn farewell(mut self) -> Farewell {
        Farewell {
            messages: self.app.with_context(Self::last_words).into_iter().collect(),
            was_interrupted: self.ending == Some(Ending::Interrupted),
        }
    }
}
