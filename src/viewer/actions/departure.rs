//! Going to where a game left what is known: the user's repertoire, the book, or the reference games.

use std::sync::Arc;

use super::players::hold_reference;
use crate::{
    game::Game,
    library::{Filter, GameRef, Library, ScanError},
    review::first_ply_out_of_book,
    rules::color_name,
    task::Task,
    viewer::{
        command::Command,
        context::{Context, Done},
    },
};

const DEEPEST_PLY: usize = 80;
/// A game that is unknown for so many half-moves stays so.
const TRANSPOSING_PLIES: usize = 4;

/// The first half-move whose position no other game has.
fn first_new_ply(game: &Game, reference: &Library, task: &Task) -> Result<Option<usize>, ScanError> {
    let mut first_new = None;
    // A game may come back to known ground by another order of moves, so the last departure counts.
    for (ply, id) in game.main_line().enumerate().take(DEEPEST_PLY) {
        let games =
            reference.explore(&Filter::default().reaching(game[id].position.clone()), task)?.tally.games;
        first_new = if games > 0 { None } else { first_new.or(Some(ply)) };
        if first_new.is_some_and(|first| ply >= first + TRANSPOSING_PLIES) {
            break;
        }
    }
    Ok(first_new.filter(|&ply| ply > 0))
}

pub(crate) fn go_to_next(context: &mut Context) -> Done {
    let at = context.in_view.ok_or("No game is chosen")?;
    let Some(path) =
        context.settings.reference.clone().filter(|path| context.workspace.file_at(path).is_none())
    else {
        return go(context, at, None);
    };
    let (game, kept, opener) =
        (context.workspace.peek(at)?, Arc::clone(&context.reference), context.workspace.opener().clone());
    let work =
        move |task: &Task| Ok(first_new_ply(&game, &hold_reference(&kept, &path, &opener, task)?, task)?);
    context.run_job("Looking in the reference games", work, move |context, ply| go(context, at, ply))
}

/// The repertoire comes first. From one place, the key goes on to the next.
fn go(context: &mut Context, at: GameRef, out_of_reference: Option<usize>) -> Done {
    let game = context.workspace.peek(at)?;
    let sides = [context.bottom(), !context.bottom()];
    let of_repertoire =
        sides.into_iter().find_map(|side| Some((side, context.trained.departure(&game, side)?)));
    let mut places: Vec<(usize, String)> = Vec::new();
    let all = [
        of_repertoire.map(|(side, departure)| {
            (departure.ply + 1, format!("your repertoire for {}", color_name(side)))
        }),
        first_ply_out_of_book(&game).map(|(ply, opening)| (ply, format!("the book: {opening}"))),
        out_of_reference.map(|ply| (ply, "the reference games".to_owned())),
    ];
    for (ply, what) in all.into_iter().flatten() {
        match places.iter_mut().find(|(known, _)| *known == ply) {
            Some((_, words)) => *words += &format!(", and {what}"),
            None => places.push((ply, what)),
        }
    }
    let here = context.workspace.game(at).ok().map(|open| open.line.ply());
    let next = places.iter().position(|&(ply, _)| Some(ply) == here).map_or(0, |place| place + 1);
    let (ply, what) = places
        .iter()
        .cycle()
        .nth(next)
        .ok_or("This game leaves neither the book nor a repertoire of yours")?;
    context.show_game(at, Some(*ply))?;
    let more = if places.len() > 1 {
        format!("; {} again goes on", context.key_for(Command::Departure))
    } else {
        String::new()
    };
    context.said(format!("This move left {what}{more}"))
}
