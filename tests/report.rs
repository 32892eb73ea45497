//! `report`, through the real binary.

use crate::support::Home;
use serde_json::{Value, json};

fn home() -> Home {
    let home = Home::new();
    let games = [
        ("Berg", "Holm", "2024.03.01", "1. e4 e5 2. Qh5 Nf6 3. d3 Nxh5 0-1"),
        ("Holm", "Berg", "2024.01.01", "1. e4 e6 2. d4 d5 1/2-1/2"),
        ("Bergman", "Berg", "2023.01.01", "1. e4 e6 0-1"),
        ("Holm", "Dahl", "2024.01.01", "1. d4 1-0"),
    ];
    let game = |(white, black, date, moves)| {
        format!("[White \"{white}\"]\n[Black \"{black}\"]\n[Date \"{date}\"]\n\n{moves}\n\n")
    };
    home.write("games.pgn", games.map(game).concat());
    home
}

fn report(home: &Home, flags: &str) -> Value {
    let ran = home.run(&format!("report games.pgn --player berg --json {flags}"));
    assert_eq!(ran.status, 0, "{}", ran.err);
    serde_json::from_str(&ran.out).unwrap()
}

#[test]
fn a_report_counts_the_players_games_and_each_row_names_them() {
    let home = home();
    let all = report(&home, "");
    assert_eq!(all["black"], json!({"games": 2, "wins": 1, "draws": 1, "losses": 0}));
    assert_eq!([&all["games"], &all["lost_on_time"], &all["findings"]], [&json!(3), &json!(0), &json!([])]);
    let french = &all["openings"][1];
    assert_eq!([&french["group"], &french["name"]], ["Black", "French Defense"]);
    assert_eq!(french["in"], json!([{"game": 3, "ply": 2}, {"game": 2, "ply": 4}]));
    assert_eq!(report(&home, "--year 2024")["games"], 2);
    assert_eq!(report(&home, "opera")["openings"][0]["in"][0]["source"], "games.pgn");
}

#[test]
fn a_review_takes_the_latest_games_and_names_the_tactics() {
    let reviewed = report(&home(), "--review --latest 1 --engine builtin --nodes 3000");
    assert_eq!(reviewed["reviewed"], 1);
    let allowed = &reviewed["allowed"][0];
    assert_eq!(
        [&allowed["name"], &allowed["in"]],
        [&json!("hanging piece"), &json!([{"game": 1, "ply": 5}])]
    );
}

#[test]
fn the_output_is_chosen_by_its_name_and_never_replaces_games() {
    let home = home();
    assert_eq!(home.run("report games.pgn --player berg -o berg.html").status, 0);
    assert!(home.read("berg.html").contains("<h1>Berg</h1>"));
    assert!(
        home.run("report games.pgn --player berg")
            .out
            .starts_with("Berg: 3 games, 2023-01-01 to 2024-03-01\n")
    );
    for (args, status) in [("", 2), ("--player berg -o games.pgn", 2), ("--player nobody", 1)] {
        assert_eq!(home.run(&format!("report games.pgn {args}")).status, status, "{args}");
    }
}
