//! The table of the event that the game in view belongs to.

use std::rc::Rc;

use super::games;
use crate::{
    jobs::table,
    library::{Filter, Match},
    task::Task,
    text::folded,
    viewer::{
        context::{Context, Done},
        dialogs::CrossTable,
    },
};

pub(super) fn command(context: &mut Context) -> Done {
    let game = context.in_view.ok_or("No game is chosen")?;
    let event = context.workspace.summary(game).ok_or("No game is chosen")?.event;
    let (library, selection) =
        (context.workspace.library(), Filter::of_flags(&[("event", event.clone())])?.into());
    let work = move |task: &Task| {
        let mut tables: Vec<_> = table::run(&library, &selection, task)?
            .filter(|table| {
                table.has_game(game.into()) || folded(&table.event).starts_with(&folded(event.trim()))
            })
            .collect();
        // A copy of a game is in no table.
        let own = tables.iter().position(|table| table.has_game(Match::from(game))).unwrap_or(0);
        Ok((own < tables.len()).then(|| tables.swap_remove(own)))
    };
    context.run_job("Making the table", work, |context, table| {
        let table = table.ok_or("The games of this event name no players")?;
        context.open_dialog(CrossTable::new(table, Rc::new(games::show_picked)))
    })
}
