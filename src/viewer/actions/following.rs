//! Going to the position that a row is about: in the repertoire that has it, or on a board of its own.

use std::path::Path;

use super::{games, players, tabs};
use crate::{
    document::{BoardLink, Within},
    game::SnapshotId,
    library::GameRef,
    rules::{Position, color_name},
    viewer::{
        command::Command,
        context::{Context, Done, Request},
    },
};

/// The first chapter that goes on from a position, or else the first that has it. Model games come last.
fn find_chapter(context: &Context, wanted: &Position) -> Option<GameRef> {
    let workspace = &context.workspace;
    let rank = |at: GameRef| {
        let game = workspace.peek(at).ok()?;
        let id = game.all().find(|&id| game[id].position == *wanted)?;
        Some(((game.result().is_known(), game[id].next().is_none()), at))
    };
    let chapters = (0..workspace.len()).filter_map(|index| rank(workspace.game_at(index)?));
    chapters.min_by_key(|&(rank, _)| rank).map(|(_, at)| at)
}

fn open_repertoire(context: &mut Context, path: &Path, link: &BoardLink) -> Done {
    tabs::go_to_file(context, path)?;
    let wanted = link.start.after_line(&link.plays);
    let chapter = find_chapter(context, &wanted).ok_or("The repertoire no longer has that position")?;
    let open = context.workspace.open_game(chapter)?;
    let here = open.game().all().find(|&id| open.game()[id].position == wanted).unwrap_or(SnapshotId::ROOT);
    let known_reply = link.reply.and_then(|reply| open.game().child_with(here, reply));
    open.go_along(known_reply.unwrap_or(here));
    // The engine looks only at positions of the game, and it is the answer to this move that is wanted.
    if let (Some(reply), None) = (link.reply, known_reply) {
        context.workspace.change(chapter)?.edit_and_go(|edit| edit.add(here, reply));
    }
    if let Some((games, name)) = &link.against {
        context.choices.lent_reference = Some(games.clone());
        context.choices.reference_filter = format!("{}:\"{}\"", !link.side, name.replace('"', ""));
    }
    context.show_game(chapter, None)?;
    context.choices.is_flipped = link.side.is_black();
    context.choices.explores_open_files = false;
    context.show(Command::Engine, true);
    context.show(Command::Explorer, true);
    let [save, back] = [Command::Save, Command::Findings].map(|command| context.key_for(command));
    let task = if link.reply.is_some() { "Type your answer" } else { "This is your repertoire" };
    context.said(format!("{task}; {save} saves, {back} goes back"))
}

fn explore(context: &mut Context, filter: &str, link: &BoardLink) -> Done {
    games::explore(context, filter)?;
    context.choices.is_flipped = link.side.is_black();
    for &play in link.plays.iter().chain(&link.reply) {
        context.request(Request::Look(play))?;
    }
    let [flip, back] = [Command::Flip, Command::Findings].map(|command| context.key_for(command));
    context.said(format!(
        "Their games with {}; {flip} turns to the other colour, {back} goes back",
        color_name(link.side)
    ))
}

pub(crate) fn follow(context: &mut Context, link: &BoardLink) -> Done {
    match &link.within {
        Within::Repertoire(path) => open_repertoire(context, path, link),
        Within::GamesOf(name) => {
            let link = link.clone();
            players::explore_player(context, &name.clone(), move |context, filter| {
                explore(context, filter, &link)
            })
        }
    }
}
