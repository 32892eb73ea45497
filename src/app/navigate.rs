//! Moving the cursor along and between lines.

use std::time::Duration;

use shakmaty::Color;

use super::{App, Outcome};
use crate::{
    game::{Line, Place, SnapshotId},
    rules::MoveNumber,
};

const PAUSES_MS: [u64; 7] = [4000, 2500, 1500, 1000, 600, 300, 150];

pub(crate) struct Autoplay {
    pub(crate) is_on: bool,
    speed: usize,
}

impl Default for Autoplay {
    fn default() -> Self {
        Self { is_on: false, speed: 3 }
    }
}

impl Autoplay {
    pub(crate) fn pause(&self) -> Duration {
        Duration::from_millis(PAUSES_MS[self.speed])
    }
}

impl App {
    pub(crate) fn bottom(&self) -> Color {
        Color::from_white(!self.flipped)
    }

    pub(super) fn flip(&mut self) -> Outcome {
        self.flipped = !self.flipped;
        Ok(())
    }

    /// Drops whatever belonged to the position that the cursor has left.
    pub(super) fn arrived(&mut self) -> Outcome {
        self.entry.clear();
        self.set_focus(
            self.focus.filter(|&(panel, _)| panel == super::Panel::Explorer).map(|(panel, _)| (panel, 0)),
        );
        Ok(())
    }

    pub(super) fn step(&mut self, plies: isize) -> Outcome {
        self.autoplay.is_on = false;
        self.study.line.set_ply(self.study.line.ply().saturating_add_signed(plies));
        self.arrived()
    }

    /// Goes anywhere in the tree, and remembers from where.
    pub(super) fn jump(&mut self, id: SnapshotId) -> Outcome {
        let (here, [back, forward]) = (self.study.cursor(), &mut self.study.jumps);
        if here != id {
            back.push(here);
            forward.clear();
        }
        self.autoplay.is_on = false;
        self.study.go(id);
        self.arrived()
    }

    pub(crate) fn go_to_ply(&mut self, ply: usize) -> Outcome {
        self.jump(self.study.line.snapshots()[ply.min(self.study.line.last_ply())])
    }

    /// On the current line, or on the main line if only that is long enough.
    pub(super) fn go_to_move(&mut self, number: MoveNumber) -> Outcome {
        let game = &self.study.game;
        let on = |line: &Line| line.find(game, Place::Move(number)).map(|ply| line.snapshots()[ply]);
        match on(&self.study.line).or_else(|_| on(&Line::main(game))) {
            Ok(id) => self.jump(id),
            Err(_) if number.number == 0 => self.go_to_ply(0),
            Err(error) => Err(super::capitalised(error)),
        }
    }

    pub(super) fn retrace(&mut self, back: bool) -> Outcome {
        let (from, to) = if back { (0, 1) } else { (1, 0) };
        while let Some(id) = self.study.jumps[from].pop() {
            if self.study.holds(id) {
                let here = self.study.cursor();
                self.study.jumps[to].push(here);
                self.study.go(id);
                return self.arrived();
            }
        }
        Err(if back { "No earlier jump" } else { "No later jump" }.into())
    }

    /// At a fork, chooses what a step forward will play. Just after one, switches the last move.
    pub(super) fn choose_line(&mut self, down: bool) -> Outcome {
        let (game, line) = (&self.study.game, &self.study.line);
        let forks =
            |id: &SnapshotId| game[*id].parent().is_some_and(|parent| game[parent].children().len() > 1);
        let current = line
            .next()
            .filter(forks)
            .or(Some(line.cursor()).filter(forks))
            .ok_or("There is no other line here")?;
        let choices = game[game[current].parent().unwrap_or_default()].children();
        let at = choices.iter().position(|&choice| choice == current).unwrap_or(0);
        let (chosen, ply) =
            (choices[(at + if down { 1 } else { choices.len() - 1 }) % choices.len()], line.ply());
        self.study.line = Line::through(game, chosen);
        self.study.line.set_ply(ply);
        self.arrived()
    }

    /// To where the current line leaves the game.
    pub(super) fn return_to_game(&mut self) -> Outcome {
        let game = &self.study.game;
        let outermost = game.backward(self.study.cursor()).filter(|&id| game.starts_variation(id)).last();
        let fork = outermost.and_then(|id| game[id].parent()).unwrap_or(self.study.cursor());
        self.jump(fork)?;
        self.study.line = Line::through(&self.study.game, fork);
        self.said(if outermost.is_some() { "Back in the game" } else { "This is the game's own line" })
    }

    pub(super) fn toggle_autoplay(&mut self) -> Outcome {
        if self.is_engine_waiting() {
            return self.let_engine_move();
        }
        if self.study.seats.is_some_and(|seats| seats.are_both_engines()) && self.study.line.next().is_none()
        {
            self.analyst.is_held = true;
            return Ok(());
        }
        self.autoplay.is_on = !self.autoplay.is_on;
        if self.autoplay.is_on && self.study.line.next().is_none() {
            self.study.line.set_ply(0);
        }
        Ok(())
    }

    pub(super) fn change_speed(&mut self, faster: bool) -> Outcome {
        self.autoplay.speed =
            self.autoplay.speed.saturating_add_signed(if faster { 1 } else { -1 }).min(PAUSES_MS.len() - 1);
        self.said(format!("Autoplay: {} s a move", self.autoplay.pause().as_secs_f64()))
    }

    /// Autoplay's pause is over.
    pub(crate) fn tick(&mut self) {
        self.attempt(|app| app.step(1));
        self.autoplay.is_on = self.study.line.next().is_some();
    }
}
