//! Whole games one at a time, for commands that do not work on all cores.

use std::{
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
};

use anyhow::{Result, anyhow, bail};

use super::{Found, GameName, Input, found::GameTexts};
use crate::{
    cli::{
        AlreadyTold, Status,
        selection::{GameNumbers, Selection},
    },
    game::Game,
    library::Needs,
};

impl Input {
    /// One game, by its number from 1, with its problems reported.
    pub(in crate::cli) fn playable_game(&self, number: usize) -> Result<Game> {
        let selection = Selection { numbers: Some(GameNumbers::only(number)), ..Selection::default() };
        match self.with_games(&selection, |games| Ok(games.next()))? {
            Some((_, game)) if game.unplayable.is_none() => Ok(game),
            _ => bail!(AlreadyTold),
        }
    }

    /// Gives `use_games` the selected games, which are read only as it gets to them. A game that is
    /// past a limit is reported and left out.
    pub(in crate::cli) fn with_games<T>(
        &self,
        selection: &Selection,
        use_games: impl FnOnce(&mut dyn Iterator<Item = (GameName, Game)>) -> Result<T>,
    ) -> Result<T> {
        self.state().hides_bar = true;
        let (sender, receiver) = mpsc::sync_channel(0);
        let has_failed = &AtomicBool::new(false);
        // A user that has had enough lets the scan end as it should, with its index and its messages.
        let send = move |texts| {
            if sender.send(texts).is_err() && has_failed.load(Ordering::Relaxed) {
                bail!(AlreadyTold);
            }
            Ok(())
        };
        let read = |texts: GameTexts| {
            let mut games = Vec::new();
            let source = texts.source;
            let problems = texts.read(self, |name, reading| {
                if !reading.refused {
                    games.push((name, std::mem::take(&mut reading.game)));
                }
            });
            match problems {
                Ok(problems) => self.report(source, &problems),
                Err(error) => {
                    self.tell(&format!("plyback: {}", self.sources[source].unreadable(error)));
                    self.note(Status::BadInput);
                }
            }
            games
        };
        thread::scope(|scope| {
            let scanner =
                scope.spawn(|| self.scan(selection, Needs::TEXT, |found: Found| found.into_texts(), send));
            let mut games = receiver.into_iter().flat_map(read);
            let used = use_games(&mut games);
            has_failed.store(used.is_err(), Ordering::Relaxed);
            drop(games);
            let scanned = scanner.join().map_err(|_| anyhow!("the reading of the games failed"))?;
            let used = used?;
            scanned?;
            Ok(used)
        })
    }
}
