//! Marking games in the list, and the menu of what can be done with them.

use std::collections::HashSet;

use crate::{
    library::GameRef,
    store::LeftOn,
    text::counted,
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::Menu,
    },
};

fn check_list_is_settled(context: &Context) -> Done {
    if context.listing.is_searching() && context.left_on == LeftOn::List {
        return Err("The search is still running".into());
    }
    Ok(())
}

fn in_view(context: &Context) -> Result<GameRef, String> {
    check_list_is_settled(context)?;
    Ok(context.in_view.ok_or("No game is chosen")?)
}

/// The games that a command is about: in the list the marked ones, and else the one in view.
pub(crate) fn chosen(context: &mut Context) -> Result<Vec<GameRef>, String> {
    let marked = context.listing.marked_games(&context.workspace);
    if context.left_on == LeftOn::List && marked.len() < context.listing.marked.len() {
        context.listing.marked = marked.into_iter().collect();
        return Err("Some marked games have moved or left their file, and are marked no longer".into());
    }
    if context.left_on == LeftOn::List && !marked.is_empty() {
        return Ok(marked);
    }
    Ok(vec![in_view(context)?])
}

/// The games for a handout: the chosen ones, but in a file of puzzles with none marked, all that are listed.
pub(crate) fn for_handout(context: &mut Context) -> Result<Vec<GameRef>, String> {
    let workspace = &context.workspace;
    let is_puzzle = |game: Option<GameRef>| {
        game.and_then(|game| workspace.peek(game).ok()).is_some_and(|game| game.start().is_set_up())
    };
    let are_puzzles =
        [context.in_view, workspace.game_at(0), workspace.game_at(workspace.len().saturating_sub(1))]
            .into_iter()
            .all(is_puzzle);
    if are_puzzles && context.listing.marked.is_empty() { listed(context) } else { chosen(context) }
}

/// The games that the list shows, in its order.
pub(crate) fn listed(context: &Context) -> Result<Vec<GameRef>, String> {
    check_list_is_settled(context)?;
    let listing = &context.listing;
    let rows = (0..listing.len(&context.workspace)).filter_map(|row| listing.row(&context.workspace, row));
    Ok(rows.map(|listed| listed.game).collect())
}

fn toggle(context: &mut Context, game: GameRef) {
    if !context.listing.marked.remove(&game) {
        context.listing.marked.insert(game);
    }
}

fn say_count(context: &mut Context) -> Done {
    match context.listing.marked.len() {
        0 => context.said("No game is marked"),
        count => {
            let key = context.key_for(Command::Edit);
            context.said(format!(
                "{} marked; in the list, {key} says what to do with them",
                counted(count, "game")
            ))
        }
    }
}

pub(crate) fn toggle_and_advance(context: &mut Context) -> Done {
    toggle(context, in_view(context)?);
    context.listing.selected += 1;
    Ok(())
}

/// Marks or unmarks the game in view, or games by their numbers.
pub(crate) fn select(context: &mut Context, numbers: &str) -> Done {
    let mut games = Vec::new();
    for word in numbers.split([' ', ',']).filter(|word| !word.is_empty()) {
        let index = word.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let game = index.and_then(|index| context.workspace.game_at(index));
        games.push(game.ok_or_else(|| format!("There is no game '{word}'"))?);
    }
    if games.is_empty() {
        games.push(in_view(context)?);
    }
    for game in games {
        toggle(context, game);
    }
    say_count(context)
}

/// Marks every listed game. If they are all marked already, it takes every mark away.
pub(crate) fn select_all(context: &mut Context) -> Done {
    let listed = listed(context)?;
    let marked = &mut context.listing.marked;
    if listed.iter().all(|game| marked.contains(game)) {
        marked.clear();
    } else {
        marked.extend(listed);
    }
    say_count(context)
}

pub(crate) fn remove(context: &mut Context) -> Done {
    let mut games = chosen(context)?;
    games.retain(|&game| !context.workspace.is_removed(game));
    let hidden = hidden_among(context, &games)?;
    if hidden == 0 {
        return remove_games(context, games);
    }
    let menu = Menu::new(format!("Remove {}?", counted(games.len(), "marked game")))
        .text(format!("The filter hides {hidden} of them."))
        .keyed('n', "No", |_| Ok(()))
        .keyed('y', "Yes, all that are marked", move |context| remove_games(context, games.clone()));
    context.open_dialog(menu)
}

/// How many of the marked games the list does not show.
fn hidden_among(context: &Context, games: &[GameRef]) -> Result<usize, String> {
    if context.left_on != LeftOn::List || context.listing.marked.is_empty() {
        return Ok(0);
    }
    let mut hidden: HashSet<_> = games.iter().collect();
    for game in listed(context)? {
        hidden.remove(&game);
    }
    Ok(hidden.len())
}

fn remove_games(context: &mut Context, games: Vec<GameRef>) -> Done {
    let count = counted(games.len(), "game");
    context.workspace.remove_games(games)?;
    context.listing.marked.clear();
    context.said(format!("{count} will be removed when you save; {} undoes", context.key_for(Command::Undo)))
}

pub(crate) fn menu(context: &mut Context) -> Done {
    let title = match context.listing.marked.len() {
        0 => "The chosen game, and the file".into(),
        count => counted(count, "marked game"),
    };
    let mut menu = Menu::new(title);
    for (label, command) in [
        ("Export, or make a handout…", Command::Export),
        ("Train, or give to a pupil…", Command::Train),
        ("Make puzzles from the mistakes…", Command::Puzzles),
        ("Add to another file…", Command::Collect),
        ("Review", Command::Review),
        ("Remove", Command::RemoveGame),
    ] {
        menu = menu.item(label, move |context| context.then_run(command));
    }
    let others = [
        Command::SelectAll,
        Command::Table,
        Command::Copies,
        Command::Spellings,
        Command::Compare,
        Command::Jobs,
    ];
    context.open_dialog(menu.commands(&context.keymap, &others))
}
