//! The journal, Resume, and returning to where a file was left.

use super::*;

#[test]
fn resume_restores_the_games_the_cursor_and_a_draft() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys("\n:comment first\n:remove-game\n]→Nf6\nc4\n←;half typed");
    viewer.restart().shows("Resume").keys("\n");
    assert_eq!([viewer.here(), viewer.moves()], ["1... Nf6", "1. d4 d5 (1... Nf6 {half typed} 2. c4) *"]);
    let saved = viewer.restart().keys("\n[:remove-game\n:w\n").file();
    assert!(saved.contains("{first}") && saved.contains("half typed") && saved.contains("Ke7"));
    assert_eq!(fs::read_dir(viewer.path("state/journals")).unwrap().count(), 0);
}

#[test]
fn resume_works_without_the_source_and_declining_deletes_nothing() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys(":game 2\n⇲c4\ne6\n");
    fs::remove_file(viewer.path("games.pgn")).unwrap();
    viewer.restart().keys("2").restart().keys("3⎋").restart().keys("\n").says("has gone");
    assert_eq!(viewer.keys("u").moves(), "1. d4 d5 2. c4 *");
    assert_eq!(viewer.keys("⌃r").moves(), "1. d4 d5 2. c4 e6 *");
    viewer.write("games.pgn", "1. h4 *\n");
    assert_eq!(
        games_in(&viewer.keys("⌃s\ny").file()),
        ["1. h4 *", "1. d4 d5 2. c4 e6 *"],
        "a file that is back stays"
    );
}

#[test]
fn resume_finds_its_games_again_in_a_changed_file() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys("\n:remove-game\n]⇲c4\n");
    let rearranged = "1. h4 *\n\n[White \"B\"]\n\n1. d4\n1... d5 *\n\n[White \"A\"]\n1.e4 e5 *\n\n1. g4 *\n";
    viewer.write("games.pgn", rearranged);
    assert_eq!(viewer.restart().keys("\n").says("1 game marked for removal will stay").here(), "2. c4");
    assert_eq!(games_in(&viewer.keys("⌃s").file()), ["1. h4 *", "1. d4 d5 2. c4 *", "1. e4 e5 *", "1. g4 *"]);
}

#[test]
fn a_mark_for_removal_never_passes_to_the_last_copy_of_its_game() {
    let mut first = Viewer::on("1. e4 *\n\n1. d4 *\n\n1. e4 *\n");
    let mut second = first.another(Beginning::Sources);
    second.keys("⇲⌦");
    first.keys("⇲⌦⌃s");
    assert_eq!(games_in(&second.keys("⌃s").says("will stay").file()), ["1. e4 *", "1. d4 *"]);
}

#[test]
fn resume_keeps_both_versions_of_a_game_that_changed_meanwhile() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys(":game 2\n⇲c4\n");
    viewer.write("games.pgn", THREE.replace("d5", "d5 2.Bf4"));
    let games = games_in(&viewer.restart().keys("\n").says("Your version is at the end").keys("⌃s").file());
    assert_eq!([&games[1], &games[3]], ["1. d4 d5 2. Bf4 *", "1. d4 d5 2. c4 *"]);
}

#[test]
fn a_version_1_journal_resumes_whole() {
    let mut viewer = Viewer::new();
    fs::create_dir_all(viewer.path("state/journals")).unwrap();
    viewer.write("state/journals/old.journal", include_str!("../../../tests/fixtures/journal-v1.journal"));
    assert_eq!(viewer.restart().keys("\n").shows("level 3").here(), "1... c5");
    viewer.keys(":w ⌂games\n");
    assert_eq!(games_in(&viewer.file()), ["1. e4 e5 (1... c5 {Sicilian}) *", "1. d4 *"]);
}

#[test]
fn a_file_reopens_where_it_was_left_even_if_its_games_have_moved() {
    let mut viewer = Viewer::on(THREE.replace("d5 *", "d5 (1... Nf6 2. c4) *"));
    viewer.keys(":game 2\n→↓→→xq");
    viewer.write("games.pgn", format!("1. h4 *\n\n{}", viewer.file()));
    let mut next = viewer.another(Beginning::WhereLeft);
    assert_eq!(next.says("Back where you left it").here(), "2. c4");
    assert!(next.board().scene.bottom.is_black() && next.board().place.number == 3);
    next.keys("l:q\n");
    viewer.another(Beginning::WhereLeft).shows("Filter").keys("\n").shows("3/4");
    let flagged = |sources| Beginning::Game { sources, number: 1, place: None };
    assert_eq!(viewer.another(flagged).moves(), "1. h4 *");
}

#[test]
fn a_save_says_that_a_game_changed_elsewhere_was_not_removed() {
    let mut viewer = Viewer::on("1. e4 *\n\n1. d4 *\n");
    viewer.keys("↓⌦");
    viewer.write("games.pgn", "1. e4 *\n\n1. d4 {Theirs} *\n");
    assert_eq!(games_in(&viewer.keys("⌃s").says("will stay").file()).len(), 2);
}

#[test]
fn work_that_was_saved_just_before_a_kill_is_not_added_again() {
    let mut viewer = Viewer::on(format!("1. g3 *\n\n1. g3 *\n\n{THREE}"));
    viewer.keys("\n:remove-game\n:game 4\n⇲c4\n:paste 1. f4 *\n");
    let journals = || fs::read_dir(viewer.path("state/journals")).unwrap().map(|entry| entry.unwrap().path());
    let left: Vec<_> = journals().map(|path| (fs::read(&path).unwrap(), path)).collect();
    let saved = viewer.keys("⌃s").file();
    for (bytes, path) in left {
        fs::write(path, bytes).unwrap();
    }
    assert!(!viewer.restart().keys("\n").is_unsaved());
    assert_eq!(viewer.keys("⌃s").file(), saved);
}
