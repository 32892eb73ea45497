//! The viewer without a terminal: keys in, screens and files out.

use std::{
    fs,
    path::PathBuf,
    time::{Duration, Instant},
};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::{buffer::Buffer, layout::Rect};

use super::{
    actions::Beginning,
    app::App,
    board::BoardView,
    canvas::{Abilities, ColorDepth},
    command::CommandRow,
    keymap::Keymap,
    panels,
    pointer::{Click, Target},
    screens,
    terminal::Runtime,
    view::Body,
};
use crate::{
    library::Opener,
    pgn::{Source, encode, encoding_named, read_text, testing::*, to_pgn},
    store::{Folders, Settings},
};

mod commands;
mod entering;
mod explaining;
mod files;
mod library;
mod playing;
mod properties;
mod reading;
mod resuming;
mod saving;
mod studying;
mod switching;
mod training;

/// Only a failing test ever waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
const SCHOLAR: &str = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
const THREE: &str =
    "Club night\n\n[White \"A\"]\n1.e4 e5 *\n\n[White \"B\"]\n1.d4 d5 *\n\n[White \"C\"]\n1.c4 Ke7 Nf3 *\n";
const NAMED_KEYS: [(char, KeyCode); 11] = [
    ('\n', KeyCode::Enter),
    ('\t', KeyCode::Tab),
    ('⎋', KeyCode::Esc),
    ('→', KeyCode::Right),
    ('←', KeyCode::Left),
    ('↑', KeyCode::Up),
    ('↓', KeyCode::Down),
    ('⇱', KeyCode::Home),
    ('⇲', KeyCode::End),
    ('⌫', KeyCode::Backspace),
    ('⌦', KeyCode::Delete),
];

struct Viewer {
    runtime: Runtime,
    root: std::rc::Rc<tempfile::TempDir>,
}

fn board_of(app: &App) -> Box<BoardView<'_>> {
    match app.view().body {
        Body::Board(board) => board,
        _ => panic!("no game is on the board"),
    }
}

fn all_commands() -> Vec<CommandRow> {
    Keymap::new(panels::commands()).rows().cloned().collect()
}

/// The movetext of each game in a text.
fn games_in(text: &str) -> Vec<String> {
    read_text(text).iter().map(|reading| movetext(&reading.game)).collect()
}

impl Viewer {
    /// Another run in the same folder, which has opened nothing yet.
    fn beside(root: &std::rc::Rc<tempfile::TempDir>) -> Self {
        let settings =
            Settings { engine: Some("builtin".into()), review_nodes: Some(1500), ..Settings::default() };
        let folders = Folders::under(root.path());
        let opener = Opener::new(&folders, &settings, Default::default());
        Self { runtime: Runtime::new(folders, opener, settings, Vec::new()), root: root.clone() }
    }

    fn new() -> Self {
        Self::beside(&tempfile::tempdir().unwrap().into())
    }

    fn on(bytes: impl AsRef<[u8]>) -> Self {
        let viewer = Self::new();
        viewer.write("games.pgn", bytes);
        viewer.opening(&["games.pgn"], Beginning::Sources)
    }

    fn opening(mut self, names: &[&str], how: fn(Vec<Source>) -> Beginning) -> Self {
        let sources = names.iter().map(|name| Source::File(self.path(name))).collect();
        self.runtime.begin(how(sources)).unwrap();
        self.runtime.list_all_games();
        self
    }

    /// Another run on the same file.
    fn another(&self, how: fn(Vec<Source>) -> Beginning) -> Self {
        Self::beside(&self.root).opening(&["games.pgn"], how)
    }

    fn on_sample(name: &str) -> Self {
        let Some(Source::Sample { text, .. }) = Source::sample(name) else { panic!("no sample {name}") };
        Self::on(text)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn file(&self) -> String {
        self.read("games.pgn")
    }

    /// See `NAMED_KEYS`. `⌃` holds Ctrl for the next key, and `⌥` Alt. `⌂` types the test's folder,
    /// and `⏳` waits for the workers.
    fn keys(&mut self, keys: &str) -> &mut Self {
        let mut modifiers = KeyModifiers::NONE;
        for c in keys.replace('⌂', &format!("{}/", self.root.path().display())).chars() {
            match c {
                '⌃' => modifiers |= KeyModifiers::CONTROL,
                '⌥' => modifiers |= KeyModifiers::ALT,
                '⏳' => _ = self.settle(),
                _ => {
                    let code = NAMED_KEYS
                        .iter()
                        .find(|(own, _)| *own == c)
                        .map_or(KeyCode::Char(c), |&(_, code)| code);
                    let key = KeyEvent::new(code, std::mem::replace(&mut modifiers, KeyModifiers::NONE));
                    self.runtime.app.update(|app| app.key(key));
                }
            }
        }
        self
    }

    fn click(&mut self, target: Target) -> &mut Self {
        self.runtime.app.update(|app| app.click(Click::Press(Some(target))));
        self
    }

    fn wait_until(&mut self, is_done: impl Fn(&App) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !is_done(&self.runtime.app) {
            self.runtime.take_answer(Some(deadline));
            assert!(Instant::now() < deadline, "waited in vain on\n{}", self.screen(80, 24));
        }
        self
    }

    fn settle(&mut self) -> &mut Self {
        self.wait_until(|app| !app.is_waiting())
    }

    /// The run dies, and the next one is offered its work.
    fn restart(&mut self) -> &mut Self {
        *self = Self::beside(&self.root);
        // Another test's fork holds the dead run's lock for an instant.
        let is_offered = (0..1000).any(|_| {
            self.runtime.begin(Beginning::StartScreen).unwrap();
            self.runtime.app.view().dialog.is_some()
        });
        assert!(is_offered);
        self
    }

    fn board(&self) -> Box<BoardView<'_>> {
        board_of(&self.runtime.app)
    }

    fn here(&self) -> String {
        let open = self.board().open;
        open.game().label(open.cursor(), Default::default())
    }

    fn moves(&self) -> String {
        movetext(self.board().open.game())
    }

    fn pgn(&self) -> String {
        to_pgn(self.board().open.game())
    }

    fn tag(&self, name: &str) -> String {
        self.board().open.game().tags.get(name).unwrap_or_default().into()
    }

    fn is_unsaved(&self) -> bool {
        self.runtime.app.view().has_unsaved_work
    }

    fn journals(&self) -> usize {
        let entries = fs::read_dir(self.path("state/journals")).into_iter().flatten();
        entries.filter(|entry| entry.as_ref().unwrap().path().extension().unwrap() == "journal").count()
    }

    /// The open dialog's words, and the status line.
    fn said(&self) -> String {
        let view = self.runtime.app.view();
        let message = view.message.map(|message| message.text.clone());
        view.dialog.map(|dialog| dialog.words()).into_iter().chain(message).collect::<Vec<_>>().join("\n")
    }

    /// What the open panels say in plain mode.
    fn panel_words(&self) -> String {
        let (panels, board) = (self.runtime.app.view().panels.unwrap(), self.board());
        panels.beside(&board).filter_map(|(panel, beside)| panel.words(beside)).collect()
    }

    fn screen(&self, width: u16, height: u16) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let abilities =
            Abilities { depth: ColorDepth::True, blocks: Default::default(), has_pictures: false };
        screens::draw(&self.runtime.app.view(), &mut buffer, abilities, &mut Default::default());
        let rows = buffer.content.chunks(width.into());
        rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>())
            .collect::<Vec<_>>()
            .join("\n")
    }

    #[track_caller]
    fn says(&mut self, words: &str) -> &mut Self {
        assert!(self.said().contains(words), "'{words}' is not in '{}'", self.said());
        self
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        let screen = self.screen(80, 24);
        assert!(screen.contains(words), "'{words}' is not in\n{screen}");
        self
    }

    #[track_caller]
    fn hides(&mut self, words: &str) -> &mut Self {
        let screen = self.screen(200, 60);
        assert!(!screen.contains(words), "'{words}' is in\n{screen}");
        self
    }
}
