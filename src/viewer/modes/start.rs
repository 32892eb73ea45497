//! The start screen.

use crossterm::event::KeyCode;

use crate::{
    pgn::{SAMPLES, Source},
    viewer::{
        actions::{files, games, guide, new_game},
        command::Command,
        context::{Context, Done},
        dialogs::moved,
        remark::Hint,
        view::{StartItem, StartView},
    },
};

const RECENT_SHOWN: usize = 3;

type Way = (&'static str, Command);

/// For whoever only wants a board. They lead, until plyback knows the user or has cards for them.
const TO_A_BOARD: [Way; 3] = [
    ("Open a file…", Command::Open),
    ("New game or analysis board…", Command::NewGame),
    ("Play the engine…", Command::PlayOn),
];
const CATCH_UP: Way = ("Catch up: from my new games to cards", Command::CatchUp);
const TRAIN: Way = ("Train a repertoire or puzzles…", Command::Train);
const PEOPLE: Way = ("You and your pupils…", Command::People);
const JOBS: Way = (guide::TITLE, Command::Jobs);

impl StartView {
    /// It opens on what a returning user came for, else on the latest file, and else on the first sample.
    pub(crate) fn new(context: &Context) -> Self {
        let people = context.workspace.people().unwrap_or_default();
        let has_games = people.iter().any(|person| person.is_user && person.games.is_some());
        let is_training = context.workspace.is_training();
        let is_returning = is_training || !people.is_empty();
        let own = [CATCH_UP, TRAIN, PEOPLE];
        let ways = if is_returning { [own, TO_A_BOARD] } else { [TO_A_BOARD, own] }
            .into_iter()
            .flatten()
            .chain([JOBS]);
        let mut items: Vec<_> = ways.map(|(label, command)| StartItem::Command { label, command }).collect();
        let selected = match (has_games, is_training, is_returning) {
            (true, ..) => 0,
            (_, true, _) => 1,
            (.., true) => 2,
            _ => items.len(),
        };
        items.extend(context.workspace.recent_files().into_iter().take(RECENT_SHOWN).map(StartItem::Recent));
        items.extend(SAMPLES.iter().map(|&(name, pgn)| StartItem::Sample { name, pgn }));
        Self { items, selected }
    }

    pub(super) fn key(&mut self, context: &mut Context, code: KeyCode) -> Option<Done> {
        Some(match code {
            KeyCode::Enter | KeyCode::Char(' ') => self.open(context, self.selected),
            KeyCode::Char(digit @ '1'..='7') => self.open(context, digit as usize - '1' as usize),
            _ => {
                self.selected = moved(self.selected, self.items.len(), code)?;
                Ok(())
            }
        })
    }

    pub(super) fn open(&self, context: &mut Context, row: usize) -> Done {
        match self.items.get(row) {
            Some(StartItem::Command { command: Command::Train, .. }) if context.trained.for_today > 0 => {
                context.then_run_with(Command::Train, "due")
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

/// With no game at hand, these start from the first move. None for another command.
pub(super) fn run(context: &mut Context, command: Command, argument: &str) -> Option<Done> {
    Some(match command {
        Command::PlayOn => new_game::ask_for_engine_game(context),
        Command::Explorer => games::explore(context, argument),
        _ => return None,
    })
}

pub(super) fn hints(context: &Context) -> Vec<Hint> {
    let mut hints = vec![Hint::plain("↑↓", "or a number"), Hint::key(KeyCode::Enter, "choose")];
    let commands = [
        (Command::Explorer, "explorer"),
        (Command::Set, "settings"),
        (Command::Quit, "quit"),
        (Command::Help, "help"),
    ];
    hints.extend(commands.map(|(command, word)| Hint::command(&context.keymap, command, word)));
    hints
}
