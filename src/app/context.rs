//! What outlasts a mode, and is all that a mode or a dialog may touch besides itself.

use std::collections::VecDeque;

use crossterm::event::KeyEvent;
use shakmaty::Color;

use super::{
    Dialog, Effect, Keymap, Outline, Reviewing, Sheet, Studies, Waiting,
    desk::Desk,
    listing::Listing,
    modes::{List, Mode},
};
use crate::{
    rules::{Play, Position, Style},
    store::{LeftOn, Settings, answers::Moment},
    workspace::{GameRef, OpenFile, Workspace},
};

/// A command's failure is a sentence for the user.
pub(crate) type Done = Result<(), String>;

/// Gives today's date.
pub(crate) type Calendar = fn() -> jiff::civil::Date;

/// The status line. It lasts until the next key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Message {
    pub(crate) text: String,
    pub(crate) is_error: bool,
}

/// Something that needs the mode. It is done as soon as the current action has ended.
pub(super) enum Request {
    Enter(Box<Mode>),
    /// A line as typed after `:`.
    Command(String),
    Key(KeyEvent),
    /// A move, which is played only if the board still has this position.
    Play(Box<Position>, Play),
}

pub(crate) struct Context {
    pub(super) settings: Settings,
    pub(super) keymap: Keymap,
    pub(super) workspace: Workspace,
    /// The last is on top, and gets the keys.
    pub(super) dialogs: Vec<Dialog>,
    /// The report or check that the user last went to games from.
    pub(super) last_outline: Option<Outline>,
    pub(super) waiting: Option<Waiting>,
    pub(super) message: Option<Message>,
    pub(super) desk: Desk,
    pub(super) listing: Listing,
    pub(super) studies: Studies,
    pub(super) review: Option<Reviewing>,
    /// The game on the board, or the chosen one in the list.
    pub(super) in_view: Option<GameRef>,
    pub(super) last_on_board: Option<GameRef>,
    pub(super) left_on: LeftOn,
    pub(super) calendar: Calendar,
    pub(super) clock: fn() -> Moment,
    pub(super) chance: fastrand::Rng,
    pub(super) effects: Vec<Effect>,
    pub(super) requests: VecDeque<Request>,
    last_generation: u64,
}

impl Context {
    /// `mistakes` are those that reading the settings has found.
    pub(crate) fn new(
        workspace: Workspace,
        settings: Settings,
        mut mistakes: Vec<String>,
        calendar: Calendar,
        clock: fn() -> Moment,
    ) -> Self {
        let mut context = Self {
            keymap: Keymap::new(&settings.keys, &mut mistakes),
            settings,
            workspace,
            dialogs: Vec::new(),
            last_outline: None,
            waiting: None,
            message: None,
            desk: Desk::default(),
            listing: Listing::default(),
            studies: Studies::default(),
            review: None,
            in_view: None,
            last_on_board: None,
            left_on: LeftOn::Board,
            calendar,
            clock,
            chance: fastrand::Rng::new(),
            effects: Vec::new(),
            requests: VecDeque::new(),
            last_generation: 0,
        };
        if !mistakes.is_empty() {
            let text = mistakes.join("\n\n") + "\n\nThe other settings are in use.";
            context.show_text("A mistake in the settings", text);
        }
        context
    }

    pub(crate) fn workspace_mut(&mut self) -> &mut Workspace {
        &mut self.workspace
    }

    /// Names commands by their words and not their keys, for a viewer that works line by line.
    pub(crate) fn speak_commands(&mut self) {
        self.keymap.is_spoken = true;
    }

    pub(super) fn style(&self) -> Style {
        self.settings.style
    }

    /// The side at the bottom of the board.
    pub(super) fn bottom(&self) -> Color {
        Color::from_white(!self.desk.is_flipped)
    }

    /// How to run a command, for use in a sentence.
    pub(super) fn key_for(&self, command: &str) -> String {
        self.keymap.hint(command)
    }

    /// A number that tells a worker's job from all earlier ones.
    pub(super) fn next_generation(&mut self) -> u64 {
        self.last_generation += 1;
        self.last_generation
    }

    /// The file of the game in view, or else the first one.
    pub(super) fn file_in_view(&self) -> Result<&OpenFile, String> {
        let own = self.in_view.and_then(|game| self.workspace.file(game.file).ok());
        own.or(self.workspace.files().first()).ok_or_else(|| "Open a game first".into())
    }

    pub(crate) fn say(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_error: false });
    }

    pub(crate) fn warn(&mut self, text: impl Into<String>) {
        self.message = Some(Message { text: text.into(), is_error: true });
    }

    /// Says something, for a command that ends with it.
    pub(super) fn said(&mut self, text: impl Into<String>) -> Done {
        self.say(text);
        Ok(())
    }

    pub(super) fn report(&mut self, done: Done) {
        if let Err(why) = done {
            self.warn(why);
        }
    }

    pub(super) fn ask_for(&mut self, effect: Effect) -> Done {
        self.effects.push(effect);
        Ok(())
    }

    pub(super) fn open_dialog(&mut self, dialog: impl Into<Dialog>) -> Done {
        self.dialogs.push(dialog.into());
        Ok(())
    }

    pub(super) fn show_text(&mut self, title: &str, text: String) {
        self.dialogs.push(Sheet::new(title, text).into());
    }

    pub(super) fn enter(&mut self, mode: Mode) -> Done {
        self.requests.push_back(Request::Enter(mode.into()));
        Ok(())
    }

    /// Runs a command line in whatever mode there is once this action has ended.
    pub(super) fn then_run(&mut self, line: impl Into<String>) -> Done {
        self.requests.push_back(Request::Command(line.into()));
        Ok(())
    }

    /// Puts a game on the board, with its cursor where it was or at a half-move of its main line.
    pub(super) fn show_game(&mut self, game: GameRef, ply: Option<usize>) -> Done {
        let is_another = self.last_on_board != Some(game);
        let open = self.workspace.open_game(game)?;
        if let Some(id) = ply.and_then(|ply| open.game().main_line().nth(ply)) {
            open.go_along(id);
        }
        if is_another && let Some(bottom) = open.game().tags.orientation() {
            self.desk.is_flipped = bottom.is_black();
        }
        let mode = Mode::on_game(self, game);
        self.enter(mode)?;
        if is_another {
            self.mention_problems(game);
        }
        Ok(())
    }

    pub(super) fn show_list(&mut self) -> Done {
        self.enter(Mode::List(List::default()))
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

pub(super) use crate::text::capitalised;
