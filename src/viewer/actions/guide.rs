//! The menu that leads a newcomer to each job.

use super::files;
use crate::viewer::{
    command::Command,
    context::{Context, Done},
    dialogs::{Menu, Prompt},
};

const YOUR_GAMES: Option<&str> = Some("The file with your games");

/// Each job's label and command. One that needs games also has the words that ask for a file.
const JOBS: [(&str, Command, Option<&str>); 11] = [
    ("Get my games from lichess or chess.com", Command::Fetch, None),
    ("Understand a loss: review the game", Command::Review, YOUR_GAMES),
    ("See what to work on: a player's report", Command::Report, YOUR_GAMES),
    ("Make puzzles from my mistakes", Command::Puzzles, YOUR_GAMES),
    ("Drill a repertoire, or solve exercises", Command::Train, None),
    ("Check my games against my repertoire", Command::Repertoire, YOUR_GAMES),
    ("Prepare for an opponent", Command::Prepare, Some("A file with their games")),
    ("Find games on a theme", Command::Find, Some("The file to search")),
    ("Teach: a worksheet, a quiz or a book", Command::Handout, Some("The games or exercises")),
    ("Merge an edited copy", Command::Compare, Some("Your own version")),
    ("Remove copies of games", Command::Copies, Some("The file to clean")),
];

/// Asks for a file, opens it, and runs a command on it.
pub(super) fn open_then(context: &mut Context, title: &str, command: Command) -> Done {
    let prompt = Prompt::for_name(title, "", move |context, name| {
        files::load_and_run(context, context.workspace.sources_named(name)?, command, "")
    });
    prompt.with_hint("A file, a folder or a sample. Tab completes.").open_for_file(context)
}

pub(crate) fn menu(context: &mut Context) -> Done {
    let mut menu = Menu::new("What would you like to do?");
    for (label, command, file_title) in JOBS {
        menu = menu.item(label, move |context| match file_title {
            Some(title) if context.workspace.files().is_empty() => open_then(context, title, command),
            _ => context.then_run(command),
        });
        menu = menu.detail(context.key_for(command));
    }
    context.open_dialog(menu)
}
