use fastrand::Rng;

use super::*;
use crate::training::Drill;
use crate::{
    pgn::{read_text, testing::random_game},
    rules::Play,
    store::answers::{Answer, Day, Grade, Subject},
};

const TWO_CHAPTERS: &str = "[Event \"Open\"]\n\n1. e4 {Takes the centre. [%cal Gd2d4]} e5 2. Nf3 (2. Bc4 Nf6 3. d3) \
    (2. Qh5?! {Too early.}) Nc6 3. Bb5 *\n\n[Event \"Sicilian\"]\n\n1. e4 c5 2. c3 *";
const MATES: &str = "[FEN \"6k1/5ppp/8/8/8/8/5PPP/R3R1K1 w - - 0 1\"]\n\n1. Re8# *\n\n\
    [FEN \"r5k1/5ppp/8/8/8/8/4RPPP/4R1K1 w - - 0 1\"]\n\n1. Re8+ (1. h3 {Slow.}) Rxe8 2. Rxe8# {The back rank.} *";

fn part(pgn: &str, subject: Subject, options: Options) -> Part {
    let games = read_text(pgn).into_iter().map(|reading| reading.game).collect();
    Part {
        course: Course::new("file.pgn".into(), games, subject).unwrap(),
        options,
        path: None,
        keeping: Keeping::Listed,
        cards_not_held: 0,
        only: None,
    }
}

fn deck(pgn: &str, subject: Subject, options: Options) -> Deck {
    Deck::new(vec![part(pgn, subject, options)], Schedule::default(), Moment::noon_of(100))
}

fn on_day(deck: Deck, day: Day) -> Deck {
    Deck::new(deck.parts, deck.schedule, Moment::noon_of(day))
}

fn typed(deck: &Deck, san: &str) -> Play {
    deck.step().unwrap().position.parse_move(san, Default::default()).unwrap()
}

fn play(deck: &mut Deck, san: &str, day: Day) -> Option<Answer> {
    let play = typed(deck, san);
    assert_eq!(deck.step().unwrap().judge(play), MoveCheck::Right);
    deck.go_on(Some(play), Moment::noon_of(day))
}

/// Answers everything rightly, and lists the main moves; those that were shown are in brackets.
fn finish(deck: &mut Deck, day: Day) -> String {
    let mut moves = Vec::new();
    while let Some(step) = deck.step().cloned() {
        let san = step.position.san(step.right[0].play);
        play(deck, &san, day);
        moves.push(if step.kind == StepKind::Learn { format!("({san})") } else { san });
        assert!(moves.len() < 100);
    }
    moves.join(" ")
}

fn learned() -> Deck {
    let mut deck = deck(TWO_CHAPTERS, Subject::White, Options::default());
    finish(&mut deck, 100);
    on_day(deck, 102)
}

#[test]
fn new_moves_are_shown_and_then_asked_down_every_branch() {
    let mut deck = deck(TWO_CHAPTERS, Subject::White, Options::default());
    let first = deck.step().unwrap().clone();
    assert_eq!((first.right[0].note.as_str(), first.right[0].marks.len()), ("Takes the centre.", 1));
    assert_eq!(play(&mut deck.clone(), "e4", 100), None);
    assert_eq!(finish(&mut deck, 100), "(e4) (Nf3) (Bb5) e4 Nf3 Bb5 (d3) d3 (c3) c3");
    assert_eq!(
        deck.outcome(Moment::noon_of(100)),
        "5 of 5 cards right at the first try. 5 new cards learned. That is all for today; next, 5 cards in 2 days."
    );
    assert_eq!(on_day(deck, 101).step(), None);
}

#[test]
fn each_move_of_the_file_is_right_and_its_own_line_follows() {
    let mut deck = learned();
    play(&mut deck, "e4", 102);
    assert_eq!(deck.step().unwrap().right.len(), 2);
    assert_eq!(play(&mut deck, "Bc4", 102).unwrap().moves, ["f1c4"]);
    let step = deck.step().unwrap();
    assert_eq!(step.lead_in, Some(1));
    assert_eq!(deck.game(step).label(step.spot.snapshot, Default::default()), "2... Nf6");
    assert_eq!(finish(&mut deck, 102), "d3 Bb5 c3");
}

#[test]
fn a_miss_is_explained_and_returns_after_other_cards() {
    let mut deck = learned();
    play(&mut deck, "e4", 102);
    let wrong = typed(&deck, "Qh5");
    let step = deck.step().unwrap();
    assert_eq!(step.judge(wrong), MoveCheck::Wrong);
    assert_eq!(deck.course(step).warning(step, wrong), "Too early.");
    assert_eq!(deck.go_on(None, Moment::noon_of(102)).unwrap().grade, Grade::Missed);
    assert_eq!(finish(&mut deck, 102), "Bb5 d3 c3 Nf3");
    assert!(
        deck.outcome(Moment::noon_of(102)).starts_with("4 of 5 cards right at the first try. That is all")
    );

    // Only the miss is due, and the known first move is played for the user.
    let deck = on_day(deck, 104);
    assert_eq!(deck.items.len(), 1);
    let step = deck.step().unwrap();
    assert_eq!((step.lead_in, deck.game(step).plays_to(step.spot.snapshot).len()), (None, 2));
}

#[test]
fn options_narrow_a_sitting() {
    let all = Options::default();
    let games = read_text(TWO_CHAPTERS);
    let after_e5 = Spot { game: 0, snapshot: games[0].game.main_line().nth(2).unwrap() };
    for (options, asked) in [
        (Options { chapter: Some(1), ..all }, "(e4) (c3) e4 c3"),
        (Options { depth: Some(2), ..all }, "(e4) (Nf3) e4 Nf3 (c3) c3"),
        (Options { from: Some(after_e5), ..all }, "(Nf3) (Bb5) Nf3 Bb5 (d3) d3"),
        (Options { new_per_day: 2, ..all }, "(e4) (Nf3) e4 Nf3"),
        (Options { chapter: Some(7), ..all }, ""),
    ] {
        assert_eq!(finish(&mut deck(TWO_CHAPTERS, Subject::White, options), 100), asked);
    }
}

#[test]
fn the_limit_on_new_cards_holds_for_the_day_and_practice_is_allowed() {
    let mut deck = deck(TWO_CHAPTERS, Subject::White, Options { new_per_day: 2, ..Options::default() });
    finish(&mut deck, 100);
    let mut deck = on_day(deck, 100);
    assert_eq!(deck.step(), None);
    deck.practise(Moment::noon_of(100));
    assert_eq!(deck.title(), "file.pgn, practice: 0 of 2 done");
    assert_eq!(finish(&mut deck, 100), "e4 Nf3");
    assert_eq!(finish(&mut on_day(deck, 102), 102), "e4 Nf3 (Bb5) Bb5 (d3) d3");
}

#[test]
fn an_exercise_is_one_card_and_any_mate_solves_it() {
    let mut deck = deck(MATES, Subject::Exercises, Options::default());
    assert_eq!(deck.step().unwrap().judge(typed(&deck, "h3")), MoveCheck::Wrong);
    assert_eq!(play(&mut deck, "Ra8#", 100).unwrap().moves, ["e1e8"]);
    let step = deck.step().unwrap();
    assert_eq!(step.judge(typed(&deck, "h3")), MoveCheck::AskEngine);
    assert_eq!(deck.course(step).warning(step, typed(&deck, "h3")), "Slow.");
    let (solution, notes) = deck.course(step).solution(step.spot, Default::default());
    assert_eq!((solution.len(), notes.as_str()), (3, "The back rank."));
    deck.go_on(None, Moment::noon_of(100));
    assert!(deck.step().unwrap().is_repeat && deck.hint().is_some());
    assert_eq!(play(&mut deck, "Re8+", 100), None);
    assert_eq!(play(&mut deck, "Rxe8#", 100).unwrap().grade, Grade::Hinted);
    assert_eq!(deck.step(), None);
}

#[test]
fn an_equally_good_move_ends_an_exercise() {
    let mut deck = deck(MATES, Subject::Exercises, Options { chapter: Some(1), ..Options::default() });
    let record = deck.go_on(Some(typed(&deck, "g3")), Moment::noon_of(100));
    assert!(record.is_some() && deck.step().is_none());
}

#[test]
fn several_files_share_a_sitting_and_a_card() {
    let parts = vec![
        part("1. e4 e5 2. Nf3", Subject::White, Options::default()),
        part("1. e4 c5 2. c3", Subject::White, Options::default()),
        part(MATES, Subject::Exercises, Options::default()),
    ];
    let mut deck = Deck::new(parts, Schedule::default(), Moment::noon_of(100));
    assert_eq!(finish(&mut deck, 100), "(e4) (Nf3) e4 Nf3 (c3) c3 Re8# Re8+ Rxe8#");
}

#[test]
fn any_tree_is_asked_whole_with_a_legal_way_to_each_step() {
    let mut rng = Rng::with_seed(1858);
    let now = Moment::noon_of(100);
    for _ in 0..60 {
        let games = vec![random_game(&mut rng), random_game(&mut rng)];
        let Ok(course) = Course::new(String::new(), games, Subject::Black) else { continue };
        let book = course.repertoire().unwrap().clone();
        let cards = book.answered_positions();
        let options = Options { new_per_day: usize::MAX, ..Options::default() };
        let mut deck = Deck::new(
            vec![Part {
                course,
                options,
                path: None,
                keeping: Keeping::Listed,
                cards_not_held: 0,
                only: None,
            }],
            Schedule::default(),
            now,
        );
        let mut board = None;
        for _ in 0..cards * 20 {
            let Some(step) = deck.step().cloned() else { break };
            let position = &step.position;
            if let Some(plies) = step.lead_in {
                let mut reached = Vec::from_iter(board.and_then(|board| book.find(&board)));
                for _ in 0..plies {
                    let moves = reached.iter().flat_map(|&entry| &book.entries()[entry].moves);
                    reached = moves.map(|book_move| book_move.leads_to).collect();
                }
                assert!(reached.contains(&book.find(position).unwrap()));
            }
            assert_eq!(*position, deck.game(&step)[step.spot.snapshot].position);
            let right = step.right[rng.usize(..step.right.len())].play;
            let played = if rng.usize(..4) == 0 { None } else { Some(right) };
            deck.go_on(played, now);
            let shown = played.filter(|_| step.kind != StepKind::Learn);
            board = Some(position.after(shown.unwrap_or(step.right[0].play)));
        }
        assert_eq!((deck.step(), deck.done().count()), (None, cards));
        let counts = Counts::of(&deck.parts, &deck.schedule, now);
        assert_eq!((counts.new, counts.due), (0, 0));
    }
}
