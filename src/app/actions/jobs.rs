//! The menu that leads a newcomer to each job.

use super::{files, finding, games};
use crate::app::{Context, Done, Menu, Prompt, PromptKind};

#[derive(Clone, Copy)]
enum Needs {
    Nothing,
    /// The job asks for a file in these words, if none is open.
    Games(&'static str),
}

struct Job {
    label: &'static str,
    command: &'static str,
    needs: Needs,
}

const YOUR_GAMES: Needs = Needs::Games("The file with your games");

const JOBS: [Job; 11] = [
    Job { label: "Get my games from lichess or chess.com", command: "fetch", needs: Needs::Nothing },
    Job { label: "Understand a loss: review the game", command: "review", needs: YOUR_GAMES },
    Job { label: "See what to work on: a player's report", command: "report", needs: YOUR_GAMES },
    Job { label: "Make puzzles from my mistakes", command: "puzzles", needs: YOUR_GAMES },
    Job { label: "Drill a repertoire, or solve exercises", command: "train", needs: Needs::Nothing },
    Job { label: "Check my games against my repertoire", command: "repertoire", needs: YOUR_GAMES },
    Job {
        label: "Prepare for an opponent",
        command: "prepare",
        needs: Needs::Games("A file with their games"),
    },
    Job { label: "Find games on a theme", command: "find", needs: Needs::Games("The file to search") },
    Job {
        label: "Teach: a worksheet, a quiz or a book",
        command: "handout",
        needs: Needs::Games("The games or exercises"),
    },
    Job { label: "Merge an edited copy", command: "compare", needs: Needs::Games("Your own version") },
    Job { label: "Remove copies of games", command: "copies", needs: Needs::Games("The file to clean") },
];

/// Asks for a file, opens it, and runs a command on it.
pub(super) fn open_then(context: &mut Context, title: &str, command: &'static str) -> Done {
    let prompt = Prompt::new(title, "A file, a folder or a sample. Tab completes.", move |context, name| {
        if name.is_empty() {
            return Err("Type the name of a file".into());
        }
        let sources = files::sources_named(name)?;
        files::unless_unsaved(context, "load", move |context| {
            files::open(context, sources.clone())?;
            files::show_beginning(context)?;
            context.then_run(command)
        })
    });
    prompt.of_kind(PromptKind::Path).reopen(context)
}

pub(in crate::app) fn menu(context: &mut Context) -> Done {
    let mut menu = Menu::new("What would you like to do?");
    for Job { label, command, needs } in JOBS {
        menu = menu.item(label, move |context| match needs {
            Needs::Games(title) if context.workspace.files().is_empty() => open_then(context, title, command),
            _ => context.then_run(command),
        });
        menu = menu.detail(context.key_for(command));
    }
    context.open_dialog(menu)
}

/// Runs `then` with the name, which is asked for unless it is given.
pub(super) fn with_player(
    context: &mut Context,
    name: &str,
    title: &str,
    then: impl Fn(&mut Context, &str) -> Done + 'static,
) -> Done {
    if !name.is_empty() {
        return then(context, name);
    }
    let usual = context.workspace.commonest_player().unwrap_or_default();
    let hint =
        if usual.is_empty() { "A name".into() } else { format!("Type a name, or just Enter for {usual}") };
    context.open_dialog(Prompt::new(title, hint, move |context, name| {
        match if name.is_empty() { &usual } else { name } {
            "" => Err("Type a name".into()),
            name => then(context, name),
        }
    }))
}

pub(in crate::app) fn prepare(context: &mut Context, name: &str) -> Done {
    with_player(context, name, "Prepare for whom?", |context, name| {
        let filter = finding::for_player(context, name);
        games::explore(context, &filter)?;
        context.said(format!(
            "Their games with the colour at the bottom; {} turns the board, {} lists the games",
            context.key_for("flip"),
            context.key_for("games-here")
        ))
    })
}
