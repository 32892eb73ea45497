//! `puzzles` and `explain`, from a player's games to the reason for each exercise.

use crate::support::Home;

const GAMES: &str = "[White \"Holm\"]\n[Black \"Berg, Anna\"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n\
                     [White \"Holm\"]\n[Black \"Berg, Anna\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n";
const QUICK: &str = "--engine builtin --nodes 2000";

fn home() -> Home {
    let home = Home::new();
    home.write("games.pgn", GAMES);
    home
}

#[test]
fn a_players_errors_become_exercises_that_explain_reads() {
    let home = home();
    let made = home.run(&format!("puzzles games.pgn --player berg -o out.pgn {QUICK}"));
    assert!(made.status == 0 && made.err.ends_with("1 puzzle from 2 games\n"), "{}", made.err);
    assert_eq!(
        home.run("explain out.pgn").out,
        "Game 1, 3... Nf6: This allows mate in 1: 4. Qxf7#. [mateIn1]\n"
    );
}

#[test]
fn exercises_never_replace_the_games_or_come_from_nobody() {
    let home = home();
    home.write("out.pgn", "1. e4 *\n");
    assert_eq!(home.run(&format!("puzzles games.pgn -o games.pgn {QUICK}")).status, 2);
    assert_eq!(home.run("puzzles games.pgn -o out.pgn --engine ./nothing").status, 1);
    let nobody = home.run(&format!("puzzles games.pgn --player Dahl -o out.pgn {QUICK}"));
    assert!(nobody.status == 1 && nobody.err.contains("no game of 'Dahl'"), "{}", nobody.err);
    assert_eq!(home.run(&format!("puzzles out.pgn -o kept.pgn {QUICK}")).status, 1);
    assert!(!home.path("kept.pgn").exists());
    assert_eq!([home.read("games.pgn"), home.read("out.pgn")], [GAMES, "1. e4 *\n"]);
}
