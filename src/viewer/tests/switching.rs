//! Several files at once, and prompts and menus that finish what is typed.

use shakmaty::Color;

use super::*;

#[test]
fn another_file_is_left_and_found_again_with_its_work() {
    let mut viewer = Viewer::on(SCHOLAR);
    viewer.write("more.pgn", THREE);
    viewer.keys("d4\n:open ⌂more.pgn\nk").shows("more.pgn").hides("Qxf7");
    assert_eq!(viewer.keys(":switch\n").here(), "1. d4");
    viewer.keys(":switch\n:q\n").says("games.pgn: 1 game changed").keys("s");
    assert!(viewer.file().contains("1. d4"));
}

#[test]
fn opening_a_file_again_keeps_what_can_be_undone_in_it() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys(":rename B=Berg\n⏳:open ⌂games.pgn\nk:undo\n").says("Changed 1 game back");
    assert!(!viewer.is_unsaved());
}

#[test]
fn a_gap_opens_the_repertoire_there_and_one_key_leads_back() {
    let mut first = Viewer::on("1. e4 e5 2. Nf3 *");
    first.keys(":train\n12⏳");
    first.write("mine.pgn", "[White \"Me\"] 1. e4 e6 2. d4 1-0\n\n".repeat(2));
    let mut viewer = Viewer::beside(&first.root).opening(&["mine.pgn"], Beginning::Sources);
    viewer.keys(":repertoire Me\n⏳\n").says("Type your answer").keys("d4\n⌃s");
    assert_eq!(games_in(&viewer.file()), ["1. e4 e5 (1... e6 2. d4) 2. Nf3 *"]);
    viewer.keys("\\").shows("mine.pgn").says("1... e6");
}

#[test]
fn a_long_menu_narrows_and_a_prompt_takes_its_only_suggestion() {
    let mut viewer = Viewer::on(THREE);
    viewer.write("tournament.pgn", SCHOLAR);
    viewer.keys("\n⌃f4greek\n⏳").shows("theme:greek");
    viewer.keys("⌃o⌂tour\n").shows("tournament.pgn").shows("Qxf7#");
}

#[test]
fn a_key_that_was_bound_to_a_former_command_does_what_it_did() {
    let mut viewer = Viewer::on("1. e4 {[%cal Ge2e4]} *");
    assert_eq!(viewer.keys(":set keys.unmark z\n→z").moves(), "1. e4 *");
}

#[test]
fn a_flag_loses_unless_the_other_side_cannot_mate() {
    let position = crate::rules::parse_fen("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1", None).unwrap();
    let winners = [Color::White, Color::Black].map(|side| position.ending_on_time(side).outcome.winner());
    assert_eq!(winners, [None, Some(Color::White)]);
}
