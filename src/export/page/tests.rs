use clap::ValueEnum;

use super::*;
use crate::{game::SnapshotId, pgn::testing::game, rules::Play};

const EXERCISE: &str = "[FEN \"r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1\"]\n\n1... Ra1# {The back rank.} *";

fn html(layout: Layout, games: &[Game]) -> String {
    let mut out = Vec::new();
    page_of(layout).write(&mut games.iter().cloned(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn captions(pgn: &str) -> Vec<String> {
    let text = html(Layout::Book, &[game(pgn)]);
    text.split("<figcaption>").skip(1).map(|rest| rest.split('<').next().unwrap().to_owned()).collect()
}

#[test]
fn markup_stays_text_in_every_layout() {
    let markup = "</script><img src=x>";
    let tags = ["White", "Event", "Themes", "Title"].map(|name| format!("[{name} \"{markup}\"]\n")).concat();
    let notes = format!("{{{markup}}} 1... Ra1# {{{markup}}} (1... Ra2 {{{markup}}})");
    let exercise = game(&(tags + &EXERCISE.replace("1... Ra1#", &notes)));
    for &layout in Layout::value_variants() {
        let text = html(layout, std::slice::from_ref(&exercise));
        assert!(!text.contains("<img") && text.contains("&lt;/script&gt;&lt;img"), "{layout:?}");
        assert_eq!(text.matches("<script").count(), text.matches("</script").count());
        assert_eq!(text.contains("<script"), matches!(layout, Layout::Viewer | Layout::Quiz));
    }
}

#[test]
fn commands_are_drawn_or_dropped() {
    let text = html(Layout::Viewer, &[game("1. e4!! {[%clk 0:01:00] Best. [%cal Gd2d4]} Ke9 *")]);
    assert!(!text.contains("[%"));
    for present in ["e4!!", ">Best.<", "Not read: <code>", "|0,51,35"] {
        assert!(text.contains(present), "{present}");
    }
}

#[test]
fn deep_nesting_opens_few_elements() {
    let mut game = Game::default();
    let mut at = SnapshotId::ROOT;
    for _ in 0..10_000 {
        game.append(at, Play::Null);
        at = game.append(at, Play::Null);
    }
    let text = html(Layout::Viewer, &[game]);
    assert_eq!(text.matches("class=\"move\"").count(), 20_000);
    assert_eq!(text.matches("class=\"variation\"").count(), 5);
    assert_eq!(text.matches("class=\"aside\"").count(), 1);
    assert_eq!(text.matches("<div").count(), text.matches("</div>").count());
}

#[test]
fn a_page_with_nothing_to_show_has_not_a_byte() {
    assert_eq!(html(Layout::Viewer, &[]), "");
    assert_eq!(html(Layout::Worksheet, &[game("1. e4 e5 *")]), "");
}

#[test]
fn games_that_give_no_exercise_are_counted() {
    let without_moves = game(&EXERCISE.replace("1... Ra1#", ""));
    let games = [game("1. e4 *"), game(EXERCISE), without_moves];
    let contents = |layout| page_of(layout).write(&mut games.iter().cloned(), &mut Vec::new()).unwrap();
    assert_eq!(contents(Layout::Worksheet), Contents { games: 3, exercises: 2, left_out: 1 });
    assert_eq!(contents(Layout::Quiz), Contents { games: 3, exercises: 1, left_out: 2 });
    assert_eq!(contents(Layout::Book).left_out, 0);
}

#[test]
fn a_worksheet_has_six_to_a_sheet_and_no_answer_among_them() {
    let text = html(Layout::Worksheet, &vec![game(EXERCISE); 13]);
    let (questions, answers) = text.split_once("class=\"sheet answers\"").unwrap();
    let sheets = questions.split("class=\"sheet questions\"").skip(1);
    assert_eq!(sheets.map(|sheet| sheet.matches("<article").count()).collect::<Vec<_>>(), [6, 6, 1]);
    assert!(!questions.contains("Ra1") && !questions.contains("back rank"));
    assert_eq!(answers.matches("Ra1#").count(), 13);
}

#[test]
fn a_book_prefers_marked_diagrams_to_turning_points() {
    assert_eq!(captions("1. e4 e5 2. Nf3 Qh4?? 3. Nxh4 *"), ["After 2. ♘f3 · Black to move"]);
    assert_eq!(
        captions("1. e4 {[#]} e5 (1... c5 $201) 2. Nf3 Qh4?? *"),
        ["After 1. e4 · Black to move", "After 1... c5 · White to move"]
    );
    assert_eq!(captions("1. f3 e5 2. g4 Qh4# 0-1"), ["After 2... ♕h4# · Checkmate: Black wins"]);
    assert_eq!(captions(EXERCISE), ["Black to move"]);
}

fn page_of(layout: Layout) -> Page {
    let (style, theme) = (layout.usual_style(), Theme::default());
    Page { layout, title: "</title><img>".into(), style, theme, orientation: Orientation::Usual }
}
