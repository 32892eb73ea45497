//! The viewer's state and what changes it. No I/O and no clock: both are asked for as effects.
//!
//! A change only sets state. [`App::update`] then works out what that state needs (a journal
//! record, a search, an engine's opinion), so no command has to remember to ask.

mod analysis;
mod annotate;
mod command_line;
mod commands;
mod dialog;
mod document;
mod effect;
mod explorer;
mod files;
mod input;
mod keymap;
mod list;
mod menu;
mod moves;
mod navigate;
mod new_game;
mod options;
mod play;
mod prompt;
mod resume;
mod reviewing;
mod scene;
mod setup;
mod share;
mod start;
mod study;
mod training;
mod travel;

pub(crate) use commands::key_reference;
pub(crate) use dialog::{Dialog, Sheet};
pub(crate) use document::OpenedFile;
pub(crate) use effect::{
    Arrival, Effect, Exploring, ReviewJob, SaveFailure, SaveRequest, Searching, Thought,
};
pub(crate) use input::{Click, Panel, Target};
pub(crate) use menu::Menu;
pub(crate) use moves::Pick;
pub(crate) use new_game::NewGame;
pub(crate) use prompt::{Prompt, PromptKind};
pub(crate) use setup::Setup;
pub(crate) use start::StartItem;
pub(crate) use study::Study;
pub(crate) use travel::Pin;

use self::{
    analysis::Analyst, document::Document, explorer::Explorer, keymap::Keymap, list::GameList, moves::Entry,
    navigate::Autoplay, reviewing::Reviewing, start::Start, training::Training, travel::Travel,
};
use crate::{rules::Style, store::Settings};

/// A command's failure is a sentence for the user.
pub(crate) type Outcome = Result<(), String>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Screen {
    #[default]
    Start,
    List,
    Board,
}

/// The status line. It lasts until the next key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Message {
    pub(crate) text: String,
    pub(crate) is_error: bool,
}

#[derive(Default)]
pub(crate) struct App {
    pub(crate) settings: Settings,
    pub(crate) keymap: Keymap,
    pub(crate) screen: Screen,
    /// Esc pops the last.
    pub(crate) dialogs: Vec<Dialog>,
    pub(crate) message: Option<Message>,
    pub(crate) start: Start,
    pub(crate) document: Document,
    /// The game on the board; a blank one until something is opened.
    pub(crate) study: Study,
    pub(crate) list: GameList,
    pub(crate) flipped: bool,
    pub(crate) entry: Entry,
    pub(crate) autoplay: Autoplay,
    pub(crate) travel: Travel,
    pub(crate) analyst: Analyst,
    pub(crate) explorer: Explorer,
    pub(crate) reviewing: Reviewing,
    pub(crate) training: Option<Training>,
    /// The panel that has the arrow keys, and its chosen row.
    pub(crate) focus: Option<(Panel, usize)>,
    /// As a `Date` tag writes it; the runtime keeps it current.
    pub(crate) today: String,
    chance: fastrand::Rng,
    /// What a save under way was asked for: quitting, or opening something else.
    after_saving: Option<dialog::Action>,
    effects: Vec<Effect>,
}

impl App {
    pub(crate) fn new(
        settings: Settings,
        mut mistakes: Vec<String>,
        recent: Vec<std::path::PathBuf>,
    ) -> Self {
        let keymap = Keymap::new(&settings.keys, &mut mistakes);
        let mut app = Self { settings, keymap, start: Start::new(recent), ..Self::default() };
        if !mistakes.is_empty() {
            app.show_text(
                "A mistake in the settings",
                mistakes.join("\n\n") + "\n\nThe other settings are in use.",
            );
        }
        app
    }

    /// Makes a change, and returns what the world must now do.
    pub(crate) fn update<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> (T, Vec<Effect>) {
        let result = change(self);
        // The old document's journal must go before the new one's begins. What was asked for comes
        // last, since it may change the viewer again.
        let (ends, asked): (Vec<_>, Vec<_>) =
            std::mem::take(&mut self.effects).into_iter().partition(Effect::ends_something);
        self.effects = ends;
        self.keep_journal();
        self.keep_thinking();
        self.keep_exploring();
        self.keep_listing();
        self.effects.extend(asked);
        (result, std::mem::take(&mut self.effects))
    }

    pub(crate) fn style(&self) -> Style {
        self.settings.style
    }

    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_error: false });
    }

    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_error: true });
    }

    /// Says something, for a command that ends with it.
    fn said(&mut self, text: impl Into<String>) -> Outcome {
        self.say(text);
        Ok(())
    }

    fn ask_for(&mut self, effect: Effect) -> Outcome {
        self.effects.push(effect);
        Ok(())
    }

    pub(crate) fn attempt(&mut self, action: impl FnOnce(&mut Self) -> Outcome) {
        if let Err(why) = action(self) {
            self.warn(why);
        }
    }
}

/// Errors and names are in lower case until they start a message.
fn capitalised(words: impl ToString) -> String {
    let words = words.to_string();
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
