//! The reading view, folds, and how the panel shares its rows.

use super::*;

const ANNOTATED: &str = "{A word first.} 1. e4 {The king's pawn opens lines for the queen and the bishop at once.} e5 \
    (1... c5 {The Sicilian fights for d4 from the side.} 2. Nf3 d6 (2... Nc6 {Natural.}) 3. d4) 2. Nf3 1-0";

#[test]
fn the_reading_view_has_whole_comments_and_is_remembered() {
    let mut viewer = Viewer::on(ANNOTATED);
    viewer
        .hides("Natural")
        .keys("#")
        .shows("A word first.")
        .shows("bishop at once.")
        .shows("│ ├ 2...Nc6 Natural.");
    assert!(viewer.read("config/settings.toml").contains("moves = \"text\""));
}

#[test]
fn side_lines_fold_and_open_as_the_cursor_enters() {
    let mut viewer = Viewer::on(ANNOTATED);
    viewer.keys("#→(").shows("▸ 1...c5 2.Nf3 …").hides("Sicilian fights");
    viewer.keys("↓→").shows("Sicilian fights").shows("Natural");
    assert_eq!(viewer.keys("(").hides("Sicilian fights").here(), "1... e5");
    viewer.keys("(").shows("Natural").keys(")←↓→").shows("▸ 2...Nc6").hides("Natural");
}

#[test]
fn the_text_follows_the_cursor() {
    let mut viewer = Viewer::on_sample("opera");
    viewer.keys("#");
    for _ in 0..33 {
        let open = viewer.keys("→").board().open;
        let spelled = open.game().spell(open.cursor(), Default::default());
        let screen = viewer.screen(80, 24);
        assert!(screen.lines().skip(3).any(|row| row.contains(&spelled)), "{spelled} is not in\n{screen}");
    }
}

#[test]
fn a_scored_move_shows_both_scores_at_every_size() {
    let mut viewer = Viewer::on("1. e4 {[%eval 2.07]} e5 {[%eval -0.48]} *");
    viewer.keys("⇲");
    for (width, height) in [(48, 15), (80, 24), (100, 32), (200, 60)] {
        assert!(viewer.screen(width, height).contains("+2.07 → −0.48"), "{}", viewer.screen(width, height));
    }
}

#[test]
fn the_moves_keep_six_rows_beside_a_review_lines_and_the_threat() {
    let mut viewer = Viewer::on_sample("opera");
    let screen = viewer.keys("v⏳12\nit").screen(80, 24);
    let rows = screen.lines().skip_while(|row| !row.contains("Moves")).skip(1);
    assert!(rows.take_while(|row| !row.contains('─')).count() >= 6, "{screen}");
}
