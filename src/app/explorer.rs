//! The opening explorer, which follows the cursor.

use std::path::PathBuf;

use super::{App, Effect, Exploring, Outcome, Panel, Screen};
use crate::{
    library::{Exploration, Query},
    rules::Position,
    store::Slot,
};

/// How far back the explorer looks for where a line left the known games.
const OPENING_PLIES: usize = 80;

#[derive(Default)]
pub(crate) struct Explorer {
    pub(crate) is_on: bool,
    /// As typed, such as `player:tal`.
    pub(crate) filter: String,
    /// Always of the cursor's position.
    pub(crate) found: Option<Exploration>,
    /// With no game here: the ply of the first position that no game has.
    pub(crate) left_at: Option<usize>,
    /// Of the first reading of the file's moves.
    pub(crate) progress: Option<f64>,
    asked: Option<(Position, String, Option<PathBuf>, u64, bool)>,
    generation: u64,
}

impl Explorer {
    /// Its moves, and then its top games.
    pub(crate) fn rows(&self) -> usize {
        self.found.as_ref().map_or(0, |found| found.moves.len() + found.top_games.len())
    }
}

impl App {
    pub(super) fn toggle_explorer(&mut self, filter: &str) -> Outcome {
        Query::parse_without_position(filter)?;
        if self.settings.reference.is_none() && self.document.file.catalog.len() == 0 {
            return Err("The explorer needs games: open a file, or name one with :set reference FILE".into());
        }
        self.explorer.is_on = !self.explorer.is_on || !filter.is_empty();
        // A bare name is a player's, whose repertoire is what people come for.
        self.explorer.filter = if filter.is_empty() || filter.contains(':') {
            filter.into()
        } else {
            format!("player:\"{filter}\"")
        };
        self.set_focus(self.explorer.is_on.then_some((Panel::Explorer, 0)));
        Ok(())
    }

    pub(super) fn keep_exploring(&mut self) {
        if !self.explorer.is_on || self.screen != Screen::Board {
            return;
        }
        let (position, reference) = (self.study.position().clone(), self.settings.reference.clone());
        let wanted = Some((
            position.clone(),
            self.explorer.filter.clone(),
            reference.clone(),
            self.list.file_version,
            self.flipped,
        ));
        if wanted != self.explorer.asked {
            let explorer = &mut self.explorer;
            (explorer.asked, explorer.found, explorer.left_at) = (wanted, None, None);
            explorer.generation += 1;
            let before = self.study.line.snapshots()[..self.study.line.ply()].iter().take(OPENING_PLIES);
            let earlier = before.map(|&id| self.study.game[id].position.clone()).collect();
            let filters = Query::parse(&explorer.filter).unwrap_or_default();
            self.effects.push(Effect::Explore(
                Exploring { generation: explorer.generation, reference, filters, position, earlier }.into(),
            ));
        }
    }

    pub(crate) fn explored(&mut self, generation: u64, answer: Result<(Exploration, Option<usize>), String>) {
        let explorer = &mut self.explorer;
        match answer {
            _ if generation != explorer.generation => {}
            Ok((mut all, left_at)) => {
                // A player's repertoire is the games with the colour at the bottom of the board.
                let own = if self.flipped { all.as_black.take() } else { all.as_white.take() };
                let found = own.map_or(all, |own| *own);
                (explorer.found, explorer.left_at, explorer.progress) = (Some(found), left_at, None);
            }
            Err(why) => {
                (explorer.is_on, explorer.asked, self.focus) = (false, None, None);
                self.warn(format!("The explorer cannot read {why}"));
            }
        }
    }

    /// Plays a move of the explorer, or opens one of its top games.
    pub(super) fn choose_in_explorer(&mut self, row: usize) -> Outcome {
        let Some(found) = &self.explorer.found else { return Ok(()) };
        if let Some(continuation) = found.moves.get(row) {
            return self.play_move(continuation.play);
        }
        let Some((index, ply)) =
            found.top_games.get(row - found.moves.len()).map(|top| (top.game - 1, top.ply))
        else {
            return Ok(());
        };
        match self.settings.reference.as_ref().map(|path| path.display().to_string()) {
            Some(name) => self.unless_unsaved("open it", move |app| {
                app.ask_for(Effect::Open(name.clone(), Some(super::Arrival::Game(index, ply))))
            }),
            None => {
                self.open_slot(Slot::Stored(index), Some(ply));
                Ok(())
            }
        }
    }
}
