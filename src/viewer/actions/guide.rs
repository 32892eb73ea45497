//! The menu that leads a newcomer to each job.

use super::files;
use crate::{
    pgn::Source,
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::{Menu, Prompt},
    },
};

/// Its one name, wherever it is offered.
pub(crate) const TITLE: &str = "Jobs: report, prepare, teach…";
const YOUR_GAMES: Option<&str> = Some("The file with your games");

/// Each job's label and command. One that needs games also has the words that ask for a file.
const JOBS: [(&str, Command, Option<&str>); 14] = [
    ("Catch up: from my new games to cards", Command::CatchUp, None),
    ("You and your pupils", Command::People, None),
    ("Get games from lichess or chess.com", Command::Fetch, None),
    ("Understand a loss: review the game", Command::Review, YOUR_GAMES),
    ("See what to work on: a player's report", Command::Report, YOUR_GAMES),
    ("Make puzzles from my mistakes", Command::Puzzles, YOUR_GAMES),
    ("Drill a repertoire, or solve puzzles", Command::Train, None),
    ("Check my games against my repertoire", Command::Repertoire, YOUR_GAMES),
    ("Prepare for an opponent, and spar", Command::Prepare, Some("A file with their games")),
    ("See an event's standings", Command::Table, Some("The event's games")),
    ("Find games on a theme", Command::Find, Some("The file to search")),
    ("Teach: a worksheet, a quiz or a book", Command::Handout, Some("The games or puzzles")),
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
    let mut menu = Menu::new("Jobs");
    for (label, command, file_title) in JOBS {
        menu = menu.item(label, move |context| match file_title {
            _ if command == Command::Prepare && context.settings.reference.is_some() => {
                context.then_run(command)
            }
            Some(title) if context.workspace.files().is_empty() => {
                let users = context.workspace.user()?.filter(|_| file_title == YOUR_GAMES);
                match users.and_then(|user| user.games).filter(|_| command != Command::Review) {
                    Some(path) => files::load_and_run(context, vec![Source::File(path)], command, ""),
                    None => open_then(context, title, command),
                }
            }
            _ => context.then_run(command),
        });
        menu = menu.detail(context.key_for(command));
    }
    context.open_dialog(menu)
}
