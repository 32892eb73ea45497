//! Every command of the table, run by its name.

use super::*;

const GAMES: &str = "[White \"Anna\"] 1. e4 {King's pawn.} e5 (1... c5 2. Nf3) (1... e6) 2. Nf3 (2. Bc4 Nc6 3. Nf3) Nc6 \
    3. Bc4 {[%eval 0.2] [%cal Ge2e4]} Nd4 {[%eval 1.5]} 4. Nxe5 {[%eval -0.9]} Qg5 {[%eval -0.9]} 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 0-1\n\n\
    [White \"Ben\"] [FEN \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"] 1. e4 Ke3 *\n";

/// A command, the keys that come before it, its argument, and what the screen must then show.
/// A leading `!` says what it must have shown before, and no longer does.
const CASES: &[(&str, &str, &str, &str)] = &[
    ("forward", "", "", "1. e4  Black"),
    ("back", "2\n", "", "1... e5  White"),
    ("first", "2\n", "", "Start  White"),
    ("last", "", "", "Checkmate"),
    ("forward-ten", "", "", "Checkmate"),
    ("back-ten", "⇲", "", "Start  White"),
    ("next-line", "→↓→", "", "1... e6  White"),
    ("previous-line", "→↓→", "", "1... e5  White"),
    ("return", "→↓→→", "", "Back in the game"),
    ("autoplay", "", "", "pause"),
    ("faster", "", "", "0.6 s a move"),
    ("slower", "", "", "1.5 s a move"),
    ("jobs", "", "", "Prepare for an opponent"),
    ("catch-up", "", "", "Where are your games?"),
    ("people", "", "", "First, your own name"),
    ("table", "", "", "Not counted: 1 unfinished game"),
    ("switch", ":open opera\n", "", "games.pgn;"),
    ("fetch", "", "", "From chess.com"),
    ("train", "", "white", "New: 1. e4"),
    ("repertoire", "", "anna", "no repertoire to check against"),
    ("departure", "", "", "This move left the book: C50"),
    ("prepare", "", "anna", "Against anna, you have"),
    ("report", "", "anna", "Anna:"),
    ("puzzles", "", "anna", "just Enter for puzzles.pgn"),
    ("diagram", "2\n", "", "Marked for a diagram"),
    ("handout", "", "book ⌂book.html", "Wrote 1 game"),
    ("read", "", "", "1.e4 King's pawn."),
    ("fold", "→", "", "▸ 1...c5"),
    ("fold-all", "", "", "▸ 2.Bc4"),
    ("undo", "d4\n", "", "Took back 1. d4"),
    ("redo", "d4\nu", "", "1. d4  Black"),
    ("edit", "", "", "Cut the moves after this one"),
    ("comment", "2\n", "Develops.", "Develops."),
    ("comment-before", "2\n", "Best is", "Best is 2. Nf3"),
    ("nag", "2\n", "!?", "Nf3!?"),
    ("mark", "", "red e2e4 d5", "unsaved"),
    ("tag", "", "Black Cleo", "Anna – Cleo"),
    ("promote", "→↓↓→", "", "Promoted"),
    ("demote", "→→", "", "Demoted"),
    ("mainline", "→↓→", "", "now the main line"),
    ("delete", "→↓→", "", "!c5"),
    ("cut", "2\n", "", "!Qg5"),
    ("replace", "3b\n", "Nb4", "stops at"),
    ("null", "", "", "1. --"),
    ("problems", "]", "", "Problems in the file"),
    ("jump", "", "", "Next queen trade"),
    ("next", "", "check", "6... Qxe4+  Check"),
    ("previous", "⇲", "capture", "6... Qxe4+  Check"),
    ("search", "⇲", "pawn", "1. e4  Black"),
    ("next", "", "middlegame", "never reaches the middlegame"),
    ("next", "]", "endgame", "The endgame starts here"),
    ("next", "", "d4", "3... Nd4  White"),
    ("mark", "3\n", "none", "unsaved"),
    ("export", "", "", "An animation of this line"),
    ("explorer", "", "variations", "variations"),
    ("set", "", "", "Piece letters"),
    ("jump-back", "2\n5\n", "", "2. Nf3  Black"),
    ("jump-forward", "2\n5\n⌫", "", "5. Nxf7  Black"),
    ("route", "", "g1", "g1 → f3 → e5 → f7"),
    ("pin", "2\n", "", "Pinned: 2. Nf3"),
    ("transposition", "3\n", "", "3. Nf3  Black"),
    ("overview", "", "", "[6] 7... Nf3#"),
    ("engine", "", "", "Starting the engine"),
    ("threat", "5b\n", "", "Threat: −"),
    ("why", "5\n", "", "Looking at 5... Qxg2"),
    ("panel", "i", "", "add as a variation"),
    ("keep", "od4\n⎋⎋⎋", "", "No line is being looked at"),
    ("when", "", "Nxe5", "When did Nxe5 work?"),
    ("review", "", "all", "Reviewed with"),
    ("next-error", "", "", "3... Nd4  White"),
    ("previous-error", "⇲", "", "4. Nxe5  Black"),
    ("learn", "", "white", "Mistake 1 of"),
    ("guess", "", "black", "What did Black play here?"),
    ("explorer", "", "", "1 game"),
    ("games-here", "2\n", "", "Reaching 2. Nf3"),
    ("play", "", "", "Play on from here"),
    ("hint", "7\n", "", "Hint: Nf3#"),
    ("takeback", "⌃g↓→→↑\nd4 d5 ", "", "Took back 1. d4"),
    ("resign", "→↓→", "white", "White resigns"),
    ("draw", "→↓→", "", "A draw is offered"),
    ("stop", ":guess white\n", "", "Training ended"),
    ("export", "", "⌂board.svg", "Wrote"),
    ("fen", "→", "", "4P3/8/PPPP1PPP"),
    ("copy-fen", "", "", "clipboard: rnbqkbnr"),
    ("copy-pgn", "", "", "[White \"Anna\"]"),
    ("list", "", "ben", "1 game found"),
    ("collect", "", "⌂mine.pgn", "Added 1 game"),
    ("add-puzzle", "2\n", "", "The solution ends with"),
    ("find", "", "", "With these pawns"),
    ("select", "", "1 2", "2 games marked"),
    ("select-all", "l", "", "2 games marked"),
    ("copies", "", "", "No game has a copy"),
    ("spellings", "", "anna", "Spellings of anna"),
    ("rename", "", "Anna=Anna Berg", "Renamed to Anna Berg in 1 game"),
    ("compare", "d4\n", "⌂games.pgn", "Difference 1 of 1"),
    ("findings", ":spellings ben\n⏳⎋", "", "Spellings of ben"),
    ("next-game", "", "", "2/2"),
    ("previous-game", "]", "", "1/2"),
    ("game", "", "2", "2/2"),
    ("add-game", "", "", "3/3"),
    ("remove-game", "", "", "to be removed"),
    ("w", "d4\n", "", "!unsaved"),
    ("w!", ":export ⌂other.pgn\n", "⌂other.pgn", "Saved"),
    ("wq", "d4\n", "", "Famous games"),
    ("open", "", "opera", "The Opera Game"),
    ("new", "", "", "‹ analysis board ›"),
    ("setup", "", "", "Set up a position"),
    ("paste", "", "1. f4 *", "Pasted 1 game"),
    ("home", "", "", "Famous games"),
    ("q", "d4\n", "", "Unsaved work"),
    ("q!", "d4\n", "", "Famous games"),
    ("menu", "", "", "Options"),
    ("help", "", "", "One half-move forward"),
    ("command", "", "", "Commands"),
    ("flip", ":set pieces letters\n", "", "R  N  B  K  Q  B  N  R"),
    ("set", ":set theme blue\n→", "theme", "theme = blue"),
];

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn every_command_does_what_its_help_says() {
    let mut failures = Vec::new();
    for row in all_commands() {
        assert!(
            CASES.iter().any(|(name, ..)| *name == row.command.name()),
            ":{} has no test",
            row.command.name()
        );
    }
    for (name, before, argument, expected) in CASES {
        let words = &squeezed(expected.trim_start_matches('!'));
        let mut viewer = Viewer::on(GAMES);
        let was_shown = squeezed(&viewer.keys("\n").keys(before).screen(220, 26)).contains(words);
        let screen = viewer.keys(&format!(":{name} {argument}\n")).settle().screen(220, 26);
        if squeezed(&screen).contains(words) == was_shown || was_shown != expected.starts_with('!') {
            failures.push(format!(":{name} should show '{expected}', but\n{screen}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_setting_is_shown_changed_emptied_and_stored_whole() {
    let mut viewer = Viewer::on(SCHOLAR);
    let whole = std::path::absolute("masters.pgn").unwrap().display().to_string();
    viewer.keys(":set reference masters.pgn\n:set reference\n").says(&format!("reference = {whole}"));
    let stored = || Settings::load(&Folders::under(viewer.root.path())).0;
    assert_eq!(stored().reference, Some(whole.into()));
    viewer
        .keys(":set reference=\n")
        .says("reference is not set")
        .keys(":set theme plaid\n")
        .says("must be one of");
    viewer.keys(":set engine stockfish\n").says("engine = stockfish");
}

#[test]
fn a_bound_key_runs_its_command_and_is_stored() {
    let mut viewer = Viewer::on(SCHOLAR);
    assert_eq!(viewer.keys(":set keys.last z\nz").here(), "4. Qxf7#");
    assert_eq!(Settings::load(&Folders::under(viewer.root.path())).0.keys[0].keys, ["z"]);
    viewer.keys(":set keys.flip e\n").says("starts a move");
}

#[test]
fn loading_asks_about_unsaved_work_and_takes_a_folder() {
    let mut viewer = Viewer::on(SCHOLAR);
    viewer.write("more.pgn", THREE);
    viewer.keys(":open  nowhere\n").says("no file nowhere").keys("d4\n:open  ⌂\n").says("Unsaved work");
    viewer.keys("s").runtime.list_all_games();
    assert!(viewer.keys(":list\n").shows("2 files  4 games").file().contains("1. d4"));
}
