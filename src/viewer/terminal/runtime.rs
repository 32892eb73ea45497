//! The viewer with the channel that wakes it. It needs no terminal, so tests use it as it is.

use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::Instant,
};

use crate::{
    library::Opener,
    rules::Opening,
    store::{Folders, Settings},
    viewer::{
        actions::{Beginning, training},
        app::App,
        context::{Context, Leaving},
        keymap::Keymap,
        panels,
        workers::{Waker, Workers},
        workspace::Workspace,
    },
};

/// An event that wakes the event loop.
pub(crate) enum Wake {
    Input(crossterm::event::Event),
    /// The terminal's answer to a question, without its escape byte and its terminator.
    Answer(String),
    /// A line that was typed in plain mode, or none at the end of the input.
    Line(Option<Vec<u8>>),
    /// A worker has news, which this hands over.
    Worker(Box<dyn FnOnce() + Send>),
    /// More of an open file has been indexed.
    FilesGrew,
    /// A signal, or the loss of the terminal. Nobody can be asked anything then.
    Interrupt,
}

/// What is left to say once the terminal is the user's again.
pub(crate) struct Exit {
    pub(crate) message: Option<String>,
    pub(crate) was_interrupted: bool,
}

pub(crate) struct Runtime {
    pub(crate) app: App,
    pub(super) wakes: Sender<Wake>,
    inbox: Receiver<Wake>,
}

impl Runtime {
    /// `mistakes` are those that reading the settings has found.
    pub(crate) fn new(folders: Folders, opener: Opener, settings: Settings, mistakes: Vec<String>) -> Self {
        let (wakes, inbox) = mpsc::channel();
        let (for_files, for_workers) = (wakes.clone(), wakes.clone());
        let workspace =
            Workspace::new(folders, opener, Arc::new(move || _ = for_files.send(Wake::FilesGrew)));
        let wake: Waker = Arc::new(move |news| _ = for_workers.send(Wake::Worker(news)));
        let context = Context::new(workspace, Workers::new(wake), settings, Keymap::new(panels::commands()));
        Self { app: App::new(context, mistakes), wakes, inbox }
    }

    /// Names commands by their words and not their keys. Call it before anything has been said.
    pub(crate) fn speak_commands(&mut self) {
        self.app.context.keymap.is_spoken = true;
    }

    pub(crate) fn begin(&mut self, beginning: Beginning) -> anyhow::Result<()> {
        self.app.update(|app| app.context.begin(beginning)).map_err(anyhow::Error::msg)
    }

    pub(super) fn is_leaving(&self) -> bool {
        self.app.context.leaving.is_some()
    }

    pub(super) fn interrupt(&mut self) {
        self.app.context.leaving = Some(Leaving::Interrupted);
    }

    /// Starts what can wait until the first frame is drawn.
    pub(super) fn warm_up(&mut self) {
        let wakes = self.wakes.clone();
        std::thread::spawn(move || {
            Opening::load();
            let _ = wakes.send(Wake::Worker(Box::new(|| ())));
        });
        training::count_cards(&mut self.app.context);
    }

    /// Waits for the count, so that plain mode says the same in every run.
    pub(crate) fn count_cards_now(&mut self) {
        training::count_cards(&mut self.app.context);
        while self.app.context.counting_cards.is_some() && self.take_answer(None) {}
    }

    /// A running clock wakes it as a worker with no news would.
    pub(super) fn wait(&self, deadline: Option<Instant>) -> Result<Wake, RecvTimeoutError> {
        let next_figure = self.app.until_next_figure().map(|pause| Instant::now() + pause);
        if let Some(next_figure) =
            next_figure.filter(|&figure| deadline.is_none_or(|deadline| figure < deadline))
        {
            return Ok(self
                .inbox
                .recv_timeout(next_figure.saturating_duration_since(Instant::now()))
                .unwrap_or(Wake::Worker(Box::new(|| ()))));
        }
        match deadline {
            Some(deadline) => self.inbox.recv_timeout(deadline.saturating_duration_since(Instant::now())),
            None => Ok(self.inbox.recv()?),
        }
    }

    /// Takes a wake that does not come from the terminal.
    pub(super) fn take(&mut self, wake: Wake) {
        match wake {
            Wake::Worker(hand_over) => self.app.update(|_| hand_over()),
            Wake::FilesGrew => self.app.update(App::files_grew),
            Wake::Interrupt => self.interrupt(),
            Wake::Input(_) | Wake::Answer(_) | Wake::Line(_) => {}
        }
    }

    /// Waits for one wake, for a caller that has no terminal to listen to. Returns false if none came
    /// by the deadline, or it was a signal.
    pub(crate) fn take_answer(&mut self, deadline: Option<Instant>) -> bool {
        self.wait(deadline).map(|wake| self.take(wake)).is_ok() && !self.is_leaving()
    }

    /// Waits until every open file is indexed to its end.
    pub(crate) fn list_all_games(&mut self) {
        self.app.update(|app| app.context.workspace.wait_until_indexed());
    }

    /// Says where the unsaved work is, once it has made sure that it is there.
    fn last_words(context: &mut Context) -> Option<String> {
        context.leave_bookmark();
        let secured = context.workspace.secure_work();
        if !context.workspace.has_unsaved_work() {
            return None;
        }
        let Err(failure) = secured else {
            return Some("Your unsaved work is kept: plyback will offer to resume it.".into());
        };
        Some(match context.workspace.rescue_work() {
            Ok(path) => format!(
                "The journal cannot be written ({failure}). Your changed games are in {}.",
                path.display()
            ),
            Err(_) => format!("The journal cannot be written ({failure}), so your unsaved work is lost."),
        })
    }

    /// Ends the workers and their engines.
    pub(super) fn exit(mut self) -> Exit {
        let context = &mut self.app.context;
        Exit {
            message: Self::last_words(context),
            was_interrupted: context.leaving == Some(Leaving::Interrupted),
        }
    }
}
