//! Entering a game: its moves, its result, its tags and its comments.

use super::*;

#[test]
fn a_game_goes_in_as_it_is_read_out() {
    let mut viewer = Viewer::on("[Event \"Club\"] *");
    viewer.keys("1. e4 e5 2.nf3  nc6 3 bb5 a6 ba4 d6 o-o 5...b5 bb3 bb7 re1 qe7 kh1 0-0-0 1/2 ");
    assert_eq!(
        viewer.moves(),
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 d6 5. O-O b5 6. Bb3 Bb7 7. Re1 Qe7 8. Kh1 O-O-O 1/2-1/2"
    );
    assert_eq!(viewer.keys("0-1\n").tag("Result"), "0-1");
    assert_eq!(viewer.keys("3b\n").here(), "3... a6", "a number with Enter still jumps");
    Viewer::on(SCHOLAR).keys("0-1\n").says("The board says otherwise");
}

#[test]
fn a_key_that_starts_no_move_closes_the_empty_line_and_acts() {
    let mut viewer = Viewer::on("[Event \"Club\"] *");
    assert_eq!(viewer.keys("e4 e5 u").moves(), "1. e4 *");
    assert!(viewer.keys("c5 x").board().scene.bottom.is_black() && viewer.board().entry.is_none());
    assert_eq!(viewer.keys("d4 ←").here(), "1... c5");
}

#[test]
fn a_move_that_will_not_play_holds_up_the_ones_behind_it() {
    let mut viewer = Viewer::on("[Event \"Club\"] *");
    assert_eq!(viewer.keys("e4 e5 Ke3 Nc6 d4 ").shows("Ke3 is illegal").moves(), "1. e4 e5 *");
    assert_eq!(viewer.keys(&"⌫".repeat(9)).keys("2 Nc6 ").moves(), "1. e4 e5 2. Ke2 Nc6 *");
}

#[test]
fn the_earlier_move_that_was_miswritten_is_offered() {
    let start = "[FEN \"r4rk1/5ppp/8/8/8/8/5PPP/6K1 b - - 0 20\"] *";
    let meant = "20... Rfc8 21. h3 h6 22. g3 g6 23. Kg2 Ra2 24. Kf3 *";
    let mut viewer = Viewer::on(start);
    viewer.keys("Rac8 h3 h6 g3 g6 Kg2 Ra2 Kf3 ").shows("Was 20... Rac8 really Rfc8?");
    assert_eq!(viewer.keys("\t").says("is now Rfc8").moves(), meant);
    let mut viewer = Viewer::on(start);
    assert_eq!(viewer.keys("Rac8\nh3\nh6\ng3\ng6\nKg2\nRa2\n\nKf3\n").moves(), meant);
    assert!(viewer.keys("uuu").moves().starts_with("20... Rac8"));
}

#[test]
fn one_form_takes_all_the_tags() {
    let mut viewer = Viewer::on("[White \"Berg, Anna\"][Event \"Winter Open\"] 1. e4 *");
    viewer
        .keys(":add-game\n⌃tKoch, Ben\t1850\tanna\t19xx\t→\twin\t\t24/12/2026\t3\tBoard 2⌃d")
        .says("no rating");
    viewer.keys("1900⌃d");
    let tags = ["White", "WhiteElo", "Black", "BlackElo", "Result", "Event", "Date", "Round", "Board"];
    let meant = ["Koch, Ben", "1850", "Berg, Anna", "1900", "1-0", "Winter Open", "2026.12.24", "3", "2"];
    assert_eq!(tags.map(|name| viewer.tag(name)), meant);
    assert_eq!(viewer.keys("⌃tOther⎋").tag("White"), "Koch, Ben");
    assert_eq!(viewer.keys(":tag date 3/4/2026\n").shows("3 April 2026").keys("2").tag("Date"), "2026.03.04");
}

#[test]
fn the_comment_editor_accepts_cancels_and_saves_like_any_prompt() {
    let mut viewer = Viewer::on("1. e4 *");
    assert_eq!(viewer.keys("→;one⌃jtwo three⌥⌫\n").board().open.notes().prose(), "one\ntwo");
    assert_eq!(viewer.keys("; more⎋").board().open.notes().prose(), "one\ntwo");
    assert_eq!(viewer.keys("⌃r").board().open.notes().prose(), "one\ntwo more");
    assert!(viewer.keys("; still⌃s").file().contains("more still") && !viewer.is_unsaved());
}

#[test]
fn a_lower_case_move_after_a_pause_is_never_half_a_shortcut() {
    let mut viewer = Viewer::on("[Event \"Club\"] *");
    assert_eq!(viewer.keys("nf3 ⎋nc6 d4 d5 ⎋qd2\n").moves(), "1. Nf3 Nc6 2. d4 d5 3. Qd2 *");
    viewer.keys("q\n").says("Unsaved work");
}

#[test]
fn left_goes_back_to_the_refused_move_and_keeps_the_ones_behind_it() {
    let mut viewer = Viewer::on("[Event \"Club\"] *");
    assert_eq!(viewer.keys("e4 e5 Ke3 Nc6 d4 →←⌫2 ").moves(), "1. e4 e5 2. Ke2 Nc6 3. d4 *");
}

#[test]
fn the_result_cannot_be_erased_from_the_form() {
    assert_eq!(Viewer::on(SCHOLAR).keys("⌃t\t\t\t\t⌫⌫⌫⌦⌃d").tag("Result"), "1-0");
}

#[test]
fn a_sign_that_is_typed_with_a_move_is_kept() {
    let mut viewer = Viewer::on("1. e4! *");
    assert_eq!(viewer.keys("e4! e5 f4!? f6?? ").moves(), "1. e4 $1 e5 2. f4 $5 f6 $4 *");
    viewer.keys("⎋:mark red e2e4 d5 blue\n").says("'blue' colours nothing");
}

#[test]
fn a_typed_move_is_kept_after_looking_and_before_any_other_key() {
    let mut viewer = Viewer::on(THREE.replace("1.d4 d5", "1.e4 c5"));
    viewer.keys(":explorer\n⏳\n⏳e5 nf3 nc6←");
    assert_eq!([viewer.moves(), viewer.here()], ["1. e4 e5 2. Nf3 Nc6 *", "2. Nf3"]);
}

#[test]
fn a_scratch_board_belongs_to_no_file_and_quitting_says_what_changed() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys(":game 2\n⇲c4\n:list\n:explorer B\n⏳e4\nq");
    viewer.says("games.pgn: 1 game changed (B – ?)").says("scratch board: 1 game added").keys("s⌂tried\n");
    assert_eq!(games_in(&viewer.file()).len(), 3);
    assert_eq!(games_in(&viewer.read("tried.pgn")), ["1. e4 *"]);
}
