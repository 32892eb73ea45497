//! Finding out whom a job on the open files is about, without asking twice.

use std::{path::PathBuf, sync::Arc};

use super::{
    players::{WithName, ask_for_name, choose},
    whose_games,
};
use crate::{
    jobs::people::{Changes, name_in},
    store::Person,
    task::Task,
    text::folded,
    viewer::{
        context::{Context, Done},
        dialogs::Menu,
    },
};

/// A player of the open files, and the person that plyback knows them as.
#[derive(Clone)]
pub(super) struct Whom {
    pub(super) name: String,
    pub(super) person: Option<Person>,
}

type WithWhom = Arc<dyn Fn(&mut Context, Whom) -> Done + Send + Sync>;

/// The people whom a job without a name is about: those whose file is open, and then the user.
fn likely_people(context: &Context) -> Result<Vec<Person>, String> {
    let owns_file = |person: &Person| {
        context
            .workspace
            .files()
            .iter()
            .any(|file| file.path().is_some() && file.path() == person.games.as_deref())
    };
    let (owners, mut others): (Vec<_>, Vec<_>) = context.workspace.people()?.into_iter().partition(owns_file);
    others.retain(|person| person.is_user);
    Ok([owners, others].concat())
}

/// A name that was typed before plyback knew the user may be the user's own.
fn offer_to_remember(context: &mut Context, name: &str, then: WithWhom) -> Done {
    let stranger = Whom { name: name.into(), person: None };
    let games = context.file_in_view()?.path().map(PathBuf::from);
    if games.is_none() || !context.workspace.people()?.is_empty() {
        return then(context, stranger);
    }
    let (name, go_on) = (name.to_owned(), Arc::clone(&then));
    let menu = Menu::new(format!("Are you {name}?")).keyed(
        'y',
        "Yes: do not ask for my name again",
        move |context| {
            let then = Arc::clone(&then);
            let known = move |context: &mut Context, person: Person| {
                then(context, Whom { name: person.name.clone(), person: Some(person) })
            };
            whose_games::change(
                context,
                &name,
                Changes { games: games.clone(), ..Changes::default() },
                Arc::new(known),
            )
        },
    );
    context.open_dialog(menu.keyed('n', "No, someone else", move |context| go_on(context, stranger.clone())))
}

/// Finds out which player a typed name means. `then` gets one that no person has.
fn with_typed(context: &mut Context, typed: &str, then: WithName) -> Done {
    let (library, typed) = (context.workspace.library(), typed.to_owned());
    let work = move |task: &Task| Ok((library.players_named(&typed, &task.without_notices())?, typed));
    context.run_job("Looking for the player", work, |context, (players, typed)| {
        choose(context, &typed, &players, then)
    })
}

pub(super) fn ask_for_player(
    context: &mut Context,
    title: &str,
    then: impl Fn(&mut Context, &str) -> Done + Send + 'static,
) -> Done {
    let library = context.workspace.library();
    ask_for_name(context, title, move |_| Ok(vec![library]), then)
}

/// Runs `then` for one player of the open files. The name is asked for unless it is given, or plyback knows whose the games are.
pub(super) fn with_player(
    context: &mut Context,
    name: &str,
    title: &'static str,
    then: impl Fn(&mut Context, Whom) -> Done + Send + Sync + 'static,
) -> Done {
    let then: WithWhom = Arc::new(then);
    let is_named = |person: &Person| {
        person.names_in_games().into_iter().chain([&*person.name]).any(|own| folded(own) == folded(name))
    };
    let people = if name.is_empty() {
        likely_people(context)?
    } else {
        context.workspace.people()?.into_iter().filter(is_named).collect()
    };
    let (library, typed) = (context.workspace.library(), name.to_owned());
    let work = move |task: &Task| {
        for person in people {
            if let Some(name) = name_in(&library, &person, task)? {
                return Ok(Some(Whom { name, person: Some(person) }));
            }
        }
        Ok(None)
    };
    context.run_job("Looking for the player", work, move |context, known| match known {
        Some(whom) => then(context, whom),
        None if typed.is_empty() => ask_for_player(context, title, move |context, typed| {
            let then = Arc::clone(&then);
            with_typed(
                context,
                typed,
                Arc::new(move |context, name| offer_to_remember(context, name, Arc::clone(&then))),
            )
        }),
        None => with_typed(
            context,
            &typed,
            Arc::new(move |context, name| then(context, Whom { name: name.into(), person: None })),
        ),
    })
}
