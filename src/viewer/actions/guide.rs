//! The menu that leads a newcomer to each job.

use super::{files, finding, games};
use crate::viewer::{
    command::Command,
    context::{Context, Done},
    dialogs::{Menu, Prompt, PromptKind},
};

#[derive(Clone, Copy)]
enum Needs {
    Nothing,
    /// The job asks for a file in these words, if none is open.
    Games(&'static str),
}

struct Offer {
    label: &'static str,
    command: Command,
    needs: Needs,
}

const YOUR_GAMES: Needs = Needs::Games("The file with your games");

const OFFERS: [Offer; 11] = [
    Offer { label: "Get my games from lichess or chess.com", command: Command::Fetch, needs: Needs::Nothing },
    Offer { label: "Understand a loss: review the game", command: Command::Review, needs: YOUR_GAMES },
    Offer { label: "See what to work on: a player's report", command: Command::Report, needs: YOUR_GAMES },
    Offer { label: "Make puzzles from my mistakes", command: Command::Puzzles, needs: YOUR_GAMES },
    Offer { label: "Drill a repertoire, or solve exercises", command: Command::Train, needs: Needs::Nothing },
    Offer { label: "Check my games against my repertoire", command: Command::Repertoire, needs: YOUR_GAMES },
    Offer {
        label: "Prepare for an opponent",
        command: Command::Prepare,
        needs: Needs::Games("A file with their games"),
    },
    Offer {
        label: "Find games on a theme",
        command: Command::Find,
        needs: Needs::Games("The file to search"),
    },
    Offer {
        label: "Teach: a worksheet, a quiz or a book",
        command: Command::Handout,
        needs: Needs::Games("The games or exercises"),
    },
    Offer {
        label: "Merge an edited copy",
        command: Command::Compare,
        needs: Needs::Games("Your own version"),
    },
    Offer {
        label: "Remove copies of games",
        command: Command::Copies,
        needs: Needs::Games("The file to clean"),
    },
];

/// Asks for a file, opens it, and runs a command on it.
pub(super) fn open_then(context: &mut Context, title: &str, command: Command) -> Done {
    let prompt = Prompt::new(title, "A file, a folder or a sample. Tab completes.", move |context, name| {
        if name.is_empty() {
            return Err("Type the name of a file".into());
        }
        let sources = context.workspace.sources_named(name)?;
        files::unless_unsaved(context, "load", move |context| {
            files::open(context, sources.clone())?;
            files::show_beginning(context)?;
            context.then_run(command)
        })
    });
    prompt.of_kind(PromptKind::Path).open(context)
}

pub(crate) fn menu(context: &mut Context) -> Done {
    let mut menu = Menu::new("What would you like to do?");
    for Offer { label, command, needs } in OFFERS {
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

pub(crate) fn prepare(context: &mut Context, name: &str) -> Done {
    with_player(context, name, "Prepare for whom?", |context, name| {
        let filter = finding::for_player(context, name);
        games::explore(context, &filter)?;
        context.said(format!(
            "Their games with the colour at the bottom; {} turns the board, {} lists the games",
            context.key_for(Command::Flip),
            context.key_for(Command::GamesHere)
        ))
    })
}
