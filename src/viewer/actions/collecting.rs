//! Adding games and exercises to another file.

use std::{path::PathBuf, sync::Arc};

use super::marks;
use crate::{
    library::{GameRef, Selection, append_games},
    pgn::{read_game, to_pgn},
    task::Task,
    text::counted,
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::{Menu, Prompt},
    },
};

/// In half-moves. Each length is an item of a menu, whose numbers run to nine.
const LONGEST_SOLUTION: usize = 17;

/// Asks for a PGN file to add to, unless it is named. The last one is a single Enter away.
pub(super) fn with_file(
    context: &mut Context,
    name: &str,
    usual: &str,
    then: impl Fn(&mut Context, PathBuf) -> Done + 'static,
) -> Done {
    let usual = usual.to_owned();
    let offered = context.choices.last_files.get(&usual).unwrap_or(&usual).clone();
    let hint = format!("Type a name, or just Enter for {offered}. What it holds stays.");
    let take = move |context: &mut Context, name: &str| {
        let path = context.workspace.path_to_write(name, "pgn");
        if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("pgn")) {
            return Err("Games can be added only to a .pgn file".into());
        }
        context.choices.last_files.insert(usual.clone(), path.display().to_string());
        then(context, path)
    };
    if !name.is_empty() {
        return take(context, name);
    }
    Prompt::for_name("Add to", &offered, take).with_hint(&hint).open_for_new_file(context)
}

/// `make` runs on a worker, and gives PGN. A file that is open gets the games as unsaved work, like any other edit.
pub(super) fn add(
    context: &mut Context,
    path: PathBuf,
    noun: &'static str,
    make: impl FnOnce(&Task) -> anyhow::Result<Vec<String>> + Send + 'static,
    then: impl FnOnce(&mut Context, usize) -> Done + Send + 'static,
) -> Done {
    let shown = path.display().to_string();
    let open_file = context.workspace.file_at(&path).map(|file| file.id());
    let name = shown.clone();
    let opener = context.workspace.opener().clone();
    let work = move |task: &Task| {
        let games: Arc<[String]> = make(task)?.into();
        if open_file.is_none() && !games.is_empty() {
            append_games(&opener, &games, &path)
                .map_err(|error| anyhow::anyhow!("nothing was added to {name}: {error}"))?;
        }
        Ok(games)
    };
    context.run_job(format!("Adding to {shown}"), work, move |context, games: Arc<[String]>| {
        let count = games.len();
        let mut news = format!("Added {} to {shown}", counted(count, noun));
        if count > 0
            && let Some(file) = open_file
        {
            context.workspace.add_games(
                file,
                games.iter().map(|pgn| read_game(pgn).into()),
                context.in_view,
            )?;
            news += &format!(", which is open; {} saves", context.key_for(Command::Save));
        }
        context.say(news);
        then(context, count)
    })
}

pub(crate) fn collect(context: &mut Context, name: &str) -> Done {
    let games = marks::chosen(context)?;
    with_file(context, name, "collected.pgn", move |context, path| {
        let (library, selection) =
            (context.workspace.library_as_listed(), Selection::of_games(games.clone()));
        let make = move |task: &Task| {
            let mut games = library.games(&selection, task);
            let read =
                games.by_ref().take_while(|_| !task.is_stopped()).map(|(_, game)| to_pgn(&game)).collect();
            task.check()?;
            games.finish()?;
            Ok(read)
        };
        add(context, path, "game", make, |_, _| Ok(()))
    })
}

pub(crate) fn exercise(context: &mut Context, game: GameRef, name: &str) -> Done {
    let open = context.workspace.game(game)?;
    let ahead = &open.line.snapshots()[open.line.ply() + 1..];
    if ahead.is_empty() {
        return Err("A puzzle needs its solution: play it, and step back to where it starts".into());
    }
    // A solution ends on the solver's move.
    let lengths = (1..=ahead.len().min(LONGEST_SOLUTION)).step_by(2);
    let mut menu = Menu::new("The solution ends with");
    for plies in lengths {
        let exercise = open.game().exercise(&open.line, plies);
        let name = name.to_owned();
        menu = menu.item(open.game().label(ahead[plies - 1], context.style()), move |context| {
            let exercise = exercise.clone();
            with_file(context, &name, "puzzles.pgn", move |context, path| {
                let exercise = exercise.clone();
                add(context, path, "puzzle", move |_| Ok(vec![to_pgn(&exercise)]), |_, _| Ok(()))
            })
        });
        menu = menu.detail(counted(plies.div_ceil(2), "move"));
    }
    context.open_dialog(menu)
}
