use clap::ValueEnum;

use super::*;
use crate::{game::SnapshotId, pgn::testing::game, rules::Play};

const EXERCISE: &str = "[FEN \"r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1\"]\n\n1... Ra1# {The back rank.} *";

fn html(layout: Layout, games: &[Game]) -> String {
    let (page, games, mut out) = (page_of(layout), &mut games.iter().cloned(), Vec::new());
    if layout.holds_exercises() {
        page.write_homework(&Homework::of(games, page.style), &mut out).unwrap();
    } else {
        page.write_games(games, &mut out).unwrap();
    }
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
    for present in ["e4!!", ">Best.<", "Not read: <code>", "data-marks=\"0d2d4\""] {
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
fn a_worksheet_and_its_quiz_have_the_same_numbers() {
    let without_moves = game(&EXERCISE.replace("1... Ra1#", ""));
    let games = [game("1. e4 *"), game(EXERCISE), without_moves, game(EXERCISE)];
    let numbers = |layout| -> String {
        html(layout, &games).split("<h2><span class=\"number\">").skip(1).map(|rest| &rest[..1]).collect()
    };
    assert_eq!([numbers(Layout::Worksheet), numbers(Layout::Quiz)], ["123", "13"]);
}

#[test]
fn nothing_said_to_a_wrong_move_names_the_right_one() {
    let moves = "1... Ra1# (1... Ra2 {Ra1 was mate.}) (1... Ra3 {Too slow.} 2. h3)";
    let text = html(Layout::Quiz, &[game(&EXERCISE.replace("1... Ra1#", moves))]);
    let (_, responses) = text.split_once("<template class=\"responses\">\n").unwrap();
    let said = "<p class=\"wrong\" data-at=\"0\" data-move=\"a8a3\" data-reply=\"h2h3\">Too slow.</p>\n";
    assert_eq!(responses.split_once("</template>").unwrap().0, said);
}

#[test]
fn a_side_is_left_free_where_the_answers_would_be_on_the_back_of_a_question() {
    let has_spare = |count| html(Layout::Worksheet, &vec![game(EXERCISE); count]).contains("class=\"spare\"");
    assert_eq!([6, 7, 12, 13].map(has_spare), [true, false, false, true]);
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
