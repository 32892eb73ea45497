//! Going between the games of the open files, and adding and removing them.

use super::files;
use crate::{
    game::Game,
    library::{GameRef, Match},
    store::LeftOn,
    text::{capitalised, counted},
    viewer::{
        command::Command,
        context::{Context, Done},
        listing::Picked,
        workspace::{OpenGame, Undone},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub(crate) fn pick<T>(self, forward: T, backward: T) -> T {
        if self == Self::Forward { forward } else { backward }
    }

    /// The first of some things in a line that comes after the half-move `here`, or the last before it.
    pub(crate) fn nearest<T>(
        self,
        mut things: impl Iterator<Item = T>,
        here: usize,
        ply: impl Fn(&T) -> usize,
    ) -> Option<T> {
        match self {
            Self::Forward => things.find(|thing| ply(thing) > here),
            Self::Backward => things.take_while(|thing| ply(thing) < here).last(),
        }
    }

    /// The neighbour of an index, which 0 does not have going back.
    pub(crate) fn step(self, index: usize) -> Option<usize> {
        index.checked_add_signed(self.pick(1, -1))
    }
}

/// Shows the list, with a new filter if one is given.
pub(crate) fn list(context: &mut Context, filter: &str) -> Done {
    if !filter.is_empty() || context.keymap.is_spoken {
        context.listing.pick(None);
        context.listing.typed = filter.into();
    }
    if let Some(game) = context.in_view {
        context.listing.select(&context.workspace, game);
    }
    context.show_list()
}

/// Opens the explorer on an empty board, where no game's names and moves can be taken for its own.
pub(crate) fn explore(context: &mut Context, filter: &str) -> Done {
    let board = context.workspace.add_scratch_board()?;
    context.show_game(board, None)?;
    context.show(Command::Explorer, false);
    context.then_run_with(Command::Explorer, filter)
}

/// Narrows the list to some games. A single one goes straight on the board.
pub(crate) fn show_picked(context: &mut Context, picked: &Picked) -> Done {
    if picked.games.len() == 1 {
        return open_picked(context, picked);
    }
    context.listing.pick(Some(picked.clone()));
    context.show_list()
}

/// Narrows the list to some games, and puts the first of them on the board.
pub(crate) fn open_picked(context: &mut Context, picked: &Picked) -> Done {
    let first = picked.games.first().ok_or("No game belongs to this row")?;
    context.listing.pick(Some(picked.clone()));
    context.show_match(*first)?;
    let [next, back] = [Command::NextGame, Command::Findings].map(|name| context.key_for(name));
    match picked.games.len() {
        1 => context.said(format!("{back} goes back")),
        count => context.said(format!("The first of {count} games: {next} opens the next, {back} goes back")),
    }
}

pub(crate) fn open_number(context: &mut Context, number: &str) -> Done {
    let number: usize = number.parse().map_err(|_| "Type :game and a number")?;
    context.show_game(numbered(context, number).map_err(capitalised)?, None)
}

/// The game with a number that runs from 1 through all files.
pub(super) fn numbered(context: &Context, number: usize) -> Result<GameRef, String> {
    let workspace = &context.workspace;
    let is_listing = workspace.files().iter().any(|file| file.progress().is_some());
    let so_far = if is_listing { " so far" } else { "" };
    let game = number.checked_sub(1).and_then(|index| workspace.game_at(index));
    game.ok_or(format!("there is no game {number}: the games run from 1 to {}{so_far}", workspace.len()))
}

/// The next or previous game, in the list's order if the list shows this one.
pub(crate) fn neighbour(context: &mut Context, direction: Direction) -> Done {
    let workspace = &context.workspace;
    let listing = &mut context.listing;
    let mut next = None;
    if listing.chosen(workspace).map(|listed| listed.game) == context.in_view {
        if let Some(row) = direction.step(listing.selected)
            && let Some(listed) = listing.row(workspace, row)
        {
            listing.selected = row;
            next = Some(listed);
        }
    } else if let Some(index) = context.in_view.and_then(|game| workspace.index_of(game)) {
        next = direction.step(index).and_then(|index| workspace.game_at(index)).map(Match::from);
    }
    let next = next.ok_or(direction.pick("This is the last game", "This is the first game"))?;
    context.show_match(next)
}

/// Adds games to the file in view, or to a new one, and shows the last of them.
pub(crate) fn add(context: &mut Context, games: Vec<OpenGame>) -> Done {
    let file = match context.file_in_view() {
        Ok(file) => file.id(),
        Err(_) => context.workspace.start(""),
    };
    let came_from = if context.left_on == LeftOn::Board { context.in_view } else { None };
    let added = context.workspace.add_games(file, games, came_from)?;
    added.last().map_or(Ok(()), |&last| context.show_game(last, None))
}

pub(crate) fn add_empty(context: &mut Context) -> Done {
    add(context, vec![Game::default().into()])?;
    let number = context.file_in_view()?.len();
    files::explain_entry(context, &format!("Added game {number}."))
}

fn number_of(context: &Context, game: GameRef) -> usize {
    context.workspace.index_of(game).map_or(0, |index| index + 1)
}

/// Marks the game in view to be left out when its file is saved, or takes the mark back.
pub(crate) fn toggle_removal(context: &mut Context) -> Done {
    let game = context.in_view.ok_or("No game is chosen")?;
    let number = number_of(context, game);
    if context.workspace.is_removed(game) {
        context.workspace.keep_game(game)?;
        return context.said(format!("Game {number} stays"));
    }
    context.workspace.remove_games(vec![game])?;
    context.said(format!(
        "Game {number} will be removed when you save; {} undoes",
        context.key_for(Command::Undo)
    ))
}

/// Says what an undo or a redo did to the list, and keeps a game of it on the board.
fn follow(context: &mut Context, change: Undone, opposite: Command) -> Done {
    let way_back = format!("{} {}es", context.key_for(opposite), opposite.name());
    if change.games.is_empty() {
        let edited = counted(change.edited, "game");
        return context.said(format!(
            "Changed {edited} {}; {way_back}",
            if opposite == Command::Redo { "back" } else { "again" }
        ));
    }
    let (subject, verb) = match change.games[..] {
        [only] if context.workspace.number(only).is_some() => {
            (format!("Game {}", number_of(context, only)), "is")
        }
        [_] => ("The game".into(), "is"),
        _ => (counted(change.games.len(), "game"), "are"),
    };
    let will_be_removed = change.games.iter().any(|&game| context.workspace.is_removed(game));
    let news = if change.are_back {
        format!("{subject} {verb} back")
    } else if will_be_removed {
        format!("{subject} will be removed when you save")
    } else {
        format!("{subject} {verb} taken out again")
    };
    if context.left_on == LeftOn::Board {
        let has_left = context.in_view.is_some_and(|game| context.workspace.number(game).is_none());
        let came_from = change.came_from.filter(|&game| context.workspace.number(game).is_some());
        match (change.games.last(), came_from) {
            (Some(&game), _) if change.are_back => context.show_game(game, None)?,
            (_, Some(game)) if has_left => context.show_game(game, None)?,
            _ if has_left => files::show_beginning(context)?,
            _ => {}
        }
    }
    context.said(format!("{news}; {way_back}"))
}

/// Undoes the last adding or removing of games.
pub(crate) fn undo(context: &mut Context) -> Done {
    let change = context.workspace.undo_membership()?;
    follow(context, change, Command::Redo)
}

pub(crate) fn redo(context: &mut Context) -> Done {
    let change = context.workspace.redo_membership()?;
    follow(context, change, Command::Undo)
}
