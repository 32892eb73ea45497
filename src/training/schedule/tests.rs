use std::{fs, path::Path};

use super::*;
use crate::{
    library::{Library, Opener},
    pgn::{ReadOptions, testing::game},
    store::{
        Settings,
        answers::{Subject, log_answer},
    },
};

fn key(moves: &str) -> CardKey {
    let start = Position::default();
    CardKey::new(&start, moves.split(' ').map(|san| start.parse_move(san, Default::default()).unwrap()))
}

fn schedule(answers: &[(Day, Grade)]) -> Schedule {
    let mut schedule = Schedule::default();
    for &(day, grade) in answers {
        schedule.add(key("e4").answered(grade, Moment::noon_of(day)));
    }
    schedule
}

fn wait(answers: &[(Day, Grade)], today: Day) -> Day {
    schedule(answers).memory(&key("e4"), today).unwrap().days_until_due(today)
}

#[test]
fn right_answers_give_the_intervals_of_fsrs() {
    let mut answers = Vec::new();
    let mut today = 100;
    for expected in [2, 11, 46, 163, LONGEST_INTERVAL] {
        answers.push((today, Grade::Right));
        assert_eq!(wait(&answers, today), expected);
        today += expected;
    }
}

#[test]
fn a_miss_is_due_until_it_is_put_right_and_then_comes_back_soon() {
    let mut answers = vec![(100, Grade::Right), (102, Grade::Right), (113, Grade::Missed)];
    assert_eq!(wait(&answers, 113), 0);
    answers.extend([(113, Grade::Missed), (113, Grade::Right)]);
    assert!((1..=3).contains(&wait(&answers, 113)));
    assert_eq!(wait(&[(100, Grade::Hinted)], 100), 1);
}

#[test]
fn repeating_a_card_on_one_day_does_not_put_it_off() {
    assert_eq!(wait(&[(100, Grade::Right); 30], 100), 2);
}

#[test]
fn a_wrong_clock_neither_hides_a_card_nor_undoes_it() {
    let learned = [(100, Grade::Right), (102, Grade::Right)];
    for wrong_day in [0, 4000] {
        let answers = [&learned[..], &[(wrong_day, Grade::Right)]].concat();
        assert_eq!(wait(&answers, 103), 10, "{wrong_day}");
    }
    assert_eq!(wait(&[(4000, Grade::Right)], 100), 0);
    assert_eq!(wait(&[(4000, Grade::Right), (100, Grade::Right)], 100), 2);
    assert_eq!(wait(&learned, 101), 12);
    assert_eq!(schedule(&learned).warnings(Moment::noon_of(101)).len(), 0);
    assert_eq!(schedule(&learned).warnings(Moment::noon_of(50)).len(), 1);
}

#[test]
fn an_answer_counts_while_its_move_is_still_right() {
    let schedule = schedule(&[(100, Grade::Right)]);
    assert!(schedule.memory(&key("d4 e4"), 100).is_some());
    assert!(schedule.memory(&key("d4"), 100).is_none());
}

#[test]
fn a_key_has_the_variant_and_not_the_move_number() {
    let position = |pgn| {
        let game = game(pgn);
        CardKey::new(&game[game.end()].position, []).position
    };
    assert_eq!(position("1. Nf3 Nf6 2. Ng1 Ng8"), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -");
    assert!(position("[Variant \"Atomic\"] *").starts_with("atomic rnbq"));
}

#[test]
fn progress_follows_a_file_that_is_edited_and_moved() {
    let root = tempfile::tempdir().unwrap();
    let folders = Folders::under(root.path());
    let opener = Opener::new(&folders, &Settings::default(), ReadOptions::default());
    let [old, new] = ["e4.pgn", "data/e4.pgn"].map(|name| root.path().join(name));
    let now = Moment::noon_of(100);
    let of_file = |path: &Path, side| {
        let library = Library::of_path(path, &opener, &crate::task::Task::default()).unwrap();
        Agenda::of_source(&folders, &library, &Choice { subject: side, ..Choice::default() }, now)
            .map(|(agenda, _)| agenda)
    };
    let enrol = |agenda: Agenda| {
        Enrolment::File(agenda.parts[0].as_file().unwrap()).store(&folders, &opener).unwrap()
    };
    let headline = |day| Agenda::load(&folders, &opener, now).unwrap().headline(Moment::noon_of(day));
    assert_eq!(headline(100), None);

    fs::write(&old, "1. e4 e5 2. Nf3 *").unwrap();
    assert!(of_file(&old, None).err().unwrap().to_string().contains("--side"));
    enrol(of_file(&old, Some(Subject::White)).unwrap());
    assert_eq!(
        of_file(&old, None).unwrap().parts.iter().filter_map(|part| part.course.repertoire()).count(),
        1
    );
    log_answer(&folders, &key("e4").answered(Grade::Right, now)).unwrap();
    assert_eq!(headline(100).unwrap(), "1 new card to learn today");
    assert_eq!(headline(102).unwrap(), "1 card due today, and 1 new");

    fs::remove_file(&old).unwrap();
    let troubles = Agenda::load(&folders, &opener, now).unwrap().troubles;
    assert!(troubles[0].contains("e4.pgn has moved"), "{troubles:?}");
    fs::write(&new, "1. d4 *\n\n1. e4 *").unwrap();
    enrol(of_file(&new, Some(Subject::White)).unwrap());
    assert!(Agenda::load(&folders, &opener, now).unwrap().troubles.is_empty());
    assert_eq!(headline(100).unwrap(), "Nothing is due today; 1 card in 2 days");
}

#[test]
fn all_puzzles_of_a_large_file_count_but_only_those_within_reach_are_held() {
    let root = tempfile::tempdir().unwrap();
    let folders = Folders::under(root.path());
    let opener = Opener::new(&folders, &Settings::default(), ReadOptions::default());
    let (path, now) = (root.path().join("large.pgn"), Moment::noon_of(100));
    // The bits of its number say which squares of the middle have a knight.
    let rank =
        |bits: usize| String::from_iter((0..8).map(|file| if bits >> file & 1 == 1 { 'N' } else { 'n' }));
    let fen =
        |number: usize| format!("k7/pp6/8/{}/{}/8/7P/7K w - - 0 1", rank(number / 16), rank(number % 16));
    fs::write(
        &path,
        String::from_iter((0..256).map(|number| format!("[FEN \"{}\"]\n\n1. Kg1 *\n\n", fen(number)))),
    )
    .unwrap();
    let last = crate::rules::parse_fen(&fen(255), None).unwrap();
    let answered = CardKey::new(&last, last.parse_line(["Kg1"].into_iter()).unwrap());
    log_answer(&folders, &answered.answered(Grade::Missed, Moment::noon_of(99))).unwrap();
    let library = Library::of_path(&path, &opener, &crate::task::Task::default()).unwrap();
    let (agenda, _) = Agenda::of_source(&folders, &library, &Choice::default(), now).unwrap();
    let counts = agenda.counts(now);
    assert_eq!(
        [counts.cards, counts.new, counts.due, agenda.parts[0].course.games().len()],
        [256, 255, 1, 221]
    );

    fs::write(&path, "1. e4 *\n\n".repeat(20_001)).unwrap();
    let as_white = Choice { subject: Some(Subject::White), ..Choice::default() };
    let refusal = Agenda::of_source(&folders, &library, &as_white, now).err().unwrap();
    assert!(refusal.to_string().starts_with("large.pgn has over 20,000 games"));
}

#[test]
fn a_hint_brings_a_card_back_sooner() {
    let mut answers = vec![(100, Grade::Right), (102, Grade::Right), (113, Grade::Right)];
    let before = wait(&answers, 113);
    answers.push((113 + before, Grade::Hinted));
    assert!(before > 40 && (1..=4).contains(&wait(&answers, 113 + before)));
}
