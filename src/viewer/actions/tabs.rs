//! Going between the files that are open at once.

use std::path::Path;

use super::{files, games};
use crate::{
    library::{Library, Match},
    pgn::Source,
    store::LeftOn,
    viewer::{
        command::Command,
        context::{Context, Done, Screen},
        dialogs::Menu,
        listing::Picked,
        workspace::TabId,
    },
};

/// Shows a tab as it was left.
fn show(context: &mut Context, tab: TabId) -> Done {
    let left = context.workspace.tab();
    if tab == left {
        return Ok(());
    }
    context.leave_bookmark();
    context.workspace.switch_to(tab);
    context.put_away(left);
    let Some(view) = context.tab_views.remove(&tab) else { return files::show_beginning(context) };
    (context.listing, context.in_view, context.left_on) = (view.listing, view.in_view, view.left_on);
    (context.choices.is_flipped, context.choices.shown) = (view.is_flipped, view.shown);
    match view.in_view.filter(|&game| view.left_on == LeftOn::Board && context.workspace.game(game).is_ok()) {
        Some(game) => context.enter(Screen::Game(game)),
        None => files::show_beginning(context),
    }
}

fn close_shown(context: &mut Context) -> Done {
    files::before_closing(context, move |context| {
        let (closing, next) = (context.workspace.tab(), context.workspace.other_tabs().next());
        context.leave_bookmark();
        context.workspace.close_tab(closing);
        next.map_or(Ok(()), |next| show(context, next))
    })
}

/// With one other file it goes there, and with more it asks which.
pub(super) fn switch(context: &mut Context, argument: &str) -> Done {
    let others: Vec<_> = context.workspace.other_tabs().collect();
    let name = |tab| context.workspace.tab_name(tab);
    let mut menu = Menu::new("Open files");
    match (&others[..], argument) {
        ([], _) => {
            return Err(format!("No other file is open: {} opens one", context.key_for(Command::Open)));
        }
        (_, "close") => return close_shown(context),
        (&[only], "") => {
            context.say(format!("{}; {} goes back", name(only), context.key_for(Command::Switch)));
            return show(context, only);
        }
        (_, "") => {}
        _ => return Err("Type :switch alone, or :switch close".into()),
    }
    for tab in others {
        let state = if context.workspace.is_unsaved(tab) { "unsaved" } else { "" };
        menu = menu.item(name(tab), move |context| show(context, tab)).detail(state);
    }
    context.open_dialog(menu.item(format!("Close {}", name(context.workspace.tab())), close_shown))
}

pub(crate) fn reopen_findings(context: &mut Context) -> Done {
    let findings = context.findings.take().ok_or("There is no report or check to go back to")?;
    context.dialogs.push(findings.dialog);
    findings.tab.map_or(Ok(()), |tab| show(context, tab))
}

/// Makes a file the shown one, with all its games listed. What was shown stays open.
pub(crate) fn go_to_file(context: &mut Context, path: &Path) -> Done {
    match context.workspace.tab_of(path) {
        Some(tab) => show(context, tab)?,
        None => {
            files::open(context, vec![Source::File(path.into())])?;
            files::show_beginning(context)?;
        }
    }
    context.workspace.wait_until_indexed();
    Ok(())
}

/// Shows games that a job has found in a file of its own.
pub(super) fn show_elsewhere(context: &mut Context, library: &Library, picked: &Picked) -> Done {
    go_to_file(context, library.sources().find_map(Source::path).ok_or("These games are in no file")?)?;
    let in_workspace = |found: &Match| {
        Some(Match { game: context.workspace.game_at(library.name_of(found.game).number - 1)?, ..*found })
    };
    let picked =
        Picked { label: picked.label.clone(), games: picked.games.iter().filter_map(in_workspace).collect() };
    games::show_picked(context, &picked)
}
