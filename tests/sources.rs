//! Several sources, folders, and the choice of games among them.

use crate::support::Home;
use serde_json::{Value, json};

fn game(white: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n\n{moves} *\n\n")
}

fn home() -> Home {
    let home = Home::new();
    std::fs::create_dir_all(home.path("club/old")).unwrap();
    home.write("club/b.pgn", game("Berg, Anna", "1. e4") + &game("Holm", "1. d4 Ke3"));
    home.write("club/old/a.pgn", game("Anna Berg", "1. e4 c5"));
    home.write("club/notes.md", "1. h4 *");
    home
}

fn objects(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Each object's source and game, as `name:number`.
fn places(objects: &[Value]) -> Vec<String> {
    let place = |object: &Value| format!("{}:{}", object["source"].as_str().unwrap(), object["game"]);
    objects.iter().map(|object| place(object).replace('\\', "/")).collect()
}

#[test]
fn every_command_takes_folders_and_names_the_source() {
    let home = home();
    let all = ["club/b.pgn:1", "club/b.pgn:2", "club/old/a.pgn:1", "reti:1"];
    for command in ["list --json", "export --format json", "review --json --engine builtin --nodes 1"] {
        assert_eq!(places(&objects(&home.run(&format!("{command} club reti")).out)), all, "{command}");
    }
    let checked = &objects(&home.run("check club --json").out)[0];
    assert_eq!(checked["games"], 3);
    assert_eq!(places(checked["problems"].as_array().unwrap()), ["club/b.pgn:2"]);
    let explored = &objects(&home.run("explore club --moves e4 --json").out)[0];
    assert_eq!(places(explored["top_games"].as_array().unwrap()), ["club/b.pgn:1", "club/old/a.pgn:1"]);
    assert_eq!(places(&objects(&home.run("list club/old --json").out)), ["club/old/a.pgn:1"]);
    assert_eq!(objects(&home.run("list club/b.pgn --json").out)[0].get("source"), None);
}

#[test]
fn a_source_that_cannot_be_read_is_named_and_passed_over() {
    let home = home();
    home.write("club/c.pgn", "Only words.\n");
    let ran = home.run("list club --count");
    assert_eq!((ran.out.as_str(), ran.status), ("3\n", 1));
    assert!(ran.err.contains("c.pgn: no PGN game"), "{}", ran.err);
    assert_eq!(objects(&home.run("check club --json").out)[0]["problems"].as_array().unwrap().len(), 2);
    assert_eq!(home.run("export club/c.pgn club/c.pgn -o out.pgn").status, 1);
    assert!(!home.path("out.pgn").exists());
}

#[test]
fn repeated_filters_all_hold() {
    let home = home();
    assert_eq!(home.run_with(&["list", "club", "--count", "--player", "Berg, A."], b"").out, "2\n");
    assert_eq!(home.run("list club --count --player berg --player holm").out, "0\n");
    assert_eq!(
        home.run_with(&["list", "club", "--count", "--moves", "e4 c5", "--moves", "e4"], b"").out,
        "1\n"
    );
}

#[test]
fn game_takes_lists_and_ranges() {
    let home = Home::new();
    home.write("many.pgn", game("A", "1. e4").repeat(12));
    let numbers = |command: &str| {
        let ran = home.run(command);
        (json!(objects(&ran.out).iter().map(|object| &object["game"]).collect::<Vec<_>>()), ran.status)
    };
    assert_eq!(numbers("export many.pgn --format json --game 7,3,10-12"), (json!([3, 7, 10, 11, 12]), 0));
    assert_eq!(numbers("review many.pgn --json --engine builtin --nodes 1 --game 2-3"), (json!([2, 3]), 0));
    assert_eq!(numbers("export many.pgn --format json --game 12-13"), (json!([12]), 1));
    assert_eq!(numbers("export many.pgn --format json --game 0"), (json!([]), 1));
    assert_eq!(numbers("export many.pgn --format json --game 5-2"), (json!([]), 2));
}

#[test]
fn a_named_encoding_is_read_and_has_its_own_index() {
    let home = Home::new();
    home.write("czech.pgn", b"[White \"Dvo\xf8\xe1k\"]\n\n1. e4 *\n");
    home.run("list czech.pgn");
    assert!(home.run("list czech.pgn --encoding windows-1250").out.contains("Dvořák"));
    assert!(home.run("export czech.pgn --encoding windows-1252").out.contains("Dvoøák"));
    assert_eq!(home.run("list czech.pgn --encoding klingon").status, 2);
}
