//! Why a move is bad: in a review, for a tried move, and for the threat.

use shakmaty::Square;

use super::*;

#[test]
fn a_reviewed_error_has_its_sentence_once_and_is_played_out_and_back() {
    let mut viewer = Viewer::on(SCHOLAR);
    let board = viewer.keys("v⏳⇲<").shows("% plays it out").board();
    assert_eq!(board.remarks.iter().filter(|remark| remark.text.contains("allows mate")).count(), 1);
    assert!(board.scene.marks.iter().any(|mark| (mark.from, mark.to) == (Square::H5, Square::F7)));
    let before = viewer.pgn();
    assert!(viewer.keys("%").shows("Looking at 4. Qxf7#").runtime.app.autoplay_pause().is_none());
    viewer.shows("% the better move");
    viewer.keys("%").shows("Looking at 3... g6").hides("% the better move");
    assert_eq!(viewer.keys("%").hides("Looking at").here(), "3... Nf6");
    assert_eq!(viewer.keys("%⎋").hides("Looking at").pgn(), before);
}

#[test]
fn any_tried_move_is_explained_when_asked() {
    let mut viewer = Viewer::on("1. e4 e5 2. Nf3 Nc6 *");
    viewer.keys("2\nQg5\n").hides("queen").keys("%⏳");
    viewer.shows("Looking at 3. Nxg5").shows("blunder").shows("queen");
    viewer.keys("%").shows("Looking at 2...").keys("%").hides("Looking at");
}

#[test]
fn escape_takes_back_a_question_that_waits_for_the_engine() {
    let mut viewer = Viewer::on("1. e4 e5 2. Nf3 Nc6 *");
    viewer.keys("2\nQg5\n%⎋⏳").hides("Looking at");
    assert!(viewer.runtime.app.view().dialog.is_none());
}

#[test]
fn the_better_move_is_played_out_though_the_sentence_leaves_it_out() {
    let mut viewer = Viewer::on("1. e4 e5 2. Nf3 Qg5 3. Nxg5 *");
    viewer.keys("v⏳⇱\n").shows("queen. Nc6 was").keys("⎋⇲<").hides("Instead");
    viewer.keys("%%").shows("Looking at 2...");
}

#[test]
fn a_line_on_the_board_is_not_taken_for_the_games_own_position() {
    let mut viewer = Viewer::on(SCHOLAR);
    viewer.keys("v⏳⇲<i⏳%%").shows("Looking at 3... g6").shows(":keep the line to analyse it");
    viewer.keys(":cut\n").says("not in the game");
}

#[test]
fn the_threat_is_explained_and_played_out() {
    let mut viewer = Viewer::on(SCHOLAR);
    viewer.keys("3\nt⏳").shows("White threatens mate").keys("%⏳").shows("Qxf7#").shows("Looking at");
}

#[test]
fn a_line_plays_by_itself_and_stays_at_its_end() {
    let mut viewer = Viewer::on("[FEN \"3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 b - - 0 1\"] 1... Ra8 *");
    viewer.keys("⇲%⏳").shows("Looking at 2. Re8+");
    for _ in 0..2 {
        assert!(viewer.runtime.app.autoplay_pause().is_some());
        viewer.runtime.app.update(App::tick);
    }
    assert!(viewer.shows("Looking at 2. Re8+ Rxe8 3. Rxe8#").runtime.app.autoplay_pause().is_none());
    // Space plays the line again and pauses it, and leaves the game where it is.
    assert!(viewer.keys(" ").hides("Looking at 2. Re8+ Rxe8").runtime.app.autoplay_pause().is_some());
    assert!(viewer.keys(" ").shows("Looking at 2. Re8+").runtime.app.autoplay_pause().is_none());
    assert!(viewer.screen(140, 40).contains("Space play"));
    assert_eq!(viewer.keys("⎋").here(), "1... Ra8");
}

#[test]
fn a_folder_without_tables_is_named_and_the_engine_takes_over() {
    let mut viewer = Viewer::on("[FEN \"4k3/8/4K3/4P3/8/8/8/8 w - - 0 1\"] *");
    viewer.keys(":set syzygy ⌂\n*⏳").says("The engine takes over").shows("Hint: K");
}
