//! The start screen.

use std::path::PathBuf;

use crossterm::event::KeyCode;

use super::{App, Outcome, dialog::moved};
use crate::pgn::SAMPLES;

const RECENT_SHOWN: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum StartItem {
    Open,
    NewGame,
    Recent(PathBuf),
    /// Its name and its PGN.
    Sample(&'static str, &'static str),
}

#[derive(Default)]
pub(crate) struct Start {
    pub(crate) items: Vec<StartItem>,
    pub(crate) selected: usize,
}

impl Start {
    /// Opens on the latest file, or else on the first sample.
    pub(crate) fn new(recent: Vec<PathBuf>) -> Self {
        let recent = recent.into_iter().take(RECENT_SHOWN).map(StartItem::Recent);
        let samples = SAMPLES.iter().map(|&(name, text)| StartItem::Sample(name, text));
        Self {
            items: [StartItem::Open, StartItem::NewGame].into_iter().chain(recent).chain(samples).collect(),
            selected: 2,
        }
    }
}

impl App {
    pub(super) fn start_key(&mut self, code: KeyCode) -> Option<Outcome> {
        let row = match code {
            KeyCode::Enter | KeyCode::Char(' ') => self.start.selected,
            KeyCode::Char('o' | 'l') => 0,
            KeyCode::Char('n') => 1,
            _ => {
                self.start.selected = moved(self.start.selected, self.start.items.len(), code)?;
                return Some(Ok(()));
            }
        };
        Some(self.open_start_item(row))
    }

    pub(super) fn open_start_item(&mut self, row: usize) -> Outcome {
        match self.start.items.get(row).cloned() {
            Some(StartItem::Open) => self.load(""),
            Some(StartItem::NewGame) => self.new_game_menu(None),
            Some(StartItem::Recent(path)) => self.load(&path.to_string_lossy()),
            Some(StartItem::Sample(name, _)) => self.ask_for(super::Effect::OpenSample(name)),
            None => Ok(()),
        }
    }

    pub(crate) fn files_remembered(&mut self, recent: Vec<PathBuf>) {
        self.start = Start::new(recent);
    }

    pub(super) fn go_home(&mut self) -> Outcome {
        self.unless_unsaved("leave", |app| {
            app.drop_document();
            Ok(())
        })
    }
}
