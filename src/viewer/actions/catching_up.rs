//! Catching up with the user or a pupil, and showing what that found.

use std::sync::Arc;

use super::{people, reviewing, tabs, training, whose_games};
use crate::{
    jobs::catch_up::{self, CaughtUp, Options},
    store::Person,
    task::Task,
    text::counted,
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::Outline,
        listing::Picked,
    },
};

/// How many older games are reviewed at a time.
const OLDER_AT_ONCE: usize = 20;

pub(super) fn command(context: &mut Context, name: &str) -> Done {
    let is_meant = |person: &Person| {
        if name.is_empty() { person.is_user } else { person.name.to_lowercase() == name.to_lowercase() }
    };
    match context.workspace.people()?.into_iter().find(is_meant) {
        Some(person) => start(context, person, None),
        None if name.is_empty() => ask_for_games(context, None),
        None => Err(format!("Nobody is called '{name}'; :people lists them")),
    }
}

fn ask_for_games(context: &mut Context, name: Option<String>) -> Done {
    let then: whose_games::WithPerson = Arc::new(|context, person| start(context, person, None));
    context.open_dialog(whose_games::games_menu(context, name, &then))
}

pub(super) fn start(context: &mut Context, person: Person, latest: Option<usize>) -> Done {
    if person.games.is_none() {
        return ask_for_games(context, Some(person.name));
    }
    let workspace = &context.workspace;
    let (folders, opener, now) =
        (workspace.folders().clone(), workspace.opener().guessing_encodings(), workspace.now());
    let (review, style, own) = (reviewing::usual(context), context.style(), person.clone());
    let work = move |task: &Task| {
        Ok(catch_up::run(
            &Options { person, folders, opener, review: review(task), latest, style, now },
            task,
        )?)
    };
    context
        .run_job(format!("Catching up: {}", own.name), work, move |context, found| show(context, own, found))
}

fn show(
    context: &mut Context,
    person: Person,
    CaughtUp { document, due, older, has_repertoire }: CaughtUp,
) -> Done {
    training::count_cards(context);
    let mut outline = Outline::new(format!("Catch-up: {}", person.name));
    outline.stands_alone = true;
    document.notes.iter().for_each(|note| outline.fact(note, ""));
    let [for_cards, for_older, for_details] = [(); 3].map(|()| person.clone());
    if due > 0 {
        outline.link(format!("Train today's {}", counted(due, "card")), "", move |context| {
            training::start_what_is_due(context, for_cards.clone())
        });
    }
    for section in &document.sections {
        let library = document.library.clone();
        outline.section(section, move |context, picked: &Picked| {
            tabs::show_elsewhere(context, &library, picked)?;
            // The review is in the cache, and so is there at once.
            if picked.games.len() == 1 && context.review.is_none() {
                context.then_run(Command::Review)
            } else {
                Ok(())
            }
        });
    }
    if older > 0 || !has_repertoire {
        outline.heading("More", "");
    }
    if older > 0 {
        let label = format!("Review {} of the {}", older.min(OLDER_AT_ONCE), counted(older, "older game"));
        outline.link(label, "", move |context| start(context, for_older.clone(), Some(OLDER_AT_ONCE)));
    }
    if !has_repertoire {
        outline.link("Name a repertoire, to see where the games leave it…", "", move |context| {
            people::details(context, for_details.clone(), 0)
        });
    }
    context.open_dialog(outline)
}
