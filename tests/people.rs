//! People, and catching up with their games.

use serde_json::Value;

use crate::support::Home;

const BLUNDER: &str = "1. e4 e5 2. Qh5 Nf6 3. d3 Nxh5 0-1";

fn game(white: &str, date: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"Holm\"]\n[Date \"{date}\"]\n\n{moves}\n\n")
}

fn json(home: &Home, args: &str) -> Value {
    let ran = home.run(&format!("{args} --json"));
    serde_json::from_str(&ran.out).unwrap_or_else(|_| panic!("{args}: {}", ran.err))
}

fn catch_up(home: &Home, flags: &str) -> Value {
    json(home, &format!("catch-up --engine builtin --nodes 1000{flags}"))
}

#[test]
fn a_pupils_mistakes_become_that_pupils_cards_once() {
    let home = Home::new();
    home.write("ann.pgn", game("Berg, Anna", "2026.01.01", BLUNDER));
    home.write("d4.pgn", "1. e4 e5 2. Nf3 *");
    home.run("people add Coach");
    assert_eq!(home.run("people add Ann --games ann.pgn --player Berg --white d4.pgn").status, 0);
    let found = catch_up(&home, " --person ann");
    assert!(
        found["reviewed"] == 1 && found["cards"].as_u64() > Some(0) && found["left_repertoire"] == 1,
        "{found}"
    );
    let again = catch_up(&home, " --person ann");
    assert!(again["reviewed"] == 0 && again["due"] == found["due"], "{again}");
    assert!(home.run("train --status --person Ann").out.contains("mistakes.pgn"));
    assert!(home.run("train --status").out.contains("nothing to train yet"));
    assert!(home.run("report --person Ann").out.contains("Berg, Anna"));
    assert!(home.run("catch-up --person Bob").err.contains("Coach and Ann"));
}

#[test]
fn a_game_that_is_entered_late_or_without_a_date_is_caught_up_with() {
    let home = Home::new();
    let games =
        String::from_iter((1..=23).map(|day| game("Berg", &format!("2026.01.{day:02}"), "1. e4 e5 1/2-1/2")));
    home.write("mine.pgn", &games);
    home.run("people add Berg --games mine.pgn");
    let found = catch_up(&home, "");
    assert!(found["reviewed"] == 20 && found["older"] == 3, "{found}");
    home.write(
        "mine.pgn",
        games + &game("Berg", "????.??.??", BLUNDER) + &game("Berg", "2020.01.01", "1. d4 d5 *"),
    );
    let found = catch_up(&home, "");
    assert!(found["reviewed"] == 2 && found["older"] == 3, "{found}");
    assert_eq!(catch_up(&home, " --latest 2")["older"], 1);
}

#[test]
fn a_mistake_that_is_made_again_counts_against_its_card() {
    let home = Home::new();
    let first = game("Berg", "2026.01.01", "1. e4 e5 2. Qh5 Nf6 3. d3 0-1");
    home.write("mine.pgn", &first);
    home.run("people add Berg --games mine.pgn");
    catch_up(&home, "");
    home.run_with(&["train", "--plain"], b"forward\n\nforward\n\nstop\n");
    let answers = || home.read("data/plyback/answers.jsonl").lines().count();
    let before = answers();
    home.write("mine.pgn", first.clone() + &first.replace("01.01", "01.02"));
    assert_eq!(catch_up(&home, "")["cards"], 0);
    assert!(answers() > before);
}

#[test]
fn looking_at_a_file_adds_nothing_and_a_filtered_set_goes_to_a_pupil() {
    let home = Home::new();
    let puzzle = |file, theme| {
        format!(
            "[FEN \"6k1/5ppp/8/8/8/8/8/{file}R{}K w - - 0 1\"]\n[Themes \"{theme}\"]\n\n1. Kg1 *\n\n",
            6 - file
        )
    };
    home.write("tasks.pgn", puzzle(1, "fork") + &puzzle(2, "pin") + &puzzle(3, "fork"));
    home.run("people add Coach");
    home.run("people add Ann");
    home.run_with(&["train", "tasks.pgn", "--plain"], b"stop\n");
    assert!(home.run("train --status").out.contains("nothing to train yet"));
    let given = home.run("train tasks.pgn --theme fork --person Ann --later");
    assert!(given.err.contains("2 cards went on Ann's schedule"), "{}{}", given.out, given.err);
    assert!(home.run("train --status").out.contains("nothing to train yet"));
}

#[test]
fn a_chapter_that_is_given_again_takes_the_place_of_its_old_version() {
    let home = Home::new();
    for third in ["d4", "Bb5+"] {
        let sicilian = format!("[Event \"Sicilian\"]\n\n1. e4 c5 2. Nf3 d6 3. {third} *\n\n");
        home.write("e4.pgn", sicilian + "[Event \"French\"]\n\n1. e4 e6 2. d3 *\n");
        assert_eq!(home.run("train e4.pgn --side white --event Sicilian --later").status, 0);
    }
    let set = home.read("data/plyback/cards/from-e4-white.pgn");
    assert!(set.contains("Bb5+") && !set.contains("d4"), "{set}");
}
