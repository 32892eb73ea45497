//! Cleaning a file, and comparing and joining versions, on the command line.

use crate::support::Home;
use serde_json::{Value, json};

const LESSON: &str = "[White \"Berg, Anna\"]\n[Black \"Holm\"]\n\n1. e4 {Open.} e5 2. Nf3 Nc6 *\n\n[White \"Dahl\"]\n\n1. d4 *\n";
const FROM_PUPIL: &str = "[White \"Eide\"]\n\n1. c4 *\n\n\
    [White \"Berg,A\"]\n[Black \"Holm\"]\n[Site \"Oslo\"]\n\n1. e4 {Open. Why?} e5 (1... c5) 2. Nf3! Nc6 *\n";
const JOINED: &str = "1. e4 {Open. Why?} 1... e5 (1... c5) 2. Nf3 $1 Nc6 *";

fn home() -> Home {
    let home = Home::new();
    home.write("lesson.pgn", LESSON);
    home.write("pupil.pgn", FROM_PUPIL);
    home
}

fn movetexts(pgn: &str) -> Vec<&str> {
    pgn.lines().filter(|line| line.starts_with("1.")).collect()
}

#[test]
fn diff_names_each_change_and_its_place() {
    let home = home();
    let ran = home.run("diff lesson.pgn pupil.pgn --json");
    let games: Vec<Value> = ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let numbers: Vec<_> = games.iter().map(|game| [&game["old_game"], &game["new_game"]]).collect();
    assert_eq!((json!(numbers), ran.status), (json!([[null, 1], [1, 2], [2, null]]), 0));
    let changes = games[1]["changes"].as_array().unwrap().iter();
    let changes: Vec<_> =
        changes.map(|change| ["after", "kind", "old", "new"].map(|field| &change[field])).collect();
    assert_eq!(
        json!(changes),
        json!([
            [[], "tag", null, "Oslo"],
            [[], "tag", "Berg, Anna", "Berg,A"],
            [["e4"], "comment", "Open.", "Open. Why?"],
            [["e4"], "move", null, "c5"],
            [["e4", "e5", "Nf3"], "nag", null, 1],
        ])
    );
    assert!(home.run("diff lesson.pgn pupil.pgn").out.contains("Game 2 (was 1), Berg,A – Holm\n"));
    assert_eq!(home.run("diff lesson.pgn lesson.pgn").out, "");
    home.write("empty.pgn", "");
    let ran = home.run("diff lesson.pgn empty.pgn");
    assert_eq!((ran.out.as_str(), ran.status), ("", 1));
}

#[test]
fn merge_joins_versions_in_place_and_games_into_a_tree() {
    let home = home();
    assert_eq!(
        movetexts(&home.run("merge lesson.pgn pupil.pgn --tree --plies 1").out),
        ["1. e4 {Open. Why?} (1. d4) (1. c4) *"]
    );
    assert_eq!(home.run("merge lesson.pgn --tree -o lesson.pgn").status, 2);
    assert_eq!(home.run("merge lesson.pgn pupil.pgn -o lesson.pgn").status, 0);
    assert_eq!(movetexts(&home.read("lesson.pgn")), [JOINED, "1. d4 *", "1. c4 *"]);
}

#[test]
fn unique_keeps_the_first_copy_with_the_notes_of_all() {
    let home = home();
    let exported = home.run_with(&["export", "lesson.pgn", "-", "--unique"], FROM_PUPIL.as_bytes()).out;
    assert_eq!(movetexts(&exported), [JOINED, "1. d4 *", "1. c4 *"]);
    assert!(exported.contains("[Site \"Oslo\"]") && !exported.contains("Berg,A"));
    assert_eq!(home.run("list lesson.pgn pupil.pgn --unique --count").out, "3\n");
    assert!(home.run("explore lesson.pgn pupil.pgn --unique --json").out.starts_with("{\"games\":3,"));
}

#[test]
fn spellings_are_listed_and_renamed() {
    let home = home();
    assert_eq!(
        home.run("list lesson.pgn pupil.pgn --spellings berg").out,
        "      1  Berg, Anna\n      1  Berg,A\n"
    );
    let args =
        ["export", "pupil.pgn", "-o", "pupil.pgn", "--rename", "Berg,A=Berg, Anna", "--rename", "Berg=X"];
    let ran = home.run_with(&args, b"");
    assert!(ran.status == 0 && ran.err.contains("the whole name 'Berg'"), "{}", ran.err);
    assert_eq!(home.run("list lesson.pgn pupil.pgn --spellings berg").out, "      2  Berg, Anna\n");
}

#[test]
fn the_manual_has_every_theme() {
    assert!(include_str!("../docs/themes.md").replace('\r', "").ends_with(&Home::new().run("themes").out));
}

#[test]
fn a_tag_that_is_dropped_is_named() {
    let home = home();
    let game = |elo| format!("[White \"Berg\"][Black \"Holm\"][WhiteElo \"{elo}\"]\n1. e4 e5 *\n\n");
    home.write("twice.pgn", game(1850) + &game(1805));
    let viewer = home.run_with(&["twice.pgn", "--plain"], b"copies\n1\n").out;
    for said in [home.run("merge twice.pgn").err, home.run("export twice.pgn --unique").err, viewer] {
        assert!(said.contains("WhiteElo") && said.contains("1805"), "{said}");
    }
}
