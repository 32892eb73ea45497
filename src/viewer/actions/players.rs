//! Finding out which person a name means, and whose games the explorer shows.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use super::{finding, games};
use crate::{
    library::{Library, Opener, Player, ScanError},
    task::Task,
    text::counted,
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::{Menu, Prompt},
    },
};

const MOST_OFFERED: usize = 12;

type WithName = Arc<dyn Fn(&mut Context, &str) -> Done + Send + Sync>;

/// The reference file, unless it is open anyway and is all that is.
fn other_reference(context: &Context) -> Option<PathBuf> {
    let path = context.settings.reference.clone()?;
    let is_open = context.workspace.files().iter().filter(|file| !file.is_scratch()).count() == 1
        && context.workspace.file_at(&path).is_some();
    (!is_open).then_some(path)
}

/// The file that the explorer counts in. None for the open files.
pub(crate) fn explored_reference(context: &Context) -> Option<PathBuf> {
    other_reference(context).filter(|_| !context.choices.explores_open_files)
}

/// The list's filter is about the open files, so the reference has its own.
pub(crate) fn explorer_filter(context: &Context) -> &str {
    match explored_reference(context) {
        Some(_) => &context.choices.reference_filter,
        None => context.listing.filter_text(),
    }
}

pub(crate) fn set_explorer_filter(context: &mut Context, filter: String) {
    if explored_reference(context).is_some() {
        context.choices.reference_filter = filter;
    } else {
        context.listing.pick(None);
        context.listing.typed = filter.into();
    }
}

/// The reference file as it was last opened, or else afresh.
pub(crate) fn hold_reference(
    kept: &Mutex<Option<Library>>,
    path: &Path,
    opener: &Opener,
    task: &Task,
) -> Result<Library, ScanError> {
    let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
    kept.take_if(|library| {
        library.sources().all(|source| source.path() != Some(path)) || !library.is_intact()
    });
    match &*kept {
        Some(library) => Ok(library.clone()),
        None => Ok(kept.insert(Library::of_path(path, opener, task)?.hold(task)?).clone()),
    }
}

/// Asks which of several people is meant.
fn choose(context: &mut Context, typed: &str, players: &[Player], then: WithName) -> Done {
    if players.len() < 2 {
        return then(context, typed);
    }
    let mut menu = Menu::new(format!("Which {typed}?"));
    if players.len() > MOST_OFFERED {
        menu = menu.text(format!("The name fits {} players. These have the most games.", players.len()));
    }
    for player in players.iter().take(MOST_OFFERED) {
        let (name, then) = (player.name().to_owned(), Arc::clone(&then));
        menu = menu.item(player.name(), move |context| then(context, &name));
        menu = menu.detail(counted(player.games(), "game"));
    }
    context.open_dialog(menu)
}

fn with_name(
    context: &mut Context,
    name: &str,
    title: &str,
    then: impl Fn(&mut Context, &str) -> Done + 'static,
) -> Done {
    if !name.is_empty() {
        return then(context, name);
    }
    let usual = context.workspace.commonest_player().unwrap_or_default();
    context.open_dialog(Prompt::for_name(title, &usual, then))
}

/// Runs `then` with the name of one person in the open files. It is asked for unless it is given.
pub(super) fn with_player(
    context: &mut Context,
    name: &str,
    title: &str,
    then: impl Fn(&mut Context, &str) -> Done + Send + Sync + 'static,
) -> Done {
    let then: WithName = Arc::new(then);
    with_name(context, name, title, move |context, name| {
        let (library, typed, then) = (context.workspace.library(), name.to_owned(), Arc::clone(&then));
        context.run_job(
            "Looking for the player",
            move |task| Ok((library.players_named(&typed, &task.without_notices())?, typed)),
            |context, (players, typed)| choose(context, &typed, &players, then),
        )
    })
}

/// Gives `explore` the filter for a player's games: in the open files or the reference, whichever has more.
pub(crate) fn explore_player(
    context: &mut Context,
    name: &str,
    explore: fn(&mut Context, &str) -> Done,
) -> Done {
    let (own, kept, reference) =
        (context.workspace.library(), Arc::clone(&context.reference), other_reference(context));
    let typed = name.to_owned();
    let work = move |task: &Task| {
        let task = task.without_notices();
        let at_home = own.players_named(&typed, &task)?;
        let elsewhere = match reference {
            Some(path) => hold_reference(&kept, &path, own.opener(), &task)?.players_named(&typed, &task)?,
            None => Vec::new(),
        };
        let games = |players: &[Player]| players.first().map_or(0, Player::games);
        let is_at_home = games(&at_home) >= games(&elsewhere);
        Ok((if is_at_home { at_home } else { elsewhere }, is_at_home, typed))
    };
    context.run_job("Looking for the player", work, move |context, (players, is_at_home, typed)| {
        if players.is_empty() {
            return Err(format!("No game has a player called '{typed}'"));
        }
        let then = move |context: &mut Context, name: &str| {
            context.choices.explores_open_files = is_at_home;
            let filter = finding::for_player(explorer_filter(context), name);
            explore(context, &filter)
        };
        choose(context, &typed, &players, Arc::new(then))
    })
}

pub(crate) fn prepare(context: &mut Context, name: &str) -> Done {
    with_name(context, name, "Prepare for whom?", |context, name| {
        explore_player(context, name, |context, filter| {
            games::explore(context, filter)?;
            context.said(format!(
                "Their games with the colour at the bottom; {} turns the board, {} lists the games",
                context.key_for(Command::Flip),
                context.key_for(Command::GamesHere)
            ))
        })
    })
}
