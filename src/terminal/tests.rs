//! The viewer without a terminal: keys in, state and files out.

use std::{fs, path::PathBuf};

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use fastrand::Rng;
use proptest::prelude::*;
use ratatui::{buffer::Buffer, layout::Rect};

use super::Runtime;
use crate::{
    app::{Click, Dialog, Target},
    pgn::{Encoding, Source, testing::*, to_pgn},
    store::{Folders, Settings},
    ui::{self, ColorDepth},
};

mod saving;
mod studying;

struct Viewer {
    runtime: Runtime,
    root: tempfile::TempDir,
}

fn runtime(root: &tempfile::TempDir) -> Runtime {
    let settings = Settings { engine: Some("builtin".into()), review_nodes: 1500, ..Settings::default() };
    Runtime::new(Folders::under(root.path()), settings, Vec::new(), None)
}

impl Viewer {
    fn on(bytes: impl AsRef<[u8]>) -> Self {
        let root = tempfile::tempdir().unwrap();
        let mut viewer = Self { runtime: runtime(&root), root };
        fs::write(viewer.path("games.pgn"), bytes).unwrap();
        viewer.runtime.open(Source::File(viewer.path("games.pgn"))).unwrap();
        viewer.runtime.games_up_to(usize::MAX);
        viewer
    }

    fn on_sample(name: &str) -> Self {
        let Some(Source::Sample { text, .. }) = Source::sample(name) else { panic!("no sample {name}") };
        Self::on(text)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    fn file(&self) -> String {
        fs::read_to_string(self.path("games.pgn")).unwrap()
    }

    /// `\n` is Enter, `⎋` Esc, `↷` Ctrl-R, `⇱` Home and `⇲` End.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for c in keys.chars() {
            let named = ['\n', '\t', '⎋', '→', '←', '↑', '↓', '⇱', '⇲', '⌫'].iter().position(|&own| own == c);
            use KeyCode::*;
            let code = named
                .map_or(Char(c), |at| [Enter, Tab, Esc, Right, Left, Up, Down, Home, End, Backspace][at]);
            let key = if c == '↷' { KeyEvent::new(Char('r'), KeyModifiers::CONTROL) } else { code.into() };
            self.runtime.act(|app| app.key(key));
        }
        self
    }

    fn click(&mut self, target: Target) -> &mut Self {
        self.runtime.act(|app| app.click(Click::Press(Some(target))));
        self
    }

    fn settle(&mut self) -> &mut Self {
        self.runtime.work_until(|app| {
            !app.analyst.is_awaited() && !app.list.is_searching && app.reviewing.progress.is_none()
        });
        self
    }

    /// The run dies, and the next one is offered its work.
    fn restart(&mut self) -> &mut Self {
        self.runtime = runtime(&self.root);
        // Another test's fork holds the dead run's lock for an instant.
        assert!((0..1000).any(|_| self.runtime.offer_interrupted(None)));
        self
    }

    fn here(&self) -> String {
        self.runtime.app.study.game.label(self.runtime.app.study.cursor(), Default::default())
    }

    fn moves(&self) -> String {
        movetext(&self.runtime.app.study.game)
    }

    fn said(&self) -> String {
        match self.runtime.app.dialogs.last() {
            Some(Dialog::Menu(menu)) => format!("{}: {}", menu.title, menu.text),
            _ => self.runtime.app.message.clone().map(|message| message.text).unwrap_or_default(),
        }
    }

    fn screen(&self, width: u16, height: u16) -> String {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        let abilities =
            ui::Abilities { depth: ColorDepth::True, blocks: Default::default(), has_pictures: false };
        ui::draw(&self.runtime.app, &mut buffer, abilities, &mut Default::default());
        let rows = buffer
            .content
            .chunks(width.into())
            .map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>());
        rows.collect::<Vec<_>>().join("\n")
    }
}

/// Keys that edit, or move the cursor between edits.
fn random_edit(rng: &mut Rng, viewer: &Viewer) -> String {
    let position = viewer.runtime.app.study.position();
    let legal = rng
        .choice(position.legal_moves())
        .map(|m| position.uci(crate::rules::Play::Move(m)))
        .unwrap_or_default();
    let edits = [
        "→",
        "→→→",
        "←",
        "↓",
        "⇲",
        ":comment a } note\n",
        ";two\nlines⎋",
        ":comment-before b\n",
        ":nag !\n",
        ":mark a1b2 red\n",
        ":tag Round 7\n",
        "^",
        "_",
        ":mainline\n",
        ":delete\n",
        ":cut\n",
        ":null\n",
        "u",
        "↷",
        ":resign\n",
    ];
    match rng.usize(..edits.len() + 9) {
        at if at < edits.len() => edits[at].into(),
        at if at == edits.len() => format!("←→:replace {legal}\n⎋⎋"),
        _ => format!("{legal}\n"),
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn any_edits_all_undone_give_the_original(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let original = to_pgn(&random_game(&mut rng));
        let mut viewer = Viewer::on(&original);
        for _ in 0..40 {
            let keys = random_edit(&mut rng, &viewer);
            viewer.keys(&keys).runtime.app.dialogs.clear();
        }
        let edited = to_pgn(&viewer.runtime.app.study.game);
        prop_assert_eq!(to_pgn(&game(&edited)), edited.as_str());
        let undone = (0..).take_while(|_| viewer.keys("u").said() != "Nothing to undo").count();
        prop_assert_eq!(to_pgn(&viewer.runtime.app.study.game), original);
        prop_assert!(!viewer.runtime.app.has_unsaved_work() && viewer.runtime.journal.is_none());
        prop_assert_eq!(to_pgn(&viewer.keys(&"↷".repeat(undone)).runtime.app.study.game), edited);
    }

    #[test]
    fn no_key_at_any_size_panics(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let mut viewer = Viewer::on([to_pgn(&random_game(&mut rng)), to_pgn(&random_game(&mut rng))].join("\n"));
        let keys = [
            "\n", "\n", "⎋", "→", "⇲", "↓", "\t", "1\n", "e", "N", "x", "k", "z", "j", "n", "o", "w", "l", "]", ".", "?", "!", ";", "=",
            ":setup\n", ":new\n", ":route b1\n", ":guess white\n", ":", "/", "é",
        ];
        for _ in 0..60 {
            let screen = viewer.keys(keys[rng.usize(..keys.len())]).screen(rng.u16(1..130), rng.u16(1..45));
            assert!(screen.chars().all(|c| c == '\n' || !c.is_control()));
            // Enter in a prompt for a path would write outside the test's folder.
            viewer.runtime.app.dialogs.retain(|dialog| !matches!(dialog, Dialog::Prompt(prompt) if prompt.kind == crate::app::PromptKind::Path));
        }
    }
}
