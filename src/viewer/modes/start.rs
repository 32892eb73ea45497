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

impl StartView {
    /// Opens on the latest file, or else on the first sample.
    pub(crate) fn new(context: &Context) -> Self {
        let mut items = vec![StartItem::Open, StartItem::NewGame, StartItem::PlayEngine];
        items.extend([StartItem::Fetch, StartItem::Train, StartItem::Jobs]);
        let selected = items.len();
        items.extend(context.workspace.recent_files().into_iter().take(RECENT_SHOWN).map(StartItem::Recent));
        items.extend(SAMPLES.iter().map(|&(name, pgn)| StartItem::Sample { name, pgn }));
        Self { items, selected, due: context.trained.headline.clone() }
    }

    pub(super) fn key(&mut self, context: &mut Context, code: KeyCode) -> Option<Done> {
        Some(match code {
            KeyCode::Enter | KeyCode::Char(' ') => self.open(context, self.selected),
            KeyCode::Char('o' | 'l') => files::load(context, ""),
            KeyCode::Char('n') => new_game::ask(context),
            KeyCode::Char('p') => new_game::ask_for_engine_game(context),
            KeyCode::Char('g') => context.then_run(Command::Fetch),
            KeyCode::Char('t') => context.then_run(Command::Train),
            KeyCode::Char('w') => context.then_run(Command::Jobs),
            _ => {
                self.selected = moved(self.selected, self.items.len(), code)?;
                Ok(())
            }
        })
    }

    pub(super) fn open(&self, context: &mut Context, row: usize) -> Done {
        match self.items.get(row) {
            Some(StartItem::Open) => files::load(context, ""),
            Some(StartItem::NewGame) => new_game::ask(context),
            Some(StartItem::PlayEngine) => new_game::ask_for_engine_game(context),
            Some(StartItem::Fetch) => context.then_run(Command::Fetch),
            Some(StartItem::Train) => context.then_run(Command::Train),
            Some(StartItem::Jobs) => context.then_run(Command::Jobs),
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
