//! Commands: the one table behind the keys, the `:` line, the menus, the help and the key reference.

mod keymap;
mod reference;
mod search;
mod table;

use shakmaty::Color;

use self::table::GROUPS;
pub(crate) use self::{keymap::Keymap, reference::key_reference};
pub(super) use self::{
    keymap::starts_entry,
    reference::show_help,
    search::{command_menu, matching_commands, open_command_line},
};
use super::{
    Context, Done,
    board::Board,
    modes::{List, Match, Quiz, Study},
};

type Handler<State> = fn(&mut State, &mut Context, &str) -> Done;
type ModelessHandler = fn(&mut Context, &str) -> Done;

/// A command works in the modes that it has a handler for, and a handler gets only that mode's state.
#[derive(Clone, Copy)]
pub(crate) struct Command {
    pub(crate) name: &'static str,
    /// What may follow the name; in brackets if it can be left out.
    pub(crate) argument: &'static str,
    keys: &'static str,
    help: &'static str,
    pub(super) anywhere: Option<ModelessHandler>,
    /// In every mode but the start screen.
    pub(super) with_games: Option<ModelessHandler>,
    pub(super) list: Option<Handler<List>>,
    /// Both when studying and when playing.
    pub(super) board: Option<Handler<Board>>,
    pub(super) study: Option<Handler<Study>>,
    pub(super) play: Option<Handler<Match>>,
    pub(super) quiz: Option<Handler<Quiz>>,
}

const fn command(name: &'static str, keys: &'static str, help: &'static str) -> Command {
    Command {
        name,
        argument: "",
        keys,
        help,
        anywhere: None,
        with_games: None,
        list: None,
        board: None,
        study: None,
        play: None,
        quiz: None,
    }
}

impl Command {
    const fn taking(self, argument: &'static str) -> Self {
        Self { argument, ..self }
    }

    const fn anywhere(self, handler: ModelessHandler) -> Self {
        Self { anywhere: Some(handler), ..self }
    }

    const fn with_games(self, handler: ModelessHandler) -> Self {
        Self { with_games: Some(handler), ..self }
    }

    const fn list(self, handler: Handler<List>) -> Self {
        Self { list: Some(handler), ..self }
    }

    const fn board(self, handler: Handler<Board>) -> Self {
        Self { board: Some(handler), ..self }
    }

    const fn study(self, handler: Handler<Study>) -> Self {
        Self { study: Some(handler), ..self }
    }

    const fn play(self, handler: Handler<Match>) -> Self {
        Self { play: Some(handler), ..self }
    }

    const fn quiz(self, handler: Handler<Quiz>) -> Self {
        Self { quiz: Some(handler), ..self }
    }

    /// Whether it does anything while no game is on the board.
    fn works_without_board(&self) -> bool {
        self.anywhere.is_some() || self.with_games.is_some() || self.list.is_some()
    }
}

/// A way of working that is not a command.
struct Gesture {
    keys: &'static str,
    help: &'static str,
}

const fn gesture(keys: &'static str, help: &'static str) -> Gesture {
    Gesture { keys, help }
}

struct Group {
    title: &'static str,
    gestures: &'static [Gesture],
    commands: &'static [Command],
}

/// Other names, each with the command that it stands for.
const ALIASES: [(&str, &str); 8] = [
    ("write", "w"),
    ("save", "w"),
    ("quit", "q"),
    ("quit!", "q!"),
    ("open", "load"),
    ("e", "load"),
    ("x", "wq"),
    ("tags", "tag"),
];

pub(crate) fn all() -> impl Iterator<Item = &'static Command> {
    GROUPS.iter().flat_map(|group| group.commands)
}

pub(super) fn find(name: &str) -> Option<&'static Command> {
    let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name, |(_, own)| own);
    all().find(|command| command.name == name)
}

/// Reads a command's `white` or `black`.
pub(super) fn side(text: &str) -> Result<Option<Color>, String> {
    if text.is_empty() {
        return Ok(None);
    }
    text.to_lowercase().parse().map(Some).map_err(|_| format!("'{text}' is neither white nor black"))
}
