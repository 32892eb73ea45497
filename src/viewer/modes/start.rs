//! The start screen.

use crossterm::event::KeyCode;

use crate::{
    pgn::{SAMPLES, Source},
    viewer::{
        actions::{files, new_game},
        command::Command,
        context::{Context, Done},
        dialogs::moved,
        remark::Hint,
        view::{StartItem, StartView},
    },
};

const RECENT_SHOWN: usize = 4;

/// The first rows, each with its letter.
const COMMANDS: [(char, &str, Command); 6] = [
    ('o', "Open a file…", Command::Load),
    ('n', "New game or analysis board…", Command::NewGame),
    ('p', "Play the engine…", Command::PlayOn),
    ('g', "Get my games…", Command::Fetch),
    ('t', "Train a repertoire or exercises…", Command::Train),
    ('w', "What else: report, prepare, teach…", Command::Jobs),
];

impl StartView {
    /// Opens on the latest file, or else on the first sample.
    pub(crate) fn new(context: &Context) -> Self {
        let mut items =
            Vec::from(COMMANDS.map(|(key, label, command)| StartItem::Command { key, label, command }));
        let selected = items.len();
        items.extend(context.workspace.recent_files().into_iter().take(RECENT_SHOWN).map(StartItem::Recent));
        items.extend(SAMPLES.iter().map(|&(name, pgn)| StartItem::Sample { name, pgn }));
        Self { items, selected }
    }

    pub(super) fn key(&mut self, context: &mut Context, code: KeyCode) -> Option<Done> {
        Some(match code {
            KeyCode::Enter | KeyCode::Char(' ') => self.open(context, self.selected),
            KeyCode::Char('l') => files::load(context, ""),
            KeyCode::Char(letter) => {
                self.open(context, COMMANDS.iter().position(|&(key, ..)| key == letter)?)
            }
            _ => {
                self.selected = moved(self.selected, self.items.len(), code)?;
                Ok(())
            }
        })
    }

    pub(super) fn open(&self, context: &mut Context, row: usize) -> Done {
        match self.items.get(row) {
            // With no game to play on from, playing starts a new one.
            Some(StartItem::Command { command: Command::PlayOn, .. }) => {
                new_game::ask_for_engine_game(context)
            }
            Some(&StartItem::Command { command, .. }) => context.then_run(command),
            Some(StartItem::Recent(path)) => files::load_sources(context, vec![Source::File(path.clone())]),
            Some(&StartItem::Sample { name, pgn }) => {
                files::load_sources(context, vec![Source::Sample { name, text: pgn }])
            }
            None => Ok(()),
        }
    }
}

pub(super) fn hints() -> Vec<Hint> {
    let mut hints = vec![Hint::plain("↑↓", "choose"), Hint::key(KeyCode::Enter, "open")];
    let letters = [('o', "open a file"), ('n', "new game"), (',', "settings"), ('q', "quit"), ('?', "help")];
    hints.extend(letters.map(|(letter, word)| Hint::key(KeyCode::Char(letter), word)));
    hints
}
