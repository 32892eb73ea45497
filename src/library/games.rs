//! Whole games one at a time, for jobs that set their own pace.

use std::{
    sync::mpsc::{self, Receiver},
    thread::{self, JoinHandle},
};

use super::{GameRef, Library, ScanError, Selection, Texts};
use crate::{game::Game, task::Task};

/// A game that is past a limit is told to the task, and left out. Stopping the task does not end the
/// games, since a stopped review still passes on those that it did not reach.
pub(crate) struct Games {
    inbox: Receiver<Texts>,
    in_hand: Option<Texts>,
    scanner: Option<JoinHandle<Result<(), ScanError>>>,
    task: Task,
}

impl Library {
    pub(crate) fn games(&self, selection: &Selection, task: &Task) -> Games {
        let (outbox, inbox) = mpsc::sync_channel(0);
        let task = task.in_background();
        let (library, selection, scanning) = (self.clone(), selection.clone(), task.clone());
        let scanner = thread::spawn(move || {
            library.scan_texts(&selection, &scanning, Ok, |texts| {
                // Nobody may want more games, but the scan still ends with its index and its notices.
                let _ = outbox.send(texts);
                Ok(())
            })
        });
        Games { inbox, in_hand: None, scanner: Some(scanner), task }
    }

    /// The first selected game, if it can be played.
    pub(crate) fn first_game(&self, selection: &Selection, task: &Task) -> Result<Option<Game>, ScanError> {
        let mut games = self.games(selection, task);
        let first = games.next();
        games.finish()?;
        Ok(first.map(|(_, game)| game).filter(|game| game.unplayable.is_none()))
    }
}

impl Games {
    /// Waits for the scan to end, and gives the reason why it gave no games or too few.
    pub(crate) fn finish(mut self) -> Result<(), ScanError> {
        self.inbox = mpsc::channel().1;
        self.scanner.take().and_then(|scanner| scanner.join().ok()).unwrap_or(Err(ScanError::NothingRead))
    }
}

impl Drop for Games {
    fn drop(&mut self) {
        self.task.stop();
    }
}

impl Iterator for Games {
    type Item = (GameRef, Game);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let mut texts = self.in_hand.take().or_else(|| self.inbox.recv().ok())?;
            let read = texts.read_next().unwrap_or_else(|error| {
                self.task.error(error);
                None
            });
            let read =
                read.map(|read| (read.at.game, std::mem::take(&mut read.reading.game), read.reading.refused));
            texts.tell_problems(&self.task);
            if let Some((at, game, is_refused)) = read {
                self.in_hand = Some(texts);
                if !is_refused {
                    return Some((at, game));
                }
            }
        }
    }
}
