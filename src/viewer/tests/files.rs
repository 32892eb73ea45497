//! Several files at once, the list, and games that come and go.

use super::*;

fn on_two_files() -> Viewer {
    let viewer = Viewer::new();
    viewer.write("games.pgn", THREE);
    viewer.write("more.pgn", "[White \"Tal\"][Black \"Botvinnik\"] 1. e4 e6 *\n\n[White \"Tal\"] 1. b3 *\n");
    viewer.opening(&["games.pgn", "more.pgn", "games.pgn"], Beginning::Sources)
}

#[test]
fn each_edit_is_saved_to_the_file_that_its_game_came_from() {
    let mut viewer = on_two_files();
    viewer.shows("2 files  5 games").keys("\n⇲f4\n:game 4\n⇲d4\n").restart().keys("1").says("Resumed");
    viewer = Viewer::beside(&viewer.root);
    viewer = viewer.opening(&["games.pgn", "more.pgn"], Beginning::Sources);
    viewer.keys("1⌃s").says("Saved 2 files");
    assert_eq!(games_in(&viewer.file())[0], "1. e4 e5 2. f4 *");
    assert_eq!(games_in(&viewer.read("more.pgn")), ["1. e4 e6 2. d4 *", "1. b3 *"]);
    assert!(!viewer.is_unsaved() && viewer.journals() == 0);
    viewer.keys(":game 1\n:w! ⌂more.pgn\n").says("other open files");
}

#[test]
fn every_filter_holds_and_sees_unsaved_edits() {
    let mut viewer = on_two_files();
    viewer.keys("player:tal player:botvinnik⏳").shows("1 game found");
    viewer
        .keys("⎋\n:tag Black Botvinnik\n:paste [White \"Botvinnik\"] 1. g3 *\nlbotvinnik⏳")
        .shows("3 games found");
    viewer.keys("⎋4\n").shows("Botvinnik").keys("l⎋5\n").shows("more.pgn");
}

#[test]
fn an_export_has_the_games_own_number() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys(":game 3\n:export ⌂third.json\n⏳").says("Wrote");
    assert!(viewer.read("third.json").starts_with("{\"game\":3,"));
    viewer
        .keys(":export ⌂third.json\n⏳")
        .says("already exists")
        .keys("⎋:export ⌂games.pgn\n")
        .says("holds games");
}

#[test]
fn pasting_and_removing_can_be_undone_even_after_a_save() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys(":game 2\n:paste 1. f4 * 1. g4 *\n").shows("5/5").keys("u").shows("2/3");
    assert!(!viewer.is_unsaved());
    assert_eq!(viewer.keys("⌃r").moves(), "1. g4 *");
    viewer.keys("⌃su⌃s");
    assert_eq!(viewer.file().trim_end(), THREE.trim_end());
    viewer.keys(":list\n⇱⌦").says("will be removed").keys("u").says("Game 1 is back");
    assert!(!viewer.is_unsaved());
    viewer.keys("⌦⌃s:undo\n⌃s");
    assert_eq!(games_in(&viewer.file())[2], "1. e4 e5 *");
}

#[test]
fn delete_on_an_empty_list_removes_nothing() {
    assert!(!Viewer::on(THREE).keys("zzz⏳⌦").is_unsaved());
}

#[test]
fn a_missing_file_is_created_on_enter_as_an_analysis_board() {
    let mut viewer = Viewer::new();
    viewer.runtime.begin(Beginning::Missing { path: viewer.path("games.pgn"), complaint: None }).unwrap();
    viewer.says("Create games.pgn?").keys("\n").hides("Casual").hides("resign").keys("nf3 d5 ⌃s");
    assert_eq!(games_in(&viewer.file()), ["1. Nf3 d5 *"]);
}

#[test]
fn saving_from_the_tag_form_saves_its_file_too() {
    let mut viewer = on_two_files();
    viewer.keys("\n⇲f4\n:game 5\n⌃t\t2700⌃s");
    assert!(!viewer.is_unsaved() && viewer.read("more.pgn").contains("2700"));
}

#[test]
fn only_a_whole_word_answers_a_question() {
    let mut viewer = Viewer::on(SCHOLAR);
    viewer.keys("d4\nq").runtime.app.update(|app| app.answer("don't"));
    assert!(viewer.says("Unsaved work").runtime.app.context.leaving.is_none());
    viewer.runtime.app.update(|app| app.answer("drop"));
    assert!(viewer.runtime.app.context.leaving.is_some());
}
