//! Playing a game, and playing on from one.

use super::*;

#[test]
fn games_end_by_rule_claim_and_word() {
    let shuffle = "Nf3\nNf6\nNg1\nNg8\n";
    for (keys, said, result) in [
        ("f3\ne5\ng4\nQh4\n".into(), "Checkmate: Black wins", "0-1"),
        (shuffle.repeat(2) + ":draw\n", "Threefold repetition", "1/2-1/2"),
        (shuffle.repeat(4), "Fivefold repetition", "1/2-1/2"),
        ("e4\n:resign\n".into(), "Black resigns", "1-0"),
        ("e4\n:draw\ny".into(), "Agreed", "1/2-1/2"),
    ] {
        let mut viewer = Viewer::on("1. e4 *");
        viewer.keys(":new\n↓←←↑\n").shows("Casual game").keys(&keys).says(said);
        assert!(viewer.moves().ends_with(result));
        assert!(["a3\n", "a6\n"].iter().any(|keys| viewer.keys(keys).said().contains("over")));
        assert!(viewer.keys("u").moves().ends_with('*'));
    }
}

#[test]
fn the_engine_answers_but_not_after_half_a_move_is_taken_back() {
    let mut viewer = Viewer::on(SCHOLAR);
    assert_eq!(
        viewer.keys("1b\n:play\n\nu").moves(),
        "1. e4 e5 *",
        "a takeback never eats the original's moves"
    );
    assert!(viewer.keys("Nf3\n⏳").here().starts_with("2... "));
    assert_eq!(viewer.keys("u⏳").here(), "2. Nf3");
    assert!(viewer.keys("\n⏳").here().starts_with("2... "));
    assert_eq!(viewer.keys("⌃u⏳").moves(), "1. e4 e5 *");
    viewer.keys("⌃u").says("no move to take back").keys("i").says("Not during a game");
    assert_eq!(viewer.keys(":stop\n").moves(), SCHOLAR);
    assert!(!viewer.is_unsaved());
}

fn played_on_and_resigned() -> Viewer {
    let mut viewer = Viewer::on(SCHOLAR);
    viewer.keys("1b\n⌃g\n").hides("Qh5").hides("1-0").shows("level 3").keys("Nf3\n⏳");
    viewer
        .restart()
        .keys("\n")
        .hides("Qh5")
        .keys(":resign\n")
        .says("Your game went 2. Nf3")
        .says("The original went 2. Qh5");
    viewer
}

#[test]
fn a_game_that_was_played_on_is_kept_as_a_variation_as_a_game_or_not_at_all() {
    let games = games_in(&played_on_and_resigned().keys("1⌃s").file());
    assert!(
        games.len() == 1 && games[0].starts_with("1. e4 e5 2. Qh5 (2. Nf3 ") && games[0].ends_with("1-0"),
        "{games:?}"
    );
    let games = games_in(&played_on_and_resigned().keys("2⌃s").file());
    assert!(
        games[0] == SCHOLAR && games[1].starts_with("1. e4 e5 2. Nf3") && games[1].ends_with("0-1"),
        "{games:?}"
    );
    assert!(!played_on_and_resigned().keys("3").is_unsaved());
}

#[test]
fn an_unfinished_game_goes_on_in_itself() {
    let mut viewer = Viewer::on("1. e4 e5 *");
    assert_eq!(viewer.keys("⇲⌃g\nNf3\n⏳⌃s").board().place.games, 1);
    assert!(games_in(&viewer.file())[0].starts_with("1. e4 e5 2. Nf3 "));
}

#[test]
fn a_takeback_takes_only_moves() {
    let mut viewer = Viewer::on("1. e4 e5 2. Nf3 Nc6 *");
    viewer.keys("→:comment Good.\n⇲⌃g\n⌃u");
    assert_eq!(viewer.moves(), "1. e4 {Good.} 1... e5 *");
}

#[test]
fn a_game_played_on_without_a_move_is_not_saved() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys(":game 2\n→⌃g\n:game 1\n⇲f4\n⌃s");
    assert_eq!(games_in(&viewer.file()).len(), 3);
    assert!(!viewer.is_unsaved());
}
