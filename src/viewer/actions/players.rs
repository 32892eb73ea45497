//! Finding out which person a name means, and whose games the explorer shows.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
};

use super::finding;
use crate::{
    library::{Library, Opener, Player, ScanError, Selection},
    order::OrderBy,
    task::Task,
    text::counted,
    viewer::{
        context::{Context, Done},
        dialogs::{Menu, Prompt, Suggestion},
    },
};

const MOST_OFFERED: usize = 12;

pub(super) type WithName = Arc<dyn Fn(&mut Context, &str) -> Done + Send + Sync>;

/// The reference file, unless it is open anyway and is all that is.
fn other_reference(context: &Context) -> Option<PathBuf> {
    let path = context.choices.lent_reference.clone().or(context.settings.reference.clone())?;
    let is_open = context.workspace.files().iter().filter(|file| !file.is_scratch()).count() == 1
        && context
            .workspace
            .file_at(&path)
            .is_some_and(|file| context.workspace.files().iter().any(|shown| shown.id() == file.id()));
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
pub(super) fn choose(context: &mut Context, typed: &str, players: &[Player], then: WithName) -> Done {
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

/// Asks for a name, which is completed from all the games of some libraries.
pub(super) fn ask_for_name(
    context: &mut Context,
    title: &str,
    libraries: impl FnOnce(&Task) -> anyhow::Result<Vec<Library>> + Send + 'static,
    then: impl Fn(&mut Context, &str) -> Done + Send + 'static,
) -> Done {
    let work = move |task: &Task| {
        let mut names = Vec::new();
        for library in libraries(task)? {
            names.extend(library.spellings("", &Selection::default(), &task.without_notices())?);
        }
        let mut known = HashSet::new();
        names.retain(|spelling| {
            spelling.name.contains(char::is_alphanumeric) && known.insert(spelling.name.clone())
        });
        let usual = names.first().map(|spelling| spelling.name.clone()).unwrap_or_default();
        Ok((
            usual,
            names.iter().map(|spelling| Suggestion::of_player(&spelling.name, spelling.games)).collect(),
        ))
    };
    let title = title.to_owned();
    context.run_job("Reading the names", work, move |context, (usual, names)| {
        Prompt::for_name(&title, &usual, then).open_among(context, names)
    })
}

/// Whether some games are the open files, or the reference.
type IsAtHome = bool;
type GamesToStudy = anyhow::Result<Vec<(Library, IsAtHome)>>;

/// The games in which to look for an opponent: the reference, and the open files. There is at least one of them.
pub(super) fn games_to_study(
    context: &mut Context,
) -> Result<impl FnOnce(&Task) -> GamesToStudy + Send + use<>, String> {
    let (own, kept, reference) =
        (context.workspace.library(), Arc::clone(&context.reference), other_reference(context));
    let has_own = context.workspace.files().iter().any(|file| !file.is_scratch());
    if !has_own && reference.is_none() {
        return Err("That needs games: open a file, or name one with :set reference FILE".into());
    }
    Ok(move |task: &Task| {
        let reference = reference.map(|path| hold_reference(&kept, &path, own.opener(), task)).transpose()?;
        Ok(reference
            .map(|library| (library, false))
            .into_iter()
            .chain(has_own.then_some((own, true)))
            .collect())
    })
}

/// One person, with the games that have most of theirs.
#[derive(Clone)]
pub(crate) struct Opponent {
    pub(super) name: String,
    pub(super) library: Library,
    pub(super) is_at_home: IsAtHome,
}

type WithOpponent = Arc<dyn Fn(&mut Context, Opponent) -> Done + Send + Sync>;

fn find_opponent(context: &mut Context, typed: &str, then: WithOpponent) -> Done {
    let (games, typed) = (games_to_study(context)?, typed.to_owned());
    let work = move |task: &Task| {
        let task = task.without_notices();
        let mut found = Vec::new();
        for (library, is_at_home) in games(&task)? {
            found.push((library.players_named(&typed, &task)?, library, is_at_home));
        }
        if found.iter().all(|(players, ..)| players.is_empty()) {
            let nearest = found
                .iter()
                .map(|(_, library, _)| library.nearest_names(&typed, &task))
                .find(|names| !names.is_empty());
            anyhow::bail!("no player is called '{typed}'.{}", nearest.unwrap_or_default());
        }
        found.order_by_key(|(players, ..)| players.first().map_or(0, Player::games));
        Ok((found.pop(), typed))
    };
    context.run_job("Looking for the player", work, move |context, (found, typed)| {
        let Some((players, library, is_at_home)) = found else { return Ok(()) };
        let then = move |context: &mut Context, name: &str| {
            then(context, Opponent { name: name.into(), library: library.clone(), is_at_home })
        };
        choose(context, &typed, &players, Arc::new(then))
    })
}

/// Runs `then` for one player of the open files or the reference. The name is asked for unless it is given.
pub(super) fn with_opponent(
    context: &mut Context,
    name: &str,
    title: &str,
    then: impl Fn(&mut Context, Opponent) -> Done + Send + Sync + 'static,
) -> Done {
    let then: WithOpponent = Arc::new(then);
    if !name.is_empty() {
        return find_opponent(context, name, then);
    }
    let games = games_to_study(context)?;
    let libraries =
        move |task: &Task| Ok(games(task)?.into_iter().rev().map(|(library, _)| library).collect());
    ask_for_name(context, title, libraries, move |context, name| {
        find_opponent(context, name, Arc::clone(&then))
    })
}

/// Gives `explore` the filter for a player's games: in the open files or the reference, whichever has more.
pub(crate) fn explore_player(
    context: &mut Context,
    name: &str,
    explore: impl Fn(&mut Context, &str) -> Done + Send + Sync + 'static,
) -> Done {
    with_opponent(context, name, "", move |context, opponent| {
        context.choices.explores_open_files = opponent.is_at_home;
        let filter = finding::for_player(explorer_filter(context), &opponent.name);
        explore(context, &filter)
    })
}
