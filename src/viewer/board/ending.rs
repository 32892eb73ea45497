//! Ending a game by word: a result that is typed, a resignation or a draw.

use shakmaty::Outcome;

use super::{Board, side_named};
use crate::{
    game::{Game, SnapshotId},
    rules::{Ending, color_name},
    viewer::{
        command::Command,
        context::{Context, Done},
        dialogs::Menu,
        workspace::MoveRef,
    },
};

/// Why a game is over at a snapshot: by the rules, or by the players' word.
pub(crate) fn ending_at(game: &Game, id: SnapshotId) -> Option<String> {
    match game.ending(id) {
        Some(ending) => Some(ending.to_string()),
        None => game[id].notes().command("ended").map(|reason| format!("{reason}.")),
    }
}

/// Ends a line at its last move. Only the main line's end can give the game its result.
fn declare(context: &mut Context, last: MoveRef, ending: Ending) -> Done {
    let open = context.workspace.change_at(last)?;
    let game = open.game();
    let is_main = last.snapshot == game.end();
    if ending_at(game, last.snapshot).is_some() || (is_main && game.result().is_known()) {
        return Err("The game is over already".into());
    }
    open.edit_and_go(|edit| {
        edit.notes(last.snapshot, |notes| {
            notes.set_command("ended", Some(ending.reason));
            notes.after.push(format!("{ending}."));
        });
        if is_main {
            edit.set_result(Outcome::Known(ending.outcome));
            if ending.is_on_time {
                edit.tags(|tags| tags.set("Termination", "time forfeit"));
            }
        }
        last.snapshot
    });
    context.said(ending.to_string())
}

impl Board {
    fn last_move(&self, context: &Context) -> Result<MoveRef, String> {
        Ok(MoveRef { game: self.game, snapshot: self.open(context)?.leaf() })
    }

    pub(crate) fn declare(&mut self, context: &mut Context, ending: Ending) -> Done {
        declare(context, self.last_move(context)?, ending)
    }

    pub(super) fn set_result(&mut self, context: &mut Context, result: Outcome) -> Done {
        let open = context.workspace.change(self.game)?;
        let game = open.game();
        if let Some(ending) =
            game.ending(game.end()).filter(|ending| Outcome::Known(ending.outcome) != result)
        {
            return Err(format!("The board says otherwise. {ending}. :tag Result {result} sets it anyway"));
        }
        let has_players = game.tags.known("White").is_some();
        open.edit(|edit| edit.set_result(result));
        let next = if has_players { (Command::Save, "saves") } else { (Command::Tag, "names the players") };
        context.said(format!("Result: {result}; {} {}", context.key_for(next.0), next.1))
    }

    /// Without a colour, the person resigns against the engine, and else the side to move does.
    pub(crate) fn resign(&mut self, context: &mut Context, named: &str) -> Done {
        let open = self.open(context)?;
        let person = open.playing.and_then(|playing| playing.seats.lone_person());
        let loser = side_named(named)?.or(person).unwrap_or(open.game()[open.leaf()].position.turn());
        self.declare(context, Ending::win(!loser, loser.fold_wb("White resigns", "Black resigns")))
    }

    pub(crate) fn offer_draw(&mut self, context: &mut Context) -> Done {
        let last = self.last_move(context)?;
        let game = self.open(context)?.game();
        if let Some(claim) = game.claimable_draw(last.snapshot) {
            return declare(context, last, claim);
        }
        let other = color_name(!game[last.snapshot].position.turn());
        let menu = Menu::new("A draw is offered")
            .text(format!("There is no draw to claim. Does {other} agree to one?"))
            .keyed('y', "Yes, a draw", move |context| declare(context, last, Ending::draw("Agreed")))
            .keyed('n', "No, play on", |_| Ok(()));
        context.open_dialog(menu)
    }
}
