//! Making puzzles from a player's errors.

use std::path::PathBuf;

use super::{
    collecting, files, reviewing, training,
    whom::{self, Whom},
};
use crate::{
    jobs::puzzles,
    library::{Filter, Library, Selection},
    pgn::Source,
    pgn::to_pgn,
    store::{Person, answers::Subject},
    task::Task,
    training::schedule::Choice,
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::Menu,
    },
};

/// With the word `handout` last, only the errors that have one clear answer count.
pub(crate) fn command(context: &mut Context, text: &str) -> Done {
    let name = text.strip_suffix("handout").filter(|name| name.is_empty() || name.ends_with(' '));
    let is_for_handout = name.is_some();
    whom::with_player(
        context,
        name.unwrap_or(text).trim(),
        "Puzzles from whose mistakes?",
        move |context, whom| {
            collecting::with_file(context, "", "puzzles.pgn", move |context, path| {
                make(context, &whom, path, is_for_handout)
            })
        },
    )
}

/// Goes through the marked games, or else all of the player's, from the last to the first.
fn make(context: &mut Context, whom: &Whom, path: PathBuf, is_for_handout: bool) -> Done {
    let marked = context.listing.marked_games(&context.workspace);
    let selection =
        Selection { chosen: (!marked.is_empty()).then_some(marked), ..Filter::of_player(&whom.name).into() };
    let (library, review) = (context.workspace.library(), reviewing::usual(context));
    let made_before = Some(path.clone());
    let make = move |task: &Task| {
        let options = puzzles::Options {
            selection,
            review: review(task),
            made_before,
            is_last_first: true,
            takes_every_mistake: !is_for_handout,
        };
        let mut found = Vec::new();
        puzzles::run(&library, &options, task, &mut |exercises| {
            found.extend(exercises.iter().map(to_pgn));
            Ok(())
        })?;
        Ok(found)
    };
    let learner = whom.person.clone().unwrap_or_else(Person::nameless_user);
    collecting::add(context, path.clone(), "puzzle", make, move |context, added| {
        match (added, is_for_handout) {
            (0, true) => Err("No new puzzle was found: a handout needs errors with one clear answer".into()),
            (0, false) => {
                Err("No new puzzle was found: one needs a mistake in a game that was not decided".into())
            }
            (_, true) => files::load_and_run(context, vec![Source::File(path)], Command::Handout, ""),
            (_, false) => offer_to_solve(context, path, learner),
        }
    })
}

fn offer_to_solve(context: &mut Context, path: PathBuf, learner: Person) -> Done {
    let library = match context.workspace.file_at(&path).map(|file| file.id()) {
        Some(open) => context.workspace.library_of(open)?,
        None => {
            Library::of_sources(vec![Source::File(path)], &context.workspace.opener().guessing_encodings())
        }
    };
    let choice = Choice { subject: Some(Subject::Exercises), ..Choice::default() };
    let later = (learner.clone(), library.clone(), choice.clone());
    let whose = learner.pupils_name().map_or("my".into(), |name| format!("{name}'s"));
    let menu = Menu::new("The puzzles")
        .text(context.message.as_ref().map_or("", |message| &message.text))
        .item("Solve them now", move |context| {
            training::solve(context, learner.clone(), library.clone(), choice.clone())
        })
        .item(format!("Later: put them on {whose} schedule"), move |context| {
            let (learner, library, choice) = later.clone();
            training::schedule(context, learner, library, choice)
        });
    context.open_dialog(menu)
}
