//! What outlasts a mode, and is all that a mode, a panel or a dialog may touch besides itself.

mod dialog;

use std::{
    collections::{BTreeSet, HashMap, VecDeque},
    rc::Rc,
    sync::{Arc, Mutex},
};

use crossterm::event::KeyEvent;
use shakmaty::Color;

pub(crate) use self::dialog::Dialog;
use super::{
    choices::Choices,
    command::Command,
    keymap::Keymap,
    listing::Listing,
    remark::{Hint, Message},
    trained::Trained,
    workers::{AtExit, Running, Workers},
    workspace::{OpenFile, Revision, TabId, Workspace},
};
use crate::{
    document::BoardLink,
    library::{FilterError, GameRef, Library, Match},
    rules::{Play, Position, Style},
    store::{LeftOn, SettingError, Settings},
    task::Task,
    text::capitalised,
    training::Drill,
};

/// A command's failure is a sentence for the user.
pub(crate) type Done = Result<(), String>;

impl From<FilterError> for String {
    fn from(error: FilterError) -> Self {
        error.to_string()
    }
}

impl From<SettingError> for String {
    fn from(error: SettingError) -> Self {
        error.to_string()
    }
}

pub(crate) type Action = Rc<dyn Fn(&mut Context) -> Done>;
/// What a worker's result does to the viewer.
pub(crate) type Outcome = Box<dyn FnOnce(&mut Context) -> Done + Send>;

type Work = Box<dyn FnOnce(&Task) -> anyhow::Result<Outcome> + Send>;

pub(crate) enum Screen {
    Start,
    List,
    /// A game that is being played goes on being played, and any other is studied.
    Game(GameRef),
    /// With the game on the board that its cards are from, if they are.
    Quiz(Box<dyn Drill>, Option<GameRef>),
}

/// Something that needs the mode. It is done as soon as the current action has ended.
pub(crate) enum Request {
    Enter(Screen),
    /// With its argument.
    Run(Command, String),
    /// As typed after `:`.
    Line(String),
    Key(KeyEvent),
    Paste(String),
    /// A move, which is played only if the board still has this position.
    Play(Box<Position>, Play),
    /// Shows a move on the board, without adding it to the game.
    Look(Play),
    /// Goes to the position that a row of a document is about.
    Follow(Box<BoardLink>),
}

/// A job that the user waits for. Until it ends nothing else changes, so its result finds everything
/// as it was left.
pub(crate) struct Waiting {
    pub(crate) title: String,
    pub(crate) job: Running<Outcome>,
}

/// A review, which runs beside whatever the user does.
pub(crate) struct Reviewing {
    pub(crate) job: Running<Outcome>,
    pub(crate) began_at: Revision,
    pub(crate) tab: TabId,
}

impl Reviewing {
    /// How far a review of several games has come, and how long is left, in few enough words for a heading.
    pub(crate) fn in_words(&self) -> String {
        let words = self.job.task.progress().map(|progress| progress.words).filter(|words| !words.is_empty());
        words.map_or("Reviewing".into(), |words| words.replace("about ", ""))
    }
}

/// A report or check that can be gone back to.
pub(crate) struct Findings {
    pub(crate) dialog: Box<dyn Dialog>,
    /// The tab whose games its rows lead to. None if they open their own files.
    pub(crate) tab: Option<TabId>,
}

/// How a tab looked when it was left.
pub(crate) struct TabView {
    pub(crate) listing: Listing,
    pub(crate) in_view: Option<GameRef>,
    pub(crate) left_on: LeftOn,
    pub(crate) is_flipped: bool,
    pub(crate) shown: BTreeSet<Command>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Leaving {
    Quit,
    /// As by Ctrl-C, with the journals left in place.
    Interrupted,
}

pub(crate) struct Context {
    pub(crate) settings: Settings,
    pub(crate) keymap: Keymap,
    pub(crate) workspace: Workspace,
    pub(crate) workers: Workers,
    /// The last is on top, and gets the keys.
    pub(crate) dialogs: Vec<Box<dyn Dialog>>,
    /// The report or check that the user last went to games from.
    pub(crate) findings: Option<Findings>,
    pub(crate) tab_views: HashMap<TabId, TabView>,
    pub(crate) waiting: Option<Waiting>,
    pub(crate) review: Option<Reviewing>,
    pub(crate) counting_cards: Option<Running<Outcome>>,
    pub(crate) message: Option<Message>,
    pub(crate) choices: Choices,
    pub(crate) listing: Listing,
    pub(crate) trained: Trained,
    /// The explorer's own file, kept open from step to step.
    pub(crate) reference: Arc<Mutex<Option<Library>>>,
    /// The game on the board, or the chosen one in the list.
    pub(crate) in_view: Option<GameRef>,
    pub(crate) last_on_board: Option<GameRef>,
    pub(crate) left_on: LeftOn,
    pub(crate) chance: fastrand::Rng,
    pub(crate) requests: VecDeque<Request>,
    /// Text for the terminal's clipboard.
    pub(crate) copied: Option<String>,
    pub(crate) leaving: Option<Leaving>,
    /// As by Ctrl-Z.
    pub(crate) is_suspended: bool,
}

impl Context {
    pub(crate) fn new(workspace: Workspace, workers: Workers, settings: Settings, keymap: Keymap) -> Self {
        Self {
            settings,
            keymap,
            workspace,
            workers,
            dialogs: Vec::new(),
            findings: None,
            tab_views: HashMap::new(),
            waiting: None,
            review: None,
            counting_cards: None,
            message: None,
            choices: Choices::default(),
            listing: Listing::default(),
            trained: Trained::default(),
            reference: Arc::default(),
            in_view: None,
            last_on_board: None,
            left_on: LeftOn::Board,
            chance: fastrand::Rng::new(),
            requests: VecDeque::new(),
            copied: None,
            leaving: None,
            is_suspended: false,
        }
    }

    pub(crate) fn style(&self) -> Style {
        self.settings.style
    }

    /// The side at the bottom of the board.
    pub(crate) fn bottom(&self) -> Color {
        Color::from_white(!self.choices.is_flipped)
    }

    /// Whether a command that switches something on and off has it on.
    pub(crate) fn shows(&self, command: Command) -> bool {
        self.choices.shown.contains(&command)
    }

    pub(crate) fn show(&mut self, command: Command, is_shown: bool) {
        if is_shown {
            self.choices.shown.insert(command);
        } else {
            self.choices.shown.remove(&command);
        }
    }

    /// How to run a command, for use in a sentence.
    pub(crate) fn key_for(&self, command: Command) -> String {
        self.keymap.hint(command)
    }

    /// The keys that lead to what was left: a report, or another file.
    pub(crate) fn ways_back(&self) -> impl Iterator<Item = Hint> {
        let findings =
            self.findings.as_ref().map(|_| Hint::command(&self.keymap, Command::Findings, "findings"));
        let other = self
            .workspace
            .other_tabs()
            .next()
            .map(|_| Hint::command(&self.keymap, Command::Switch, "other file"));
        findings.into_iter().chain(other)
    }

    /// The file of the game in view, or else the first one.
    pub(crate) fn file_in_view(&self) -> Result<&OpenFile, String> {
        let own = self.in_view.and_then(|game| self.workspace.file(game.file).ok());
        own.or(self.workspace.files().first()).ok_or_else(|| "Open a game first".into())
    }

    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_error: false });
    }

    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_error: true });
    }

    /// Warns, after whatever has just been said.
    pub(crate) fn warn_too(&mut self, warning: String) {
        match self.message.take() {
            Some(said) => self.warn(format!("{}. {warning}", said.text.trim_end_matches('.'))),
            None => self.warn(warning),
        }
    }

    /// Says something, for a command that ends with it.
    pub(crate) fn said(&mut self, text: impl Into<String>) -> Done {
        self.say(text);
        Ok(())
    }

    pub(crate) fn report(&mut self, done: Done) {
        if let Err(why) = done {
            self.warn(why);
        }
    }

    pub(crate) fn open_dialog(&mut self, dialog: impl Dialog) -> Done {
        self.dialogs.push(Box::new(dialog));
        Ok(())
    }

    pub(crate) fn request(&mut self, request: Request) -> Done {
        self.requests.push_back(request);
        Ok(())
    }

    pub(crate) fn enter(&mut self, screen: Screen) -> Done {
        self.request(Request::Enter(screen))
    }

    /// Runs a command in whatever mode there is once this action has ended.
    pub(crate) fn then_run(&mut self, command: Command) -> Done {
        self.then_run_with(command, "")
    }

    pub(crate) fn then_run_with(&mut self, command: Command, argument: &str) -> Done {
        self.request(Request::Run(command, argument.into()))
    }

    /// Runs `work` on a worker while the user waits, and gives its result to `then`. What went wrong on
    /// the way is said afterwards.
    pub(crate) fn run_job<T: Send + 'static>(
        &mut self,
        title: impl Into<String>,
        work: impl FnOnce(&Task) -> anyhow::Result<T> + Send + 'static,
        then: impl FnOnce(&mut Self, T) -> Done + Send + 'static,
    ) -> Done {
        self.wait_for(
            title.into(),
            Box::new(move |task| {
                let result = work(task)?;
                Ok(Box::new(move |context| then(context, result)))
            }),
        )
    }

    fn wait_for(&mut self, title: String, work: Work) -> Done {
        let job = self.workers.start(AtExit::Wait, |task, send| {
            send(work(task).unwrap_or_else(|error| Box::new(move |_| Err(with_capital(&error.to_string())))));
        });
        self.waiting = Some(Waiting { title, job });
        Ok(())
    }

    /// Puts a game on the board, with its cursor where it was or at a half-move of its main line.
    pub(crate) fn show_game(&mut self, game: GameRef, ply: Option<usize>) -> Done {
        let is_another = self.last_on_board != Some(game);
        let open = self.workspace.open_game(game)?;
        if let Some(id) = ply.and_then(|ply| open.game().main_line().take(ply + 1).last()) {
            open.go_along(id);
        }
        if is_another {
            if let Some(bottom) = open.game().tags.orientation() {
                self.choices.is_flipped = bottom.is_black();
            }
            self.mention_problems(game);
        }
        self.enter(Screen::Game(game))
    }

    pub(crate) fn show_match(&mut self, found: Match) -> Done {
        self.show_game(found.game, found.ply.map(|ply| ply as usize))
    }

    /// Notes where the open files are being left, for the next time.
    /// Puts away what belonged to the tab that the workspace has just left, and drops what belonged to closed ones.
    pub(crate) fn put_away(&mut self, left: TabId) {
        let view = TabView {
            listing: std::mem::take(&mut self.listing),
            in_view: self.in_view.take(),
            left_on: self.left_on,
            is_flipped: std::mem::take(&mut self.choices.is_flipped),
            shown: self.choices.shown.clone(),
        };
        self.tab_views.insert(left, view);
        self.choices.pin = None;
        self.last_on_board = None;
        let workspace = &self.workspace;
        self.tab_views.retain(|&tab, _| workspace.has_tab(tab));
        self.review.take_if(|review| !workspace.has_tab(review.tab));
        self.findings.take_if(|findings| findings.tab.is_some_and(|tab| !workspace.has_tab(tab)));
    }

    pub(crate) fn leave_bookmark(&self) {
        if let Some(game) = self.in_view {
            self.workspace.store_bookmark(game, self.choices.is_flipped, self.left_on);
        }
    }

    pub(crate) fn show_list(&mut self) -> Done {
        self.enter(Screen::List)
    }

    fn mention_problems(&mut self, game: GameRef) {
        let Ok(open) = self.workspace.game(game) else { return };
        let problems = &open.problems;
        let Some(first) = problems.iter().find(|problem| problem.is_error()).or(problems.first()) else {
            return;
        };
        let mut text = format!("Line {}, column {}: {}", first.line, first.column, first.message);
        if problems.len() > 1 {
            text += &format!(" (:problems shows all {})", problems.len());
        }
        self.message = Some(Message { text, is_error: first.is_error() });
    }
}

/// An error's message with a capital, unless it starts with the name of a file.
fn with_capital(message: &str) -> String {
    let first_word = message.split(' ').next().unwrap_or_default();
    if first_word.chars().all(char::is_alphabetic) { capitalised(message) } else { message.into() }
}
