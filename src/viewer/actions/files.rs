//! Opening, closing and quitting, with a question wherever work could be lost.

use std::{path::PathBuf, rc::Rc};

use super::saving::{self, Reach};
use crate::{
    game::Game,
    library::{FileId, GameRef},
    pgn::Source,
    sites::is_address,
    store::LeftOn,
    text::counted,
    viewer::{
        command::Command,
        context::{Action, Context, Done, Leaving, Screen},
        dialogs::{Menu, Prompt},
        workspace::IfDifferent,
    },
};

/// Of the files with unsaved work, a question names so many.
const FILES_NAMED: usize = 4;

/// What is about to happen to unsaved work.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Leave {
    /// The shown files make way for others, and may stay open.
    Aside,
    CloseShown,
    CloseAll,
}

/// Opens something at once, or after the user has said what becomes of the shown files' unsaved work.
pub(crate) fn unless_unsaved(
    context: &mut Context,
    verb: &'static str,
    then: impl Fn(&mut Context) -> Done + 'static,
) -> Done {
    ask_about_unsaved(context, Leave::Aside, verb, Rc::new(then))
}

pub(super) fn before_closing(context: &mut Context, then: impl Fn(&mut Context) -> Done + 'static) -> Done {
    ask_about_unsaved(context, Leave::CloseShown, "close", Rc::new(then))
}

fn ask_about_unsaved(context: &mut Context, leave: Leave, verb: &'static str, then: Action) -> Done {
    let reach = if leave == Leave::CloseAll { Reach::AllTabs } else { Reach::Shown };
    let unsaved: Vec<_> = reach.unsaved_files(context).collect();
    if unsaved.is_empty() {
        return then(context);
    }
    // A review may bring new work while the save is asking its own questions.
    let (again, keeping) = (Rc::clone(&then), Rc::clone(&then));
    let after_saving: Action =
        Rc::new(move |context| ask_about_unsaved(context, leave, verb, Rc::clone(&again)));
    let named = unsaved.iter().take(FILES_NAMED);
    let mut changes: Vec<_> =
        named.map(|file| format!("{}: {}", file.name(), file.describe_changes())).collect();
    if unsaved.len() > FILES_NAMED {
        changes.push(format!("and {}", counted(unsaved.len() - FILES_NAMED, "more file")));
    }
    let mut menu = Menu::new("Unsaved work")
        .text(format!("These changes are not saved.\n{}", changes.join("\n")))
        .keyed('s', format!("Save, then {verb}"), move |context| {
            saving::save_all(context, reach, IfDifferent::Ask, Some(Rc::clone(&after_saving)))
        })
        .keyed('d', format!("Drop them and {verb}"), move |context| {
            context.workspace.drops_on_leaving = true;
            let done = then(context);
            context.workspace.drops_on_leaving = false;
            done
        })
        .keyed('c', "Cancel", |_| Ok(()));
    if leave == Leave::Aside {
        let label = format!("Keep them open; {} leads back", context.key_for(Command::Switch));
        menu = menu.keyed('k', label, move |context| keeping(context));
    }
    context.open_dialog(menu)
}

/// Opens sources in a tab of their own.
pub(crate) fn open(context: &mut Context, sources: Vec<Source>) -> Done {
    context.leave_bookmark();
    let left = context.workspace.tab();
    context.workspace.open(sources).map_err(|error| error.to_string())?;
    context.put_away(left);
    Ok(())
}

/// Starts a tab with one game that no file holds.
pub(crate) fn start_with(context: &mut Context, game: Game) -> Result<GameRef, String> {
    let file = start_file(context, "");
    let game = context.workspace.add_blank(file, game.into())?;
    context.show_game(game, None)?;
    Ok(game)
}

/// Starts a tab with a file that is not on the disk.
pub(super) fn start_file(context: &mut Context, name: &str) -> FileId {
    context.leave_bookmark();
    let left = context.workspace.tab();
    let file = context.workspace.start(name);
    context.put_away(left);
    file
}

/// Shows the list, or the game if there is only one.
pub(crate) fn show_beginning(context: &mut Context) -> Done {
    match context.workspace.game_at(0) {
        Some(only) if context.workspace.len() == 1 => context.show_game(only, None),
        Some(_) => context.show_list(),
        None => context.enter(Screen::Start),
    }
}

pub(super) fn show_where_left(context: &mut Context) -> Done {
    let Some((game, left)) = context.workspace.follow_bookmark() else { return show_beginning(context) };
    context.listing.select(&context.workspace, game);
    if left.screen == LeftOn::List && context.workspace.len() > 1 {
        return context.show_list();
    }
    let is_at_start = context.workspace.game(game)?.line.ply() == 0;
    if context.workspace.len() > 1 {
        context.say(format!("Back where you left it; {} lists the games", context.key_for(Command::List)));
    } else if !is_at_start {
        context.say(format!("Back where you left it; {} goes to the start", context.key_for(Command::First)));
    }
    context.show_game(game, None)?;
    context.choices.is_flipped = left.flipped;
    Ok(())
}

pub(crate) fn load_sources(context: &mut Context, sources: Vec<Source>) -> Done {
    unless_unsaved(context, "open", move |context| {
        open(context, sources.clone())?;
        // Under a menu that stays open, the new game alone might go unnoticed.
        if !context.dialogs.is_empty() {
            context.say(format!("Opened {}", context.file_in_view()?.name()));
        }
        if context.keymap.is_spoken { show_beginning(context) } else { show_where_left(context) }
    })
}

/// Opens sources, and runs a command on them.
pub(super) fn load_and_run(
    context: &mut Context,
    sources: Vec<Source>,
    command: Command,
    argument: &'static str,
) -> Done {
    unless_unsaved(context, "open", move |context| {
        open(context, sources.clone())?;
        show_beginning(context)?;
        context.then_run_with(command, argument)
    })
}

pub(crate) fn load(context: &mut Context, name: &str) -> Done {
    if !name.is_empty() {
        return match context.workspace.sources_named(name) {
            Err(_) if is_address(name) => context.then_run_with(Command::Fetch, name),
            sources => load_sources(context, sources?),
        };
    }
    let hint = "PGN, ChessBase, a folder, a sample or a lichess address. Tab completes.";
    Prompt::for_name("Open", "", load).with_hint(hint).open_for_file(context)
}

pub(super) fn offer_to_create(context: &mut Context, path: PathBuf) -> Done {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let menu = Menu::new(format!("Create {name}?"))
        .text(format!("There is no file {}.", path.display()))
        .keyed('y', "Yes, create it", move |context| {
            let game = start_with(context, Game::default())?;
            saving::save_to(context, game.file, path.clone(), IfDifferent::Ask, None)?;
            explain_entry(context, &format!("Created {name}."))
        })
        .keyed('n', "No", |_| Ok(()));
    context.open_dialog(menu)
}

/// Says how a game is typed in, after some other news.
pub(super) fn explain_entry(context: &mut Context, news: &str) -> Done {
    let form = context.key_for(Command::Tag);
    context.said(format!("{news} Type moves with spaces: e4 e5 nf3. {form} names the players").trim())
}

fn close(context: &mut Context) -> Done {
    context.leave_bookmark();
    context.workspace.close();
    context.put_away(context.workspace.tab());
    context.enter(Screen::Start)
}

pub(crate) fn go_home(context: &mut Context) -> Done {
    ask_about_unsaved(context, Leave::CloseAll, "leave", Rc::new(close))
}

pub(crate) fn quit(context: &mut Context) -> Done {
    ask_about_unsaved(context, Leave::CloseAll, "quit", Rc::new(quit_dropping))
}

pub(crate) fn quit_dropping(context: &mut Context) -> Done {
    context.leaving = Some(Leaving::Quit);
    close(context)
}

pub(super) fn save_and_quit(context: &mut Context, name: &str) -> Done {
    saving::save(context, name, IfDifferent::Ask, Some(Rc::new(quit)))
}

pub(crate) fn interrupt(context: &mut Context) -> Done {
    const TITLE: &str = "Your work would be lost";
    let Err(error) = context.workspace.secure_work() else {
        context.leaving = Some(Leaving::Interrupted);
        return Ok(());
    };
    context.dialogs.retain(|dialog| !dialog.words().starts_with(TITLE));
    let menu = Menu::new(TITLE)
        .text(format!(
            "The journal cannot be written ({error}), so plyback cannot keep your unsaved work for later."
        ))
        .keyed('s', "Save, then leave", |context| save_and_quit(context, ""))
        .keyed('d', "Drop the work and leave", |context| {
            context.leaving = Some(Leaving::Interrupted);
            close(context)
        })
        .keyed('c', "Cancel", |_| Ok(()));
    context.open_dialog(menu)
}
