//! A game under way: whose move it is, and how it ends.

use shakmaty::{Color, Outcome as GameResult};

use super::{App, Menu, Outcome, commands::side};
use crate::{
    engine::EngineChoice,
    rules::{Ending, color_name},
    store::Seats,
};

impl App {
    pub(super) fn take_seats(&mut self, seats: Seats) {
        self.study.seats = Some(seats);
        self.analyst.begin_play(self.study.cursor());
        if seats.white_is_engine != seats.black_is_engine {
            self.flipped = seats.white_is_engine;
        }
        let variant = self.study.position().variant();
        match EngineChoice::new(&self.settings).is_passed_over(variant) {
            true => self.say("Outside engines play chess only, so the built-in one plays Dōbutsu"),
            false if seats.are_both_engines() => {
                self.say(format!("{} pauses the engines", self.keymap.hint("autoplay")))
            }
            false => self.say(format!("Type a move and Enter; {} takes it back", self.keymap.hint("undo"))),
        }
    }

    pub(crate) fn is_engine_seat(&self, color: Color) -> bool {
        self.study.seats.is_some_and(|seats| color.fold_wb(seats.white_is_engine, seats.black_is_engine))
    }

    /// Why the game being played is over at the cursor: by the rules, or by the players' word.
    pub(crate) fn game_over(&self) -> Option<String> {
        let (game, here) = (&self.study.game, self.study.cursor());
        self.study.seats?;
        let declared = game[here].notes().command("ended").map(|reason| format!("{reason}."));
        game.ending(here).map(|ending| ending.to_string()).or(declared)
    }

    /// Whether the engine is to move at the cursor. It never answers in the middle of a line.
    pub(super) fn is_engines_turn(&self) -> bool {
        let is_live = self.study.line.next().is_none() || self.analyst.live_at == Some(self.study.cursor());
        self.is_engine_seat(self.study.position().turn())
            && is_live
            && self.training.is_none()
            && self.game_over().is_none()
    }

    /// After a takeback or a failure, the engine moves only when told to.
    pub(crate) fn is_engine_waiting(&self) -> bool {
        self.analyst.is_held && self.is_engines_turn()
    }

    pub(super) fn let_engine_move(&mut self) -> Outcome {
        self.analyst.is_held = false;
        Ok(())
    }

    pub(super) fn announce_ending(&mut self) -> Outcome {
        let (game, here) = (&self.study.game, self.study.cursor());
        let Some(ending) = self.game_over().or(game.ending(here).map(|ending| ending.to_string())) else {
            if let Some(claim) = game.claimable_draw(here).filter(|_| self.study.seats.is_some()) {
                self.say(format!("{}: :draw claims a draw", claim.reason));
            }
            return Ok(());
        };
        self.say(ending.clone());
        if self.study.seats.is_none() || !self.dialogs.is_empty() {
            return Ok(());
        }
        let menu = Menu::new("Game over")
            .text(ending)
            .item("Save the game", |app| app.save("", false))
            .item("Review it", |app| app.stop_playing().and_then(|()| app.review("")))
            .item("Back to the board", |_| Ok(()));
        self.open_dialog(menu.yielding())
    }

    pub(super) fn play_menu(&mut self) -> Outcome {
        if self.study.seats.is_none() {
            return self.play_on_menu();
        }
        self.open_dialog(
            self.command_menu(
                "This game",
                &["hint", "undo", "draw", "resign", "stop"].map(|name| (name, "")),
            ),
        )
    }

    pub(super) fn stop_playing(&mut self) -> Outcome {
        if self.training.is_some() {
            return self.end_training();
        }
        self.study.seats.take().ok_or("No game is being played")?;
        self.said("Playing has stopped; moves now go into the study")
    }

    /// Ends the line at its last move. Only the main line's end can give the game its result.
    fn declare(&mut self, ending: Ending) -> Outcome {
        let (game, last) = (&self.study.game, self.study.line.snapshots()[self.study.line.last_ply()]);
        let is_main = last == game.end();
        if game.ending(last).is_some()
            || game[last].notes().command("ended").is_some()
            || (is_main && game.result().is_known())
        {
            return Err("The game is over already".into());
        }
        self.study.edit(|edit| {
            edit.notes(last, |notes| {
                notes.set_command("ended", Some(ending.reason));
                notes.after.push(format!("{ending}."));
            });
            if is_main {
                edit.set_result(GameResult::Known(ending.outcome));
            }
            last
        });
        self.say(ending.to_string());
        self.announce_ending()
    }

    pub(super) fn resign(&mut self, named: &str) -> Outcome {
        let turn = self.study.game[self.study.line.snapshots()[self.study.line.last_ply()]].position.turn();
        let loser = side(named)?.unwrap_or(if self.is_engine_seat(turn) && !self.is_engine_seat(!turn) {
            !turn
        } else {
            turn
        });
        self.declare(Ending::win(!loser, loser.fold_wb("White resigns", "Black resigns")))
    }

    pub(super) fn draw(&mut self) -> Outcome {
        let last = self.study.line.snapshots()[self.study.line.last_ply()];
        if let Some(claim) = self.study.game.claimable_draw(last) {
            return self.declare(claim);
        }
        if let Some(engine) = Color::ALL.into_iter().find(|&color| self.is_engine_seat(color)) {
            let is_no_better = self.analyst.last_played_score.is_some_and(|score| score.clamped(engine) <= 0);
            return match is_no_better && self.study.line.last_ply() >= 30 {
                true => self.declare(Ending::draw("Agreed")),
                false => Err("There is no draw to claim, and the engine plays on".into()),
            };
        }
        let other = color_name(!self.study.game[last].position.turn());
        let menu = Menu::new("A draw is offered")
            .text(format!("There is no draw to claim. Does {other} agree to one?"))
            .keyed('y', "Yes, a draw", |app| app.declare(Ending::draw("Agreed")))
            .keyed('n', "No, play on", |_| Ok(()));
        self.open_dialog(menu)
    }
}
