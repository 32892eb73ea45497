//! Stepping, branching, playing, analysing and travelling.

use shakmaty::{Color, Square};

use super::*;

#[test]
fn the_small_screen_has_board_moves_and_comment() {
    let screen = Viewer::on_sample("opera").keys("10\n").screen(80, 24);
    for wanted in [
        "♞",
        " 10. Nxb5!",
        "├ 10...Qb4+",
        "↑↓ choose",
        "Retreating would",
        "Morphy, Paul",
        "Black to move",
        "? help",
    ] {
        assert!(screen.contains(wanted), "{wanted} is not in\n{screen}");
    }
    assert!(Viewer::on(SCHOLAR).screen(30, 8).contains("too small"));
}

#[test]
fn forks_side_lines_and_jumps() {
    let mut viewer = Viewer::on("1. e4 e5 (1... c5 2. Nf3 d6) 2. Bc4 *");
    assert_eq!(viewer.keys("→↓→→←←←→→→").here(), "2. Nf3");
    assert_eq!(viewer.keys("r→→").here(), "2. Bc4");
    assert_eq!(viewer.keys("1b\n").here(), "1... e5");
    assert_eq!(viewer.keys("9\n").said(), "There is no move 9: the moves run from 1 to 2");
    assert_eq!(viewer.keys("⌫").here(), "2. Bc4");
}

#[test]
fn a_move_steps_branches_or_is_refused() {
    let mut viewer = Viewer::on("1. e4 e5 1-0");
    assert!(!viewer.keys("e2e4\n").is_unsaved());
    viewer.keys("Nf5\n").says("no black knight can reach f5");
    assert_eq!(viewer.keys("Nf\t\n").moves(), "1. e4 e5 (1... Nf6) 1-0");
    assert_eq!(viewer.keys("u⇲f4\n").moves(), "1. e4 e5 (1... e5 2. f4) 1-0", "a finished game stays whole");
}

#[test]
fn clicks_move_promote_and_drop() {
    let mut viewer = Viewer::on("[Variant \"Crazyhouse\"][FEN \"7k/P7/8/8/8/8/8/K7[n] w - - 0 1\"] *");
    viewer.click(Target::Square(Square::A7));
    assert_eq!(viewer.board().scene.targets, Square::A8.into());
    viewer
        .click(Target::Square(Square::A8))
        .keys("r")
        .click(Target::Piece(Color::Black.knight()))
        .click(Target::Square(Square::G8));
    assert_eq!(viewer.moves(), "1. a8=R+ N@g8 *");
}

#[test]
fn the_third_repetition_draws_in_dobutsu() {
    let mut viewer = Viewer::on("[Variant \"Dobutsu\"] *");
    assert_eq!(viewer.keys(&"Gc2\nGa3\nGc1\nGa4\n".repeat(2)).said(), "Repetition: a draw");
    viewer.keys("⇱C@a2\n").says("no chick in hand");
}

fn has_engine_lines(app: &App) -> bool {
    let open = board_of(app).open;
    open.evaluations.get(&open.cursor()).is_some_and(|analysis| !analysis.lines.is_empty())
}

#[test]
fn a_previewed_line_belongs_to_its_position() {
    let mut viewer = Viewer::on("1. e4 *");
    viewer.keys("⇲i").wait_until(has_engine_lines);
    assert_eq!(viewer.keys("\t \n").moves(), "1. e4 *");
    assert!(viewer.keys("⇲\t→\n").moves().starts_with("1. e4 (1. e4 ") && viewer.here().starts_with("1... "));
}

#[test]
fn the_lines_hold_still_while_one_is_chosen() {
    let mut viewer = Viewer::on("1. e4 *");
    let depth = |viewer: &Viewer| -> u32 {
        let screen = viewer.screen(80, 24);
        screen.split_once("depth ").unwrap().1.split_whitespace().next().unwrap().parse().unwrap()
    };
    let offered = depth(viewer.keys("i").wait_until(has_engine_lines).keys("\t"));
    viewer.wait_until(|app| board_of(app).open.evaluations.values().any(|analysis| analysis.depth > offered));
    assert_eq!(depth(viewer.keys("↓")), offered);
    assert!(depth(viewer.keys("⎋")) > offered);
}

#[test]
fn a_quiz_whose_game_is_removed_and_saved_away_ends() {
    let mut viewer = Viewer::on(THREE.replace("1.c4 Ke7 Nf3", "1.c4 e5 2.Nc3 Nf6"));
    viewer.keys(":game 3\n⇲←:guess black\n*:remove-game\n:w\n⏳").shows("2 games");
}

#[test]
fn a_dialog_changes_the_move_that_it_names_and_a_waiting_quiz_waits() {
    let mut viewer = Viewer::on(SCHOLAR);
    viewer.keys(":learn black\n2b\n:replace\n⏳").shows("Replace 2... Nc6");
    assert!(viewer.keys("d6\n").moves().contains("d6") && viewer.moves().contains("Nf6"));
    assert!(!viewer.moves().split('(').next().unwrap().contains("Nc6"));
}

#[test]
fn a_waiting_quiz_does_not_follow_the_user_to_the_list() {
    let mut viewer = Viewer::on([SCHOLAR, SCHOLAR].join("\n\n"));
    viewer.keys("\n:learn black\nl⏳").shows("Filter").hides("Mistake 1");
}

#[test]
fn a_quiz_shows_nothing_of_a_fork_or_a_comment() {
    let mut viewer = Viewer::on("1. e4 {Next comes the Sicilian. [%cal Gc7c5]} c5 (1... e5) 0-1");
    let board = viewer.keys("→:guess black\n").hides("c5").hides("Sicilian").hides("0-1").board();
    assert!(board.scene.marks.is_empty() && board.open.line.next().is_none());
}

#[test]
fn a_review_of_all_games_keeps_their_faults_and_can_be_undone() {
    let mut viewer = Viewer::on(THREE);
    viewer.keys(":review all\n⏳:review all\n⏳:game 3\n⇲").shows("1... Ke7: Black's own pawn");
    assert!(viewer.moves().contains("[%eval"));
    viewer.keys("u:game 2\nu:game 1\nu");
    assert!(!viewer.is_unsaved());
}

#[test]
fn when_marks_the_moments_of_a_move() {
    let mut viewer = Viewer::on("1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. d3 Qe7 5. a3 *");
    viewer.keys(":when Qxf7\n⏳");
    let words = viewer.panel_words();
    let timings: Vec<_> = words.lines().skip(1).map(|line| line.rsplit_once(". ").unwrap().0).collect();
    assert_eq!(timings, ["3. Qxf7+: too early", "4. Qxf7#: just right", "5. Qxf7+: too late"]);
    assert_eq!(viewer.shows("◆").shows("move 4").keys("n").here(), "3... Nf6");
    viewer.keys("⎋:when Bxh7\n").says("never legal").hides("too early");
}

#[test]
fn learning_first_finishes_a_partial_review() {
    let mut viewer = Viewer::on(SCHOLAR.replace("e5", "{[%eval 0.3]} e5 {[%eval 0.3]}"));
    viewer.shows("Only 2 of 7 half-moves");
    viewer.keys(":learn black\n⏳").shows("Mistake 1 of");
}

#[test]
fn a_verdict_that_the_comment_gives_is_not_repeated() {
    let mut viewer = Viewer::on(SCHOLAR.replace("Nf6", "Nf6 {Blunder. Anything else.} (3... g6) (3... Qe7)"));
    let screen = viewer.keys("v⏳⇲<").screen(80, 24);
    assert!(!screen.contains("engine's review") && screen.contains("Instead, 3... g6"), "{screen}");
    assert!(!screen.contains("was best"), "{screen}");
    viewer.keys("⇱").shows("left the book").shows("It turned on 3... Nf6??");
}

#[test]
fn enter_at_the_start_tells_the_whole_story_and_the_overview_starts_at_its_first_moment() {
    let mut viewer = Viewer::on(SCHOLAR);
    viewer.keys("v⏳⇱").shows("Enter reads it all");
    viewer.keys("\n").shows("This allows mate in 1").shows("& goes to");
    assert_eq!(viewer.keys("⎋z").shows("decided the game").keys("\n").here(), "3... Nf6");
}

#[test]
fn a_reviews_sentence_has_the_users_letters_wherever_it_is_read() {
    let mut viewer = Viewer::on(SCHOLAR.replace("Nf6", "Nf6 {Not Qe7.}"));
    viewer.keys("v⏳:set language de\n⇲<");
    for keys in ["", "\n", "⎋#"] {
        viewer.keys(keys).shows("Dxf7#.").hides("Qxf7").shows("Qe7");
    }
}

#[test]
fn giving_up_on_a_mistake_says_why_the_answer_is_better() {
    let mut viewer = Viewer::on("[FEN \"7k/8/5K2/8/8/8/8/6Q1 w - - 0 1\"] 1. Qg6 1/2-1/2");
    viewer.keys("v⏳:learn white\n→⏳").shows("The answer is Qg7#.").shows("misses mate in 1");
}

#[test]
fn learning_always_has_a_reason_and_a_line_and_asks_one_idea_once() {
    let mut viewer = Viewer::on("1. e4 e5 2. Nf3 Qg5 3. a3 a6 4. b3 b6 *");
    viewer.keys("v⏳:learn white\n").shows("Mistake 1 of 1").shows("3. a3 was a blunder.");
    viewer
        .keys("Nc3\n⏳")
        .shows("not good enough")
        .shows("The engine meets Nc3")
        .keys("%")
        .shows("Looking at 3. Nc3");
    viewer.keys("⎋Nxg5\n⏳").shows("the best move").shows("the queen").keys("%").shows("Looking at 3. Nxg5");
}

#[test]
fn learning_leaves_out_the_errors_of_a_decided_game() {
    let game = |score| {
        format!(
            "{{[%review 0.0 0]}} 1. e4 {{[%eval 9]}} e5 {{[%eval 9]}} \
             2. Qh5 {{[%eval {score}] [%review g1f3 2 mistake]}} *"
        )
    };
    Viewer::on(game(2)).keys(":learn white\n⏳").shows("Mistake 1 of 1");
    Viewer::on(game(6)).keys(":learn white\n⏳").shows("no mistake while the game was open");
}

#[test]
fn the_reviews_better_move_is_not_called_a_mistake() {
    let mut viewer = Viewer::on("1. e4 e5 2. Nf3 Qg5 3. a3 *");
    viewer.keys("v⏳⇲←Nxg5\n").shows("The review prefers 3. Nxg5").hides("Blunder. Better");
    viewer.keys("%⏳⎋").shows("best move. It wins the");
}

#[test]
fn review_then_learn_then_replace() {
    let mut viewer = Viewer::on(SCHOLAR);
    assert_eq!(viewer.keys("v⏳⇲<").here(), "3... Nf6");
    let screen = viewer.screen(80, 24);
    assert!(screen.contains("Blunder.") && screen.contains("Accuracy") && !screen.contains("[%"), "{screen}");
    viewer.keys(":learn black\n");
    while viewer.here() != "3. Bc4" {
        viewer.keys("→⏳");
    }
    viewer.keys("a6\n⏳").shows("not good enough");
    viewer.keys("\n⏳").hides("The answer is").keys("→⏳").shows("The answer is");
    assert!(
        viewer.keys("⎋→:replace g6\n").said().contains("4. Qxf7") && !viewer.moves().contains("g6 $4"),
        "{}",
        viewer.moves()
    );
}

#[test]
fn learning_accepts_a_good_move_that_is_not_the_engines() {
    let mut viewer = Viewer::on("[FEN \"7k/8/5K2/8/8/8/8/6Q1 w - - 0 1\"] 1. Qg6 1/2-1/2");
    viewer.keys("v⏳:learn white\n");
    viewer.keys("Kf7\n⏳").shows("Yes: Kf7 is good.");
}

#[test]
fn guessing_hides_the_rest_and_scores() {
    let mut viewer = Viewer::on(SCHOLAR);
    assert!(!viewer.keys("3\n:guess white\n").screen(80, 24).contains("Qxf7"));
    viewer.keys("Qxf7\n⏳").shows("You scored 5 of 5");
    assert_eq!(viewer.moves(), SCHOLAR);
}

#[test]
fn enter_mends_a_broken_game() {
    let mut viewer = Viewer::on("1. e4 e5 2. Nf3 Nc6 3. Bb6 a6 4. Ba4 1-0");
    viewer.keys("⇲").shows("3. Bb6: no white bishop");
    assert_eq!(viewer.keys("\n\n").moves(), "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 1-0");
}

#[test]
fn travelling_finds_its_landmarks() {
    let mut viewer = Viewer::on_sample("opera");
    for (keys, place) in [
        (":next capture\nn", "4... Bxf3"),
        (":next check\n", "11. Bxb5+"),
        ("/TWO TARGETS\n", "7. Qb3"),
        (":route b3\nn", "16. Qb8+"),
        ("⇱:next d7\n", "2... d6"),
        (":next fork\n", "10. Nxb5"),
        ("z6", "17. Rd8#"),
    ] {
        assert_eq!(viewer.keys(keys).here(), place, "{keys}");
    }
    assert_eq!(viewer.keys("k←").board().scene.changed.count(), 2);
    assert_eq!(Viewer::on("1. d4 (1. c4 e6 2. d4) e6 2. c4 *").keys("⇲=").here(), "2. d4");
}

#[test]
fn the_list_and_the_explorer_follow_the_board() {
    let mut viewer = Viewer::on(
        "[White \"Tal\"] 1. e4 c5 1-0 [White \"Réti\"] 1. Nf3 c5 2. e4 0-1 [White \"Euwe\"] 1. e4 c5 2. Nf3 *",
    );
    assert_eq!(viewer.keys("reti\n⏳⇲").here(), "2. e4");
    assert_eq!(viewer.keys("w⎋⏳↓\n").here(), "2. Nf3");
    viewer.keys("⇱o⏳");
    assert!(
        viewer.screen(80, 24).contains("3 games")
            && viewer.keys("↓\n").shows("Looking at 1. Nf3").here() == "Start"
    );
    assert!(!viewer.is_unsaved(), "the explorer only looks");
    assert!(viewer.keys(":keep\n").moves().starts_with("1. e4 (1. Nf3)"));
    viewer.keys("⇱:explorer white:tal\n⏳").shows("white:tal").shows("1 game").keys("l").shows("white:tal");
}

#[test]
fn a_position_is_set_up_by_hand() {
    let mut viewer = Viewer::on(SCHOLAR);
    viewer.keys(":setup\n⇲K\n").says("Black has no king");
    assert_eq!(viewer.keys("↑↑k→→Q\t\n:fen\n").said(), "8/8/8/8/1k1Q4/8/1K6/8 b - - 0 1");
}
