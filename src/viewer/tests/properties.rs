//! Anything that a user could do, in any order, with workers answering at any moment.

use fastrand::Rng;
use proptest::prelude::*;

use super::*;
use crate::{
    game::Game,
    rules::Play,
    viewer::{context::Request, dialogs::Prompt},
};

/// These close the files, which drops the history that the property is about.
const CLOSING: [&str; 6] = ["wq", "open", "new", "home", "q", "q!"];

fn legal_move(rng: &mut Rng, viewer: &Viewer) -> String {
    let Body::Board(board) = viewer.runtime.app.view().body else { return "e4".into() };
    let position = board.position();
    rng.choice(position.legal_moves()).map(|legal| position.uci(Play::Move(legal))).unwrap_or_default()
}

/// A command of the table with an argument that suits it, or none.
fn random_command(rng: &mut Rng, viewer: &Viewer, may_close: bool) -> String {
    let mut names: Vec<_> = all_commands().iter().map(|row| row.command.name()).collect();
    names.retain(|name| may_close || !CLOSING.contains(name));
    let name = names[rng.usize(..names.len())];
    let legal = legal_move(rng, viewer);
    let arguments: &[&str] = match name {
        "comment" | "comment-before" | "search" => &["", "a } note"],
        "nag" => &["", "!", "±"],
        "mark" => &["", "a1b2 red"],
        "tag" => &["", "Round 7", "Date 3/4/2026", "Result 1-0"],
        "replace" | "when" => &["", &legal],
        "next" | "previous" => &["", "fork", "capture"],
        "route" | "square" => &["", "b1"],
        "review" => &["", "all"],
        "learn" | "guess" | "resign" => &["", "white", "black"],
        "explorer" | "list" => &["", "all", "white:a"],
        "game" => &["1", "2", "3", "9"],
        "paste" => &["1. f4 *", "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"],
        "export" => &["⌂export.svg", "⌂export.pgn"],
        "collect" | "add-puzzle" => &["⌂collected.pgn", "⌂games.pgn"],
        "compare" => &["⌂games.pgn", "opera"],
        "spellings" => &["", "a"],
        "rename" => &["?=Somebody"],
        "train" => &["", "white", "black", "due"],
        "repertoire" | "prepare" | "report" | "puzzles" => &["", "?"],
        "handout" => &["", "worksheet ⌂sheet.html", "book ⌂book.html"],
        "open" => &["opera", "⌂games.pgn"],
        "set" => &["theme", "moves text", "engine_lines 2", "notation long"],
        "bind" => &["flip Ctrl-F"],
        _ => &[""],
    };
    let argument = arguments[rng.usize(..arguments.len())];
    format!("{name} {}", argument.replace('⌂', &format!("{}/", viewer.root.path().display())))
}

/// Closes the dialogs whose answer could write outside the test's folder, start another program,
/// reach the network, or close the files.
fn keep_to_the_folder(viewer: &mut Viewer, may_close: bool) {
    while let Some(dialog) = viewer.runtime.app.view().dialog {
        if viewer.runtime.app.view().waiting.is_some() {
            return;
        }
        let words = dialog.words();
        let is_unsafe = match (dialog as &dyn std::any::Any).downcast_ref::<Prompt>() {
            Some(prompt) => prompt.reaches_files(),
            None => {
                words.starts_with("Settings.")
                    || words.starts_with("Get my games.")
                    || (words.starts_with("Options.") && !may_close)
            }
        };
        if !is_unsafe {
            return;
        }
        viewer.runtime.app.update(App::cancel);
    }
}

fn close_dialogs(viewer: &mut Viewer) {
    viewer.wait_until(|app| app.view().waiting.is_none());
    while viewer.runtime.app.view().dialog.is_some() {
        viewer.runtime.app.update(App::cancel);
    }
}

fn act_at_random(rng: &mut Rng, viewer: &mut Viewer, may_close: bool) {
    match rng.usize(..20) {
        0..9 => {
            close_dialogs(viewer);
            let line = random_command(rng, viewer, may_close);
            viewer.runtime.app.update(|app| app.request(Request::Line(line)));
        }
        9..12 => {
            let keys = legal_move(rng, viewer) + ["\n", " "][rng.usize(..2)];
            close_dialogs(viewer);
            viewer.keys(&keys);
        }
        12..17 => {
            _ = viewer.keys(["\n", "\n", "⎋", "→", "→", "⇲", "↓", "\t", "1", "é", "⌦"][rng.usize(..11)])
        }
        17 if !may_close => viewer.runtime.app.update(|app| app.request(Request::Line("w".into()))),
        _ => _ = viewer.runtime.take_answer(Some(Instant::now() + Duration::from_millis(20))),
    }
    keep_to_the_folder(viewer, may_close);
    if rng.bool() {
        viewer.runtime.take_answer(Some(Instant::now()));
    }
    let screen = viewer.screen(rng.u16(1..130), rng.u16(1..45));
    assert!(screen.chars().all(|c| c == '\n' || !c.is_control()));
}

/// Ends whatever is under way, and undoes all that can be undone in each game and in the list.
fn undo_everything(viewer: &mut Viewer) {
    let run = |viewer: &mut Viewer, line: &str| {
        viewer.runtime.app.update(|app| app.request(Request::Line(line.into())));
        let said = viewer.runtime.app.view().message.cloned();
        close_dialogs(viewer);
        said.is_some_and(|message| !message.is_error)
    };
    close_dialogs(viewer);
    run(viewer, "list none");
    viewer.settle();
    for _ in 0..50 {
        let mut has_undone = false;
        for number in (1..=viewer.runtime.app.context.workspace.len()).rev() {
            run(viewer, &format!("game {number}"));
            // A game under way could take back its own first moves, or have been played on.
            viewer.runtime.app.update(|app| app.request(Request::Line("stop".into())));
            if viewer.said().starts_with("Stop playing") {
                viewer.keys("3");
                has_undone = true;
            }
            while run(viewer, "undo") {
                has_undone = true;
            }
        }
        if !has_undone {
            return;
        }
    }
    panic!("undoing never ends");
}

/// Without empty games: the explorer's own board stays in the file once it was saved with a move.
fn sorted_games(text: &str) -> Vec<String> {
    let mut games: Vec<_> = read_text(text).iter().map(|reading| to_pgn(&reading.game)).collect();
    games.retain(|game| *game != to_pgn(&Game::default()));
    games.sort();
    games
}

fn random_file(rng: &mut Rng) -> String {
    [to_pgn(&random_game(rng)), to_pgn(&game(SCHOLAR)), to_pgn(&random_game(rng))].join("\n")
}

proptest! {
    #![proptest_config(seeded(10))]

    #[test]
    fn whatever_is_done_and_saved_undoing_it_all_restores_the_games(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let original = random_file(&mut rng);
        let mut viewer = Viewer::on(&original);
        viewer.keys(":set review_nodes 30\n\n");
        for _ in 0..80 {
            act_at_random(&mut rng, &mut viewer, false);
        }
        undo_everything(&mut viewer);
        viewer.runtime.app.update(|app| app.request(Request::Line("w".into())));
        prop_assert!(!viewer.is_unsaved() && viewer.journals() == 0, "{}", viewer.said());
        // A game that a save had removed comes back at the end, so the order may differ.
        prop_assert_eq!(sorted_games(&viewer.file()), sorted_games(&original));
    }

    #[test]
    fn no_command_at_any_size_panics(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let mut viewer = Viewer::on(random_file(&mut rng));
        viewer.keys(":set review_nodes 30\n\n");
        for _ in 0..80 {
            act_at_random(&mut rng, &mut viewer, true);
        }
    }

    #[test]
    fn edits_read_game_and_undo_and_redo_are_each_others_reverse(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        let original = to_pgn(&random_game(&mut rng));
        let mut viewer = Viewer::on(&original);
        let edits = [
            "→", "→→→", "←", "↓", "⇲", ":comment a } note\n", ";two⌃jlines\n", ":comment-before b\n", ":nag !\n",
            ":mark a1b2 red\n", ":tag Round 7\n", "^", "_", ":mainline\n", ":delete\n", ":cut\n", ":null\n", "u", "⌃r",
            ":resign\n",
        ];
        for _ in 0..40 {
            let keys = match rng.usize(..edits.len() + 9) {
                index if index < edits.len() => edits[index].into(),
                index if index == edits.len() => format!("←→:replace {}\n", legal_move(&mut rng, &viewer)),
                _ => legal_move(&mut rng, &viewer) + "\n",
            };
            close_dialogs(viewer.keys(&keys));
        }
        let edited = viewer.pgn();
        prop_assert_eq!(to_pgn(&game(&edited)), edited.as_str());
        let undone = (0..100).take_while(|_| viewer.keys("u").said() != "Nothing to undo").count();
        prop_assert_eq!(viewer.pgn(), original);
        prop_assert!(!viewer.is_unsaved() && viewer.journals() == 0);
        prop_assert_eq!(viewer.keys(&"⌃r".repeat(undone)).pgn(), edited);
    }
}
