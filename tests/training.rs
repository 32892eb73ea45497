//! `repertoire` and `train --status`, through the real binary.

use crate::support::Home;
use serde_json::{Value, json};

fn home() -> Home {
    let home = Home::new();
    home.write("e4.pgn", "1. e4 e5 2. Nf3 (2. Qh5?) Nc6 3. Bb5 *\n\n1. e4 c5 2. c3 *\n");
    let games = [
        ("Berg", "Holm", "1. e4 e5 2. Qh5"),
        ("Holm", "Berg", "1. e4 e6"),
        ("Bergman", "Berg", "1. e4 e6"),
        ("Berg", "Holm", "1. e4 e6"),
        ("Berg", "Dahl", "1. e4 e6 2. d4"),
    ];
    let game = |(white, black, moves)| format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n{moves} *\n\n");
    home.write("games.pgn", games.map(game).concat());
    home
}

fn object(home: &Home, args: &str) -> Value {
    let ran = home.run(args);
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
    serde_json::from_str(&ran.out).unwrap()
}

#[test]
fn a_repertoire_is_held_against_the_players_games_and_a_reference() {
    let home = home();
    let args = "repertoire e4.pgn --side white --games games.pgn --player berg --reference games.pgn";
    let found = object(&home, &format!("{args} --json"));
    assert_eq!(found["positions"], 4);
    assert_eq!(
        found["games"],
        json!([
            {"game": 1, "ply": 2, "left_by": "player", "played": "Qh5", "expected": ["Nf3"]},
            {"game": 4, "ply": 1, "left_by": "opponent", "played": "e6", "expected": ["e5", "c5"]},
            {"game": 5, "ply": 1, "left_by": "opponent", "played": "e6", "expected": ["e5", "c5"]},
        ])
    );
    assert_eq!(found["departures"][0]["games"], json!([{"game": 4, "ply": 1}, {"game": 5, "ply": 1}]));
    let gap = &found["gaps"][0];
    assert_eq!(
        [&gap["after"], &gap["reply"], &gap["share"]],
        [&json!(["e4"]), &json!("e6"), &json!(2.0 / 3.0)]
    );
    let text = home.run(args).out;
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(text.contains("left the repertoire with 1... e6; it has 1... e5 or c5 2 after 1. e4"), "{text}");
    assert!(text.contains("1... e6 after 1. e4 66.7% 2"), "{text}");
}

#[test]
fn a_wrong_name_or_output_is_refused() {
    let home = home();
    let ran = home.run("repertoire e4.pgn --side white --games games.pgn --player nobody");
    assert!(ran.status == 1 && ran.err.contains("no game of 'nobody'"), "{}", ran.err);
    let before = home.read("games.pgn");
    assert_eq!(home.run("repertoire e4.pgn --side white --reference games.pgn -o games.pgn").status, 2);
    assert_eq!(home.read("games.pgn"), before);
}

#[test]
fn the_status_counts_the_cards_that_the_options_allow() {
    let home = home();
    for (options, cards) in [("", 4), ("--chapter 2", 2), ("--depth 2", 3)] {
        let status = object(&home, &format!("train e4.pgn --side white --status --json {options}"));
        assert_eq!([&status["cards"], &status["new"], &status["due"]], [cards, cards, 0], "{options}");
    }
    let from = home.run_with(&["train", "e4.pgn", "--side", "white", "--status", "--from", "e4 e5"], b"");
    assert!(from.out.starts_with("e4.pgn (White): 2 cards, 2 new, 0 due"), "{}{}", from.out, from.err);
    for (args, said) in
        [("", "--side white"), ("--side white --chapter 3", "1 to 2"), ("--side white --from d4", "d4")]
    {
        let ran = home.run(&format!("train e4.pgn --status {args}"));
        assert!(ran.status == 1 && ran.err.contains(said), "{}", ran.err);
    }
}
