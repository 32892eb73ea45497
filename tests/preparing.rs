//! The page on an opponent, sparring, the clock, the table of an event and the filters for when.

use serde_json::Value;

use crate::support::Home;

fn game(players: &str, date: &str, round: &str, rest: &str) -> String {
    let (white, black) = players.split_once('-').unwrap();
    format!(
        "[Event \"Club\"]\n[White \"{white}\"]\n[Black \"{black}\"]\n[Date \"{date}\"]\n[Round \"{round}\"]\n{rest}\n\n"
    )
}

fn home(games: &[String]) -> Home {
    let home = Home::new();
    home.write("games.pgn", games.concat());
    home
}

fn club() -> Home {
    home(&[
        game("Ash-Elm", "2025.03.01", "1.1", "[TimeControl \"180+2\"]\n1. e4 c5 2. Nf3 d6 1-0"),
        game("Oak-Elm", "2025.03.08", "2.1", "[TimeControl \"900+10\"]\n1. e4 c5 2. Nf3 Nc6 0-1"),
        game("Ash-Elm", "2025.04.01", "3.1", "1. e4 c5 2. Nf3 d6 3. d4 1/2-1/2"),
        game("Oak-Elm", "2025.07.01", "4.1", "1. e4 e6 1-0"),
    ])
}

/// Each player's name, games and points.
fn standings(home: &Home) -> String {
    let table: Value = serde_json::from_str(&home.run("table games.pgn --json").out).unwrap();
    let row = |player: &Value| {
        format!("{} {} {}", player["name"].as_str().unwrap(), player["games"], player["points"])
    };
    Vec::from_iter(table["players"].as_array().unwrap().iter().map(row)).join(", ")
}

#[test]
fn a_table_counts_each_game_once_and_every_game() {
    let win = game("Ash-Elm", "2025.03.01", "1", "1. e4 e5 2. Nf3 1-0");
    for (other, expected) in [
        (win.clone(), "Ash 1 1.0, Elm 1 0.0"),
        (game("Ash-Elm", "2025.03.01", "1", "1. e4 *"), "Ash 1 1.0, Elm 1 0.0"),
        (game("Ash-Elm", "2025.03.01", "1", "1. e4 e5 2. Nf3 0-1"), "Elm 1 1.0, Ash 1 0.0"),
        (game("Ash-Elm", "2025.03.01", "1", "1. d4 d5 1-0"), "Ash 2 2.0, Elm 2 0.0"),
        (game("Ash-Elm", "2025.03.08", "1", "1. e4 e5 2. Nf3 1-0"), "Ash 2 2.0, Elm 2 0.0"),
        (game("Elm-Ash", "2025.03.08", "2", "1. e4 *"), "Ash 1 1.0, Elm 1 0.0"),
        (game("Elm-Ash", "2025.03.08", "2", "[Result \"-/+\"]\n"), "Ash 2 2.0, Elm 2 0.0"),
        (game("Elm-Ash", "2025.03.08", "2", "[Result \"-/-\"]\n"), "Ash 2 1.0, Elm 2 0.0"),
    ] {
        assert_eq!(standings(&home(&[win.clone(), other.clone()])), expected, "{other}");
    }
    let late = game("Elm-Ash", "2025.03.08", "2", "[Result \"-/+\"]\n[Termination \"late\"]\n1. e4");
    let shown = home(&[win, late, game("Ash-?", "2025.03.09", "3", "1. c4 1-0")]).run("table games.pgn").out;
    assert!(shown.contains("1 forfeit") && shown.contains("?w1") && !shown.contains("bye"), "{shown}");
}

#[test]
fn filters_take_what_people_type_and_name_the_nearest_player() {
    let home = club();
    for (flags, count) in [
        ("--date 2025-03-01..2025-06-30", "3"),
        ("--date 2025.03.02-2025.04.01", "2"),
        ("--date ..2025-03-07", "1"),
        ("--date 2025-03", "2"),
        ("--year 2025-", "4"),
        ("--round 4", "1"),
        ("--speed rapid", "1"),
        ("--player Elm --outcome lost", "2"),
    ] {
        assert_eq!(home.run(&format!("list games.pgn --count {flags}")).out.trim(), count, "{flags}");
    }
    for command in ["list", "export", "table", "explore", "report"] {
        let said = home.run(&format!("{command} games.pgn --player Elmm")).err;
        assert!(said.replace("Elmm", "").contains("Elm"), "{command}: {said}");
    }
}

#[test]
fn the_page_on_an_opponent_gives_each_line_and_gap_its_chance() {
    let home = club();
    home.write("e4.pgn", "1. e4 c5 2. Nf3 d6 3. d4 *");
    home.run("train e4.pgn --side white --later");
    let page: Value =
        serde_json::from_str(&home.run("report games.pgn --player Elm --prepare white --json").out).unwrap();
    let chances = |key: &str| {
        Vec::from_iter(page[key].as_array().unwrap().iter().map(|row| row["chance"].as_f64().unwrap()))
    };
    assert_eq!((chances("likely"), chances("gaps")), (vec![50.0], vec![25.0, 25.0]), "{page}");
}

#[test]
fn a_sparring_partner_follows_the_games_and_the_clock_is_saved() {
    let home = club();
    let args = [
        "play",
        "--like",
        "Ash",
        "--games",
        "games.pgn",
        "--white",
        "engine",
        "--clock",
        "5+3",
        "--plain",
        "--engine",
        "builtin",
    ];
    let said = home.run_with(&args, b"c5\na6\nsave played.pgn\n").out;
    assert!(said.contains("played in 2 of 2 games") && said.contains("The games of Ash end here"), "{said}");
    let played = home.read("played.pgn");
    assert!(played.contains("[TimeControl \"300+3\"]") && played.matches("%clk").count() == 5, "{played}");
}

#[test]
fn one_rated_opponent_among_many_shows_no_performance() {
    let rated = game("Ash-Elm", "2025.03.01", "1", "[BlackElo \"2000\"]\n1. e4 1-0");
    let unrated = game("Ash-Oak", "2025.03.02", "2", "1. e4 0-1");
    for (others, is_shown) in [(1, true), (2, false)] {
        let table = home(&[rated.clone(), unrated.repeat(others)]).run("explore games.pgn").out;
        assert_eq!(table.contains("2800"), is_shown, "{table}");
    }
}
