//! Making exercises from a player's errors.

use std::path::PathBuf;

use super::{collecting, files, players, reviewing};
use crate::{
    jobs::puzzles,
    library::{Filter, Selection},
    pgn::Source,
    task::Task,
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::Menu,
    },
};

pub(crate) fn command(context: &mut Context, name: &str) -> Done {
    players::with_player(context, name, "Puzzles from whose mistakes?", |context, name| {
        let name = name.to_owned();
        collecting::with_file(context, "", "puzzles.pgn", move |context, path| make(context, &name, path))
    })
}

/// Goes through the marked games, or else all of the player's, from the last to the first.
fn make(context: &mut Context, name: &str, path: PathBuf) -> Done {
    let marked = context.listing.marked_games(&context.workspace);
    let filter = Filter::of_player(name);
    let selection = Selection { chosen: (!marked.is_empty()).then_some(marked), ..filter.into() };
    let (library, review) = (context.workspace.library(), reviewing::usual(context));
    let made_before = Some(path.clone());
    let make = move |task: &Task| {
        let options = puzzles::Options { selection, review: review(task), made_before, is_last_first: true };
        let mut found = Vec::new();
        puzzles::run(&library, &options, task, &mut |exercises| {
            found.extend(exercises);
            Ok(())
        })?;
        Ok(found)
    };
    collecting::add(context, path.clone(), "puzzle", make, move |context, added| match added {
        0 => Err("No new puzzle was found: one needs an error with one clear answer".into()),
        _ => offer_to_solve(context, path),
    })
}

fn offer_to_solve(context: &mut Context, path: PathBuf) -> Done {
    let menu = Menu::new("Your puzzles")
        .text(context.message.as_ref().map_or("", |message| &message.text))
        .item("Solve them now", move |context| {
            files::load_and_run(context, vec![Source::File(path.clone())], Command::Train, "exercises")
        })
        .item("Later", |_| Ok(()));
    context.open_dialog(menu)
}
