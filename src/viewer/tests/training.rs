//! Drilling a repertoire, solving exercises, and checking games against the repertoire.

use super::*;
use crate::store::answers::read_log;

const BOOK: &str = "[Event \"Italian\"] 1. e4 {Takes the centre.} e5 (1... c5 2. c3) 2. Nf3 (2. Bc4) *\n";
const MATE_IN_TWO: &str = "[Event \"Back rank\"][FEN \"3r2k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1\"] \
    1. Re8+ Rxe8 2. Rxe8# {The back rank was weak.} *\n";

fn question(viewer: &Viewer) -> String {
    viewer.board().question.unwrap().question.into()
}

fn logged(viewer: &Viewer) -> usize {
    read_log(&Folders::under(viewer.root.path())).unwrap().answers.len()
}

/// Goes through the moves that are only shown.
fn until_asked(viewer: &mut Viewer) -> &mut Viewer {
    while question(viewer).starts_with("New") {
        viewer.keys("\n");
    }
    viewer
}

#[test]
fn a_repertoire_is_shown_then_asked_and_takes_only_its_own_moves() {
    let mut viewer = Viewer::on(BOOK);
    viewer.keys(":train white\n⏳").shows("New: 1. e4").shows("Takes the centre.");
    until_asked(&mut viewer).hides("Takes the centre").hides("e4");
    viewer.keys("d4\n⏳").shows("Not d4. Your repertoire has e4.").shows("Takes the centre.");
    assert_eq!(logged(&viewer), 1);
    viewer.keys("\n");
    let mut answers = Vec::new();
    while matches!(viewer.runtime.app.view().body, Body::Board(board) if board.question.is_some()) {
        let answer = match movetext(until_asked(&mut viewer).board().open.game()).as_str() {
            "1. e4 e5 *" => "Bc4",
            "1. e4 c5 *" => "c3",
            _ => "e4",
        };
        answers.push(answer);
        viewer.keys(&format!("{answer}\n"));
    }
    answers.sort_unstable();
    assert_eq!((answers, logged(&viewer)), (vec!["Bc4", "c3", "e4"], 4));
    assert!(!viewer.says("2 of 3 cards right").is_unsaved());
    viewer.keys("2").shows("practice");
}

#[test]
fn an_exercise_hides_its_notes_gives_the_reply_and_explains_a_miss() {
    let mut viewer = Viewer::on(MATE_IN_TWO);
    viewer.keys(":train exercises\n⏳").shows("Find the best move for White").hides("Back rank").hides("Re8");
    viewer.keys("*").says("e2").keys("Rd2\n⏳").shows("The solution is 1. Re8+").hides("misses");
    viewer.keys("%").shows("Looking at 1. Rd2").keys("⎋\nRe8\n").shows("find the next move");
    viewer.keys("Rxe8\n").shows("Solved").shows("The back rank was weak.");
    assert_eq!(logged(&viewer), 2);
}

#[test]
fn the_start_screen_says_what_is_due_and_trains_it_with_no_file_open() {
    let mut first = Viewer::on(BOOK);
    first.keys(":train\n12⏳").says("schedule");
    let mut viewer = Viewer::beside(&first.root);
    viewer.runtime.count_cards_now();
    viewer
        .shows("3 new")
        .keys(":train due\n⏳")
        .shows("New: 1. e4")
        .keys(":list\n")
        .says("Not during")
        .keys("⎋")
        .shows("Famous");
}

#[test]
fn games_show_where_they_left_the_repertoire_and_the_commonest_come_first() {
    let mut first = Viewer::on(BOOK);
    first.keys(":train\n12⏳").says("schedule");
    let games = ["1. e4 e6 2. d4", "1. e4 e5 2. f4", "1. e4 e5 2. f4 d5"]
        .map(|moves| format!("[White \"Me\"] {moves} *\n\n"));
    first.write("mine.pgn", games.concat());
    let mut viewer = Viewer::beside(&first.root).opening(&["mine.pgn"], Beginning::Sources);
    viewer.runtime.count_cards_now();
    assert_eq!(
        viewer.keys("\n").shows("Out of your repertoire at 1... e6").keys(":departure\n").here(),
        "1... e6"
    );
    viewer.keys("⇱x&").says("left your repertoire for White").keys("x");
    viewer.keys(":repertoire\n⏳\n⏳n⏳").shows("You left the repertoire with 2. f4");
    assert_eq!(viewer.keys("w").says("The first of 2 games").here(), "2. f4");
    assert_eq!(viewer.keys("]").board().place.number, 3);
    viewer.keys("\\").shows("1... e6");
}

#[test]
fn each_row_of_a_report_leads_to_its_games_and_back() {
    let game = |white, black, result| format!("[White \"{white}\"][Black \"{black}\"] 1. e4 e5 {result}\n\n");
    let mut viewer = Viewer::on(
        [game("Me", "A", "1-0"), game("B", "C", "1-0"), game("Me", "D", "0-1"), game("E", "Me", "0-1")]
            .concat(),
    );
    viewer.keys(":report\n⏳\n⏳").shows("Are you Me?").keys("y⏳").shows("Me: 3 games");
    viewer.keys("⎋:report\n⏳").shows("Me: 3 games");
    let as_white = viewer.said().lines().skip(1).position(|row| row.contains(": White")).unwrap();
    let Body::List(list) = viewer.click(Target::Row(as_white)).runtime.app.view().body else {
        panic!("no list")
    };
    assert_eq!((0..list.len()).map(|row| list.row(row).unwrap().number).collect::<Vec<_>>(), [1, 3]);
    viewer.keys("⎋").shows("Me: 3 games");
}

#[test]
fn puzzles_go_into_a_file_once_and_can_be_solved() {
    let mut viewer = Viewer::on(format!(
        "[White \"Me\"][Black \"You\"] {}",
        SCHOLAR.replace("4. Qxf7# 1-0", "4. d3 Nxh5 0-1")
    ));
    viewer
        .keys(":puzzles me\n⌂mine\n⏳")
        .says("Added 1 puzzle")
        .keys("2:puzzles me\n\n⏳")
        .says("No new puzzle");
    viewer.keys(":open ⌂mine.pgn\n:train puzzles\n⏳Qxf7\n").shows("Solved");
}
