use super::*;
use crate::{
    engine::{Analysis, Variation},
    game::Score,
    pgn::testing::game,
};

const BACK_RANK: &str = "[FEN \"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n";

/// Each exercise's first move, and how many half-moves it asks for.
fn asked(pgn: &str) -> Vec<(String, usize)> {
    let first_move = |game: &Game| game.label(game[SnapshotId::ROOT].next().unwrap(), Style::default());
    let exercises = Exercise::all_in(&game(pgn), Style::default());
    exercises.iter().map(|exercise| (first_move(&exercise.game), exercise.asked_plies)).collect()
}

#[test]
fn starts_of_whole_games_are_no_exercises() {
    assert!(is_exercise(&game(&format!("{BACK_RANK}1. Ra8# *"))));
    for fen in [
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1",
        "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1",
    ] {
        assert!(!is_exercise(&game(&format!("[FEN \"{fen}\"]\n\n1. e4 *"))), "{fen}");
    }
    let long = format!("{BACK_RANK}{} *", "Rb1 Kh8 Ra1 Kg8 ".repeat(8));
    assert!(is_exercise(&game(&long)));
    assert!(!is_exercise(&game(&format!("[White \"Adams\"]\n{long}"))));
}

#[test]
fn a_game_gives_its_diagrams_else_its_errors_else_its_good_moves() {
    let pgn = "1. e4! {[%eval 0.2]} e5 {[%eval 0.2]} 2. Qh5 {[%eval 0]} Nc6 {[%eval 0]} \
                   3. Bc4 {[%eval 0]} Nf6 {[%eval #1]} (3... g6 4. Qf3) 4. Qxf7# 1-0";
    assert_eq!(asked(&pgn.replace("e5 {", "e5 {[#] ")), [("2. Qh5".into(), 5)]);
    assert_eq!(asked(pgn), [("3... g6".into(), 1)]);
    assert_eq!(asked("1. e4! e5 2. Nf3 *"), [("1. e4".into(), 1)]);
    assert_eq!(asked("1. e4 e5 2. Nf3 {[#]} *"), []);
}

#[test]
fn a_bad_move_after_a_diagram_is_never_the_answer() {
    assert_eq!(asked("1. e4 {[#]} f6? (1... g5?) (1... e5) *"), [("1... e5".into(), 1)]);
    assert_eq!(asked("1. e4 {[#]} f6? *"), []);
}

#[test]
fn opening_words_are_the_task_unless_they_give_a_move_away() {
    let task =
        |words| Exercise::whole(&game(&format!("{BACK_RANK}{{{words}}} 1. Ra8# *")), Style::default()).task;
    assert_eq!(task("Mate in one.").as_deref(), Some("Mate in one."));
    assert!(task("White wins, after 9... Kg8.").is_some());
    assert_eq!(task("Ra8 mates."), None);
    assert_eq!(task("[%cal Ga1a8]"), None);
}

#[test]
fn themes_are_plain_words() {
    let pgn = format!("[Themes \"backRankMate rookEndgame mate mateIn1 oneMove\"]\n{BACK_RANK}*");
    assert_eq!(Exercise::whole(&game(&pgn), Style::default()).themes(), "back rank mate, mate in 1");
}

fn homework(pgn: &str) -> Homework {
    Homework::of(&mut [game(pgn)].into_iter(), Style::default())
}

/// The first move of each exercise that is set.
fn set(pgn: &str) -> Vec<String> {
    let first_move = |exercise: &Exercise| {
        exercise.game.start().spell_numbered(exercise.turns().next().unwrap().1, Style::default())
    };
    homework(pgn).exercises.iter().map(first_move).collect()
}

/// Examines the first exercise with an engine that gives each listed move its score and line, and any other -3.
fn examined(pgn: &str, table: &[(&str, Score)]) -> Exercise {
    let mut exercise = homework(pgn).exercises.remove(0);
    let start = exercise.game.start().clone();
    let lines = table.iter().map(|&(line, score)| (start.parse_line(line.split(' ')).unwrap(), score));
    let lines = Vec::from_iter(lines);
    let lesson = exercise.examine(&mut |position: &Position, _| {
        let line = match lines.iter().find(|(plays, _)| start.after(plays[0]) == *position) {
            Some((plays, score)) => Variation { score: *score, plays: plays[1..].to_vec() },
            None if *position == start => Variation { score: lines[0].1, plays: lines[0].0.clone() },
            None => {
                let plays = position.legal_moves().into_iter().take(1).map(Play::Move).collect();
                Variation { score: Score::Centipawns(-300), plays }
            }
        };
        Ok(Analysis { lines: vec![line], ..Analysis::default() })
    });
    exercise.lesson = lesson.unwrap();
    exercise
}

fn response(exercise: &Exercise, san: &str) -> Response {
    let is_it = |response: &Response| exercise.game[response.at].position.san(response.play) == san;
    exercise.responses().into_iter().find(is_it).unwrap()
}

const QUEEN_SORTIE: &str = "1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Nf3 {[%eval 0.2]} Qg5 {[%eval 0.2]} \
                            3. a3 {[%eval -3]} (3. Nxg5 Be7) *";

#[test]
fn an_equally_good_move_is_right_but_the_games_own_never_is() {
    let table = [("Nxg5 Be7", 141), ("Nc3 Qg6", 145), ("h4 Qg6", 80), ("d4 Qg6", 40), ("a3 Qg6", 141)];
    let exercise = examined(QUEEN_SORTIE, &table.map(|(line, score)| (line, Score::Centipawns(score))));
    let outcomes = ["Nc3", "h4", "d4", "a3"].map(|san| response(&exercise, san).outcome);
    assert_eq!(outcomes, [Outcome::Equal, Outcome::Good, Outcome::Wrong, Outcome::Wrong]);
    let (position, last_move) = exercise.previous.unwrap();
    assert_eq!(position.san(last_move), "Qg5");
}

#[test]
fn a_wrong_move_gets_its_punishment_and_the_solution_its_reason() {
    let table = [
        ("Nxg5 Be7 Nf3 Nf6", Score::Centipawns(900)),
        ("Ng1 Qg6", Score::Centipawns(0)),
        ("Nh4 Qxh4 d3 d6", Score::Centipawns(-400)),
    ];
    let exercise = examined(QUEEN_SORTIE, &table);
    assert!(exercise.lesson.why.contains("wins the queen"), "{}", exercise.lesson.why);
    let Response { sentence, reply, .. } = response(&exercise, "Nh4");
    assert!(sentence.contains("loses a knight") && sentence.contains("3... Qxh4"), "{sentence}");
    assert_eq!(reply.len(), 1);
    assert!(exercise.responses().iter().all(|response| !response.sentence.contains("Nxg5")));
}

#[test]
fn in_a_written_exercise_a_good_move_costs_nothing_and_a_mate_as_quick_is_right() {
    let mate = |moves| Score::Mate { winner: Color::White, moves };
    let pgn = "[FEN \"7k/8/8/8/8/8/R7/1R2K3 w - - 0 1\"] 1. Ra7 Kg8 2. Rb8# *";
    let table = [("Ra7 Kg8 Rb8#", mate(1)), ("Rb7 Kg8 Ra8#", mate(1)), ("Kd1 Kg7", mate(5))];
    let outcomes = |pgn: &str| ["Rb7", "Kd1"].map(|san| response(&examined(pgn, &table), san).outcome);
    assert_eq!(outcomes(pgn), [Outcome::Equal, Outcome::Good]);
    assert_eq!(outcomes(&pgn.replace("1. Ra7", "{Mate in two.} 1. Ra7")), [Outcome::Equal, Outcome::Wrong]);
}

#[test]
fn without_an_engine_any_mate_and_any_praised_move_is_accepted() {
    let exercises =
        homework("[FEN \"6k1/5ppp/8/8/8/8/8/RR2K3 w - - 0 1\"] 1. Ra8# (1. Rb7!) (1. Ra7) *").exercises;
    let outcomes = ["Rb8#", "Rb7", "Ra7"].map(|san| response(&exercises[0], san).outcome);
    assert_eq!(outcomes, [Outcome::Equal, Outcome::Equal, Outcome::Wrong]);
}

#[test]
fn an_error_of_the_game_is_never_an_answer() {
    let at_diagram = QUEEN_SORTIE.replace("Qg5 {", "Qg5 {[#] ");
    assert_eq!(set(&at_diagram), ["3. Nxg5"]);
    assert!(set(&at_diagram.replace("(3. Nxg5 Be7)", "")).is_empty());
    assert_eq!(set(&format!("{BACK_RANK}1. Ra2?? {{[%review a1a8 4]}} (1. Ra8#) h6 *")), ["1. Ra8#"]);
    assert_eq!(homework(&format!("{BACK_RANK}1. Ra7 Kh8 2. Rb7? (2. Ra8#) *")).exercises[0].asked_plies, 1);
    let praised = homework(&QUEEN_SORTIE.replace("a3", "a3!")).exercises;
    assert_eq!(response(&praised[0], "a3").outcome, Outcome::Wrong);
}

#[test]
fn a_lost_position_is_set_only_where_a_person_asks_for_it() {
    let lost = "1. e4 {[%eval -2.5]} e5 {[%eval -2.5]} 2. Ke2 {[%eval -9]} (2. Nf3) *";
    assert!(set(lost).is_empty());
    assert_eq!(set(&lost.replace("-2.5", "-1")), ["2. Nf3"]);
    assert_eq!(set(&lost.replace("e5 {", "e5 {[#] ")), ["2. Nf3"]);
}

#[test]
fn a_best_move_that_the_engine_disputes_is_in_doubt() {
    let table = |score| [("Nc3 Qg6", Score::Centipawns(300)), ("Nxg5 Be7", Score::Centipawns(score))];
    assert_eq!([290, 0].map(|score| examined(QUEEN_SORTIE, &table(score)).is_in_doubt()), [false, true]);
}

#[test]
fn no_answer_gives_away_a_later_one() {
    assert_eq!(set("1. e4! e5 2. Nf3! Nc6 3. Bb5 a6 4. Ba4! *"), ["1. e4", "4. Ba4"]);
    let missed_twice = QUEEN_SORTIE.replace('*', "a6 {[%eval 0.2]} 4. h3 {[%eval -3]} (4. Nxg5) *");
    assert_eq!(set(&missed_twice), ["3. Nxg5"]);
    let quoted = "1. e4 {[%eval 0]} e5 {[%eval 0]} 2. Qh5 {[%eval 0]} Ke7 {[%eval 9] It allows 3. Qxe5#.} (2... Nc6) \
                  3. a3 {[%eval 0]} (3. Qxe5#) *";
    assert_eq!(set(quoted), ["2... Nc6"]);
    let diagrams = homework("1. e4 {[#]} e5 2. Nf3 {[#]} Nc6 3. Bb5 *").exercises;
    assert_eq!(Vec::from_iter(diagrams.iter().map(|exercise| exercise.game.main_line().count() - 1)), [2, 2]);
}

#[test]
fn an_exercise_that_is_left_out_keeps_its_place_in_a_stored_score() {
    let homework = homework("1. e4! e5 2. Nf3! Nc6 3. Bb5 a6 4. Ba4! *");
    let slots = Vec::from_iter(homework.exercises.iter().map(|exercise| exercise.score_slot));
    assert_eq!((homework.score_keys.len(), slots), (3, vec![0, 2]));
}
