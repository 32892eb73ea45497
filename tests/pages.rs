//! `export` of pages and of pictures of exercises. tests/browser.py looks at the pages themselves.

use crate::support::Home;

const EXERCISE: &str = "[FEN \"r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1\"]\n\n{[%cal Ga8a1]} 1... Ra1# *\n\n";
const PLAIN_GAME: &str = "[White \"Ann\"]\n\n1. e4 e5 *\n\n";

#[test]
fn a_layout_makes_a_page_that_is_named_after_its_source() {
    let home = Home::new();
    home.write("back_rank.pgn", EXERCISE);
    assert!(home.run("export back_rank.pgn --layout worksheet").out.contains("<h1>back rank</h1>"));
    assert!(
        home.run("export back_rank.pgn --layout quiz --nodes 50 --title Week3")
            .out
            .contains("<h1>Week3</h1>")
    );
    let piped = home.run_with(&["export", "-", "--layout", "worksheet"], EXERCISE.as_bytes());
    assert!(piped.out.contains("<h1>Puzzles</h1>"));
}

#[test]
fn a_book_has_figurines_unless_letters_are_asked_for() {
    let home = Home::new();
    assert!(home.run("export opera --layout book").out.contains('♘'));
    assert!(!home.run("export opera --layout book --notation short").out.contains('♘'));
    assert!(home.run("export opera --layout book --lang de").out.contains("Sf3"));
}

#[test]
fn flags_that_would_do_nothing_are_refused() {
    let home = Home::new();
    for flags in ["--layout book -o a.pgn", "--title T", "--layout quiz --flip", "--layout poster", "--deep"]
    {
        let ran = home.run(&format!("export opera {flags}"));
        assert_eq!((ran.status, ran.out.as_str()), (2, ""), "{flags}");
    }
}

#[test]
fn a_page_with_nothing_to_show_is_not_written() {
    let home = Home::new();
    home.write("a.pgn", PLAIN_GAME);
    home.write("empty.pgn", "");
    home.write("a.html", "earlier");
    for (arguments, reason) in [
        ("a.pgn --player Nobody", "no game was selected"),
        ("a.pgn --layout worksheet", "no puzzle was found"),
        ("empty.pgn", "empty.pgn"),
    ] {
        let ran = home.run(&format!("export {arguments} -o a.html"));
        assert!(ran.status == 1 && ran.err.contains(reason), "{}", ran.err);
        assert_eq!(home.read("a.html"), "earlier");
    }
}

#[test]
fn games_that_give_no_exercise_are_counted_in_a_warning() {
    let home = Home::new();
    home.write("a.pgn", [PLAIN_GAME, EXERCISE].concat());
    let ran = home.run("export a.pgn --layout quiz --nodes 50");
    assert!(ran.status == 0 && ran.err.contains("1 game of 2 gave no puzzle"), "{}", ran.err);
}

#[test]
fn a_quiz_does_without_an_engine_that_is_missing() {
    let home = Home::new();
    home.write("a.pgn", EXERCISE);
    let ran = home.run("export a.pgn --layout quiz --engine ./absent");
    assert!(ran.status == 0 && ran.err.contains("only what their comments say"), "{}", ran.err);
    assert!(ran.out.contains("data-move=\"a8a1\""));
}

#[test]
fn a_picture_of_an_exercise_shows_its_start_and_the_side_to_move() {
    let home = Home::new();
    home.write("a.pgn", EXERCISE);
    home.write(
        "bare.pgn",
        EXERCISE.replace("{[%cal Ga8a1]} 1... Ra1#", "").replace("[FEN", "[Orientation \"black\"]\n[FEN"),
    );
    let picture = home.run("export a.pgn --format svg").out;
    assert!(picture.contains("Black to move</title>"));
    assert_eq!(picture, home.run("export bare.pgn --format svg").out);
    assert!(!home.run("export a.pgn --format svg --ply 1").out.contains("to move"));
    assert!(!home.run("export opera --format svg").out.contains("to move"));

    assert_eq!(home.run("export a.pgn -o a.png").status, 0);
    let png = std::fs::read(home.path("a.png")).unwrap();
    assert_eq!(png[16..24], [640_u32.to_be_bytes(), 688_u32.to_be_bytes()].concat());
}
