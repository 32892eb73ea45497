use std::path::Path;

use super::{examiner::Look, solution::solve, *};
use crate::{
    pgn::{testing::*, to_pgn},
    review::{
        Effort, line_in_san,
        tests::{analysis, builtin_review},
    },
    rules::{Position, parse_fen},
};

const SCHOLARS_MATE: &str =
    "[White \"Ann\"] [Black \"Bob\"] [PlyCount \"7\"] 1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
/// White misses the queen that Black has left hanging.
const MISSED_QUEEN: &str = "1. e4 e5 2. Ba6 Nxa6 3. Nf3 Qg5 4. a3 Qd8 *";
const ROYAL_FORK: &str = "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1";

fn found(games: &[&str], sides: &[Color], cache: &Path) -> Vec<Game> {
    let review = builtin_review(Effort::Flat { nodes: 4000 }, cache);
    let finder = PuzzleFinder {
        takes_every_mistake: false,
        review: &review,
        is_wanted: &|_, side| sides.contains(&side),
    };
    let mut all = Vec::new();
    let mut games = (0..).map(GameRef::nth).zip(games.iter().map(|text| game(text)));
    finder.run(&mut games, &Task::default(), &mut |_, exercises| all.extend(exercises.unwrap())).unwrap();
    all
}

fn exercises(games: &[&str], sides: &[Color]) -> Vec<Game> {
    found(games, sides, tempfile::tempdir().unwrap().path())
}

#[test]
fn an_exercise_has_its_position_task_solution_reason_and_origin() {
    let [exercise] = &exercises(&[SCHOLARS_MATE], &Color::ALL)[..] else { panic!("not one exercise") };
    let exercise = game(&to_pgn(exercise));
    assert_eq!(exercise.start().fen(), "r1bqkb1r/pppp1ppp/2n2n2/4p2Q/2B1P3/8/PPPP1PPP/RNB1K1NR w KQkq - 4 4");
    let tags = ["White", "Black", "Themes", "Result", "PlyCount"].map(|name| exercise.tags.get(name));
    assert_eq!(tags, [Some("Ann"), Some("Bob"), Some("mateIn1"), Some("*"), None]);
    assert_eq!(exercise.tags.get("PreviousMove"), Some("Nf6"));
    assert_eq!(
        movetext(&exercise),
        "{White to play and win, after 3... Nf6.} 4. Qxf7# \
         {[%lesson 23 0fca204c] In the game, Black played 3... Nf6. White was threatening Qxf7#. This allows mate in 1: 4. Qxf7#. \
         Instead, 3... g6 stops Qxf7#.} *"
    );
}

#[test]
fn a_second_try_says_what_its_solution_does() {
    let played = game("1. e4 e5 2. Nf3 Nc6 3. Ng5 *");
    let line = Vec::from_iter(played.main_line());
    let mut findings = vec![None; line.len()];
    for (ply, found) in [(4, "0.30 Bb5 a6 Ba4"), (5, "-4.00 Qxg5 d4")] {
        findings[ply] = Some(analysis(&played[line[ply]].position, found));
    }
    let [puzzle] = &of_every_mistake(&played, &findings, Color::White)[..] else { panic!() };
    let told = puzzle[puzzle.end()].notes().prose();
    assert!(
        told.ends_with(
            "3... Qxg5 takes the undefended knight. Instead, 3. Bb5 holds the balance: 3. Bb5 a6 4. Ba4."
        ),
        "{told}"
    );
}

#[test]
fn only_the_wanted_sides_errors_count() {
    assert!(exercises(&[SCHOLARS_MATE], &[Color::White]).is_empty());
    let cure = movetext(&exercises(&[MISSED_QUEEN], &[Color::White])[0]);
    assert!(
        cure.starts_with(
            "{White to play and win.} 4. Nxg5 {[%lesson 21 2e75fd04] In the game, White played 4. a3."
        ),
        "{cure}"
    );
}

#[test]
fn a_position_is_one_exercise_however_often_it_went_wrong() {
    let all = exercises(&[MISSED_QUEEN, MISSED_QUEEN], &Color::ALL);
    let themes: Vec<_> = all.iter().map(|exercise| exercise.tags.get("Themes")).collect();
    assert_eq!(themes, [Some("hangingPiece")]);
}

#[test]
fn the_cache_gives_the_same_exercises() {
    let folder = tempfile::tempdir().unwrap();
    let run = || {
        let all = found(&[SCHOLARS_MATE, MISSED_QUEEN], &Color::ALL, folder.path());
        all.iter().map(to_pgn).collect::<Vec<_>>()
    };
    let first = run();
    assert!(first.len() == 2 && folder.path().join("puzzles").is_dir());
    assert_eq!(run(), first);
}

/// Solves with an engine that gives these answers for one position after another, such as
/// `3.00 e4 e5 | 0.10 d4`. An answer after `then` is that of a second look.
fn solved(fen: &str, answers: &[&str]) -> Option<String> {
    let start = parse_fen(fen, None).unwrap();
    let mut asked: Vec<Position> = Vec::new();
    let mut ask = |position: &Position, look| {
        if asked.last() != Some(position) {
            asked.push(position.clone());
        }
        let answer = answers[asked.len() - 1];
        let (first, second) = answer.split_once("then").unwrap_or((answer, answer));
        Ok(analysis(position, if look == Look::Second { second } else { first }))
    };
    solve(&start, &mut ask).unwrap().map(|solution| line_in_san(&start, &solution.plays).join(" "))
}

#[test]
fn a_line_grows_while_each_move_is_the_only_one() {
    let answers = ["4.00 Nc7+ Kd7 Nxa8 | -4.00 h4", "4.00 Nxa8 Kc6 h4 | -4.00 Nb5", "4.00 h4 | 3.90 Kf2"];
    assert_eq!(solved(ROYAL_FORK, &answers).as_deref(), Some("Nc7+ Kd7 Nxa8"));
}

#[test]
fn a_rival_a_lost_cause_or_a_doubt_makes_no_exercise() {
    for answer in [
        "4.00 Nc7+ | 2.00 Nf6+",
        "-1.50 Nc7+ | #-9 h4",
        "4.00 Nc7+",
        "5.00 Nc7+ | -0.30 h4 then 4.00 Nc7+ | 0.50 h4",
        "5.00 Nc7+ | -0.30 h4 then 9.00 Nf6+ | -0.30 Nc7+",
    ] {
        assert_eq!(solved(ROYAL_FORK, &[answer]), None, "{answer}");
    }
    assert_eq!(solved(ROYAL_FORK, &["5.00 Nc7+ | -0.30 h4"]).as_deref(), Some("Nc7+"));
}

#[test]
fn one_of_two_mates_is_a_solution() {
    assert_eq!(solved("6k1/5ppp/8/8/8/8/8/RR2K3 w - - 0 1", &["#1 Ra8# | #1 Rb8#"]).as_deref(), Some("Ra8#"));
}
