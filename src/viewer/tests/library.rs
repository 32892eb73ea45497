//! Many games as one library: finding, collecting, cleaning and comparing.

use super::*;

const CLUB: &str = "\
    [White \"Tal, M\"][Black \"Berg\"][Date \"1960.??.??\"][WhiteElo \"2600\"][BlackElo \"2400\"] 1. e4 c5 2. Nf3 d6 1-0\n\n\
    [White \"Euwe\"][Black \"Tal, Mikhail\"] 1. d4 (1. c4) d5 2. c4 dxc4 0-1\n\n\
    [White \"Tal, Mikhail\"][Black \"Berg\"][Site \"Riga\"] 1. e4 {Best by test.} c5 2. Nf3 d6 1-0\n\n\
    [White \"Berg\"][Black \"Euwe\"] 1. e4 c5 2. Nc3 d6 *\n";

#[test]
fn marked_games_are_exported_appended_reviewed_and_removed() {
    let mut viewer = Viewer::on(CLUB);
    viewer.keys(" ↓ ").shows("2 marked").keys(":export ⌂two.json\n⏳").says("2 games");
    assert!(viewer.read("two.json").lines().nth(1).unwrap().starts_with("{\"game\":3,"));
    viewer.write("mine.pgn", "; mine\r\n1.h4 *\r\n");
    viewer.keys(":collect ⌂mine\n⏳").says("Added 2 games");
    assert!(viewer.read("mine.pgn").starts_with("; mine\r\n1.h4 *\r\n"));
    assert_eq!(games_in(&viewer.read("mine.pgn")).len(), 3);
    viewer.keys(":export ⌂two.pdf\n").says("must end in").keys(":review\n⏳⌃s");
    let reviewed: Vec<_> = games_in(&viewer.file()).iter().map(|game| game.contains("%eval")).collect();
    assert_eq!(reviewed, [true, false, true, false]);
    assert_eq!(games_in(&viewer.keys("⌦").says("2 games will be removed").keys("⌃s").file()).len(), 2);
}

#[test]
fn all_that_match_are_marked_and_a_space_in_the_filter_is_a_space() {
    let mut viewer = Viewer::on(CLUB);
    viewer
        .keys("tal berg⏳")
        .hides("marked")
        .keys("⌃a")
        .shows("2 marked")
        .keys("⌃a")
        .says("No game is marked");
}

#[test]
fn a_position_becomes_an_exercise_with_its_sources_tags() {
    let mut viewer = Viewer::on(CLUB);
    viewer.keys("\n→→:add-puzzle ⌂tasks\n1⏳").says("Added 1 puzzle");
    viewer.keys("→:add-puzzle\n1").shows("Add to").keys("\n⏳");
    let tasks = viewer.read("tasks.pgn");
    assert!(tasks.contains("[White \"Tal, M\"]") && games_in(&tasks)[0].starts_with("2. Nf3 "), "{tasks}");
    assert_eq!(games_in(&tasks).len(), 2);
}

#[test]
fn the_board_finds_games_with_its_pawns_and_a_match_opens_at_its_move() {
    let mut viewer = Viewer::on(CLUB);
    viewer.keys("\n⇲⌃f2⏳").shows("3 games found");
    assert_eq!(viewer.keys("⇲\n").here(), "2... d6");
    viewer.keys("⌃f4").shows("Isolated queen's pawn").keys("\n⏳").shows("theme:iqp").hides("structure:");
}

#[test]
fn the_explorer_has_figures_and_counts_side_lines_when_asked() {
    let mut viewer = Viewer::on(CLUB);
    viewer.keys(":explorer all\n⏳").shows("Perf").shows("2600").shows("1960");
    let moves = |viewer: &Viewer| viewer.panel_words().lines().count() - 1;
    let in_main_lines = moves(&viewer);
    assert_eq!(moves(viewer.keys(":explorer variations\n⏳")), in_main_lines + 1);
}

#[test]
fn the_explorer_shows_after_a_step_what_it_shows_when_opened_there() {
    let mut viewer = Viewer::on(CLUB);
    viewer.keys("\n:explorer all\n⏳");
    let mut seen = std::collections::HashSet::new();
    for step in [":forward\n", ":forward\n", ":back\n", ":forward\n", ":forward\n"] {
        let stepped_to = viewer.keys(step).keys("⏳").panel_words();
        assert_eq!(stepped_to, viewer.keys(":explorer\n:explorer all\n⏳").panel_words());
        seen.insert(stepped_to);
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn a_line_that_is_only_looked_at_lets_no_edit_hit_the_game() {
    let mut viewer = Viewer::on(CLUB);
    viewer.keys("\n:explorer all\n⏳↓\n⏳").shows("Looking at");
    viewer.keys(":cut\n").says("not in the game").keys(":comment mine\n").says("not in the game");
    assert!(!viewer.is_unsaved());
}

#[test]
fn copies_are_shown_then_removed_with_their_notes_kept() {
    let mut viewer = Viewer::on(CLUB);
    viewer.keys(":copies\n⏳").shows("1 copy of 1 game").keys("↓\n").shows("Copies").shows("Tal, Mikhail");
    assert!(!viewer.is_unsaved());
    viewer.keys("⎋↑\n").says("1 game will be removed").keys(":undo\n");
    assert!(!viewer.is_unsaved());
    let saved = viewer.keys(":redo\n⌃s").file();
    assert_eq!(games_in(&saved).len(), 3);
    assert!(games_in(&saved)[0].contains("Best by test.") && saved.contains("Riga"));
}

#[test]
fn a_spelling_is_renamed_across_the_file_in_one_step() {
    let mut viewer = Viewer::on(CLUB);
    viewer.keys(":spellings tal\n⏳").shows("2 games").keys("\n").shows("Rename to Tal, M").keys("2⏳");
    viewer.says("in 2 games").shows("3 games").keys("⎋:undo\n");
    assert!(!viewer.is_unsaved());
    assert!(!viewer.keys(":redo\n⌃s").file().contains("Mikhail"));
}

#[test]
fn a_rename_is_undone_whether_or_not_its_games_were_opened_or_saved() {
    for between in ["", ":game 2\n→:game 3\n", "⌃s", "⌃s:game 2\n:game 1\n"] {
        let mut viewer = Viewer::on(CLUB);
        viewer.keys(":rename Tal, Mikhail=Tahl\n⏳").shows("Tahl").keys(between).keys(":undo\n⌃s");
        assert_eq!(viewer.file().matches("Tal, Mikhail").count(), 2, "{between}");
        assert_eq!(games_in(&viewer.file()), games_in(CLUB));
        assert_eq!(viewer.keys(":redo\n⌃s").file().matches("Tahl").count(), 2, "{between}");
    }
}

#[test]
fn many_games_are_collected_into_the_open_file() {
    let mut viewer = Viewer::on(CLUB.repeat(30));
    viewer.keys("⌃a:collect ⌂games.pgn\n⏳").says("Added 120 games").keys("⇲").shows("240● Berg");
    assert_eq!(games_in(&viewer.keys("⌃s").file()), games_in(&CLUB.repeat(60)));
}

#[test]
fn the_differences_of_an_edited_copy_are_taken_or_left() {
    let edited =
        CLUB.replace("dxc4", "dxc4 {Accepted.}").replace("Nc3 d6", "Nc3 d6 (2... Nc6)") + "\n1. g3 *\n";
    let mut viewer = Viewer::on(CLUB);
    viewer.write("pupil.pgn", edited);
    assert_eq!(viewer.keys(":compare ⌂pupil.pgn\n⏳").says("Difference 1 of 3").here(), "2... dxc4");
    let games =
        games_in(&viewer.keys("ny").says("adds a game").keys("n").says("Took 1 of 3").keys("⌃s").file());
    assert!(games.len() == 4 && !games[1].contains("Accepted") && games[3].contains("(2... Nc6)"));
    let games = games_in(&viewer.keys(":compare ⌂pupil.pgn\n⏳m⌃s").file());
    assert!(games.len() == 5 && games[1].contains("Accepted"));
}

#[test]
fn removing_copies_is_not_redone_without_its_notes() {
    let mut viewer = Viewer::on(CLUB);
    viewer.keys(":copies\n⏳\n:undo\n:game 1\n:comment Mine.\n:list\n:redo\n").says("cannot be redone");
    assert_eq!(games_in(&viewer.keys("⌃s").file()).len(), 4);
}

#[test]
fn a_merge_is_not_offered_where_it_would_bring_back_what_was_left() {
    let mut viewer = Viewer::on(CLUB);
    viewer.write("pupil.pgn", CLUB.replace("d5 2. c4 dxc4", "d5 {Solid.} 2. c4 dxc4 {Accepted.}"));
    viewer.keys(":compare ⌂pupil.pgn\n⏳").shows("Merge the rest").keys("n").hides("Merge the rest");
}

#[test]
fn preparing_keeps_the_filter_and_lists_the_games_of_its_colour() {
    let mut viewer = Viewer::on(CLUB);
    viewer
        .keys("result:1-0↓:explorer tal\n⏳")
        .shows("As White: tal")
        .shows("result:1-0")
        .shows("1 game")
        .hides("Berg,");
    viewer.keys(":explorer player:tal\n⏳x⏳w⏳").shows("As Black").shows("1 game found").shows("4 games");
}

#[test]
fn a_name_that_fits_several_people_is_asked_about() {
    let game = |white, year| format!("[White \"{white}\"][Black \"Holm\"][Date \"{year}\"] 1. e4 1-0\n\n");
    let games = [game("Berg, Per", 2001), game("Berg, Anna", 2002), game("Berg, Per", 2003)].concat();
    let mut viewer = Viewer::on(&games);
    viewer.keys(":explorer berg\n⏳").shows("Which berg?").keys("↓\n⏳").shows("As White: Berg, Anna");
    viewer.shows("1 game,").keys(":prepare holn\n⏳").says("No player is called 'holn'").says("Holm");
}

#[test]
fn the_filter_of_the_open_file_leaves_the_reference_alone() {
    let mut viewer = Viewer::on(CLUB);
    let reference = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(reference.path(), "[White \"Ash\"] 1. c4 1-0\n\n[White \"Elm\"] 1. f4 0-1\n").unwrap();
    viewer.keys(&format!("euwe⏳↓\n:set reference {}\n⇱o⏳", reference.path().display())).shows("2 games");
    viewer.keys(":explorer result:0-1\n⏳").shows("result:0-1").shows("f4").hides("c4");
    viewer.keys(":explorer tal\n⏳").shows("As White: tal");
}

#[test]
fn the_board_has_the_code_of_the_list_once_the_opening_is_played() {
    crate::rules::Opening::load();
    let mut viewer = Viewer::on("[ECO \"C22\"] 1. e4 e5 2. a4 a5 *");
    viewer.keys("→").shows("B00").keys("⇲").shows("C22");
}

#[test]
fn marked_games_that_the_filter_hides_are_removed_only_after_a_question() {
    let mut viewer = Viewer::on("[White \"Berg\"]\n1. e4 *\n\n[White \"Lund\"]\n1. d4 *\n\n1. c4 *\n");
    viewer.keys(":select 1 2\nlund⏳↓⌦").shows("The filter hides 1 of them");
    viewer.keys("\n").hides("will be removed").keys("⌦y").says("2 games will be removed");
}
