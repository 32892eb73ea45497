use super::*;
use crate::{
    library::GameRef,
    pgn::{read_text, testing::game},
};

fn repertoire(pgn: &str, side: Color) -> Repertoire {
    let games: Vec<_> = read_text(pgn).into_iter().map(|reading| reading.game).collect();
    Repertoire::new(&games, side)
}

fn coverage(repertoire: &Repertoire, games: &[&str]) -> (f64, Vec<(String, f64)>) {
    let mut replies = Replies::default();
    for moves in games {
        replies.add_game(repertoire, &game(moves));
    }
    let coverage = repertoire.coverage(&replies);
    let gap = |gap: &coverage::Gap| {
        (format!("{} {}", gap.after.sans().join(" "), gap.position.san(gap.reply)), gap.share)
    };
    (coverage.covered.unwrap(), coverage.gaps.iter().map(gap).collect())
}

#[test]
fn a_position_counts_once_however_it_is_reached() {
    let book = repertoire("1. d4 Nf6 2. c4 e6 3. Nc3 *\n\n1. d4 e6 2. c4 Nf6 3. Nf3 *", Color::White);
    assert_eq!(book.answered_positions(), 4);
    let reached = game("1. c4 e6 2. d4 Nf6");
    let position = &reached[reached.end()].position;
    let moves: Vec<_> = book
        .find(position)
        .iter()
        .flat_map(|&id| &book.entries[id].moves)
        .map(|own| position.san(own.play))
        .collect();
    assert_eq!(moves, ["Nc3", "Nf3"]);
}

#[test]
fn own_bad_moves_null_moves_and_what_follows_are_left_out() {
    for (pgn, positions) in [
        ("1. e4 e5 2. Qh5?! Nc6 3. Bc4", 3),
        ("1. e4 e5 2. Nf3 (2. Qh5?! Nc6 3. Bc4)", 2),
        (
            "1. e4 e5 2. Qh5? {[%review g1f3 2]} ({[%review 3] Mistake. Better is} 2. Nf3 Nc6 3. d4) Nc6 3. Bc4",
            3,
        ),
        ("1. e4 e5 2. Qh5? {(0.3 → -0.9) Mistake. Nf3 was best.} (2. Nf3 Nc6 3. d4 d6 4. d5) Nc6 3. Bc4", 3),
        ("1. e4 *\n\n[White \"Ash\"][Black \"Elm\"][Date \"1990\"] 1. e4 e5 2. Nf3 1-0", 1),
        ("1. e4 *\n\n[White \"Caro-Kann\"][Black \"Advance\"] 1. e4 c6 2. d4 1-0", 2),
        ("[White \"Ash\"][Black \"Elm\"] 1. e4 e5 2. Nf3 1-0", 2),
        ("[White \"Traps\"] 1. e4 *\n\n[White \"Traps\"][Black \"First\"] 1. e4 e5 2. Nf3 1-0", 2),
        ("1. e4 e5 2. Qh5 $4 Nc6 3. Bc4", 1),
        ("1. e4 e5 2. Qh5!? Nc6 3. Bc4", 3),
        ("1. e4 f6?? 2. d4", 2),
        ("1. e4 -- 2. d4", 1),
        ("1. e4 e5 2. -- Nf6 3. Nc3", 1),
        ("[FEN \"nonsense\"] 1. e4", 0),
    ] {
        assert_eq!(repertoire(pgn, Color::White).answered_positions(), positions, "{pgn}");
    }
}

#[test]
fn a_game_leaves_at_its_last_position_in_the_repertoire() {
    let book = repertoire("1. e4 e5 2. Nf3 (2. Bc4) Nc6 3. Bb5 a6 4. Ba4", Color::White);
    for (moves, ply, said) in [
        ("1. e4 e5 2. d4", 2, "You left the repertoire with 2. d4; it has 2. Nf3 or Bc4"),
        ("1. e4 c5", 1, "Your opponent left the repertoire with 1... c5; it has 1... e5"),
        ("1. Nf3 Nc6 2. e4 e5 3. Bb5 a6 4. Ba4 b5", 7, "The repertoire ends before 4... b5"),
        ("1. e4 e5 (1... c5 2. Nf3)", 2, "The game stops inside the repertoire"),
    ] {
        let departure = book.departure(&game(moves)).unwrap();
        assert_eq!((departure.ply, departure.describe(Style::default()).as_str()), (ply, said));
    }
    assert!(book.departure(&game("[Variant \"Atomic\"] 1. e4 e5")).is_none());
}

#[test]
fn the_commonest_departure_comes_first() {
    let book = repertoire("1. e4 e5 2. Nf3", Color::White);
    let games =
        ["1. d4", "1. e4 c5", "1. e4 e5 2. Nf3 d6", "1. e4 c5 2. c3", "1. e4 e5 2. Nf3 Nc6", "1. e4 c5"];
    let groups = group_departures(
        games
            .iter()
            .zip(0..)
            .map(|(moves, index)| (GameRef::nth(index).into(), book.departure(&game(moves)).unwrap())),
    );
    let indexes: Vec<Vec<_>> =
        groups.iter().map(|group| group.games.iter().map(|at| at.game).collect()).collect();
    assert_eq!(
        indexes,
        [vec![1, 3, 5], vec![2, 4], vec![0]].map(|group| Vec::from_iter(group.into_iter().map(GameRef::nth)))
    );
    assert_eq!(groups[0].games[0].ply, Some(1));
}

#[test]
fn a_gap_weighs_as_much_as_the_games_that_would_meet_it() {
    let book = repertoire("1. e4 e5 (1... e6) 2. Nf3 Nc6 3. Bb5", Color::White);
    let reference =
        ["1. e4 e5 2. Nf3 Nc6 3. Bb5 a6", "1. e4 e5 2. Nf3 d6", "1. e4 e5 2. f4", "1. e4 e6", "1. d4 d5"];
    let (covered, gaps) = coverage(&book, &reference);
    assert_eq!(gaps, [("e4 e5 Nf3 d6".into(), 0.375), ("e4 e6".into(), 0.25)]);
    assert!((covered - (0.75 + 0.375) / 1.75).abs() < 1e-9);
}

#[test]
fn a_reply_that_transposes_is_covered_and_a_repetition_ends() {
    let book = repertoire("1. d4 Nf6 (1... e6 2. c4 d5 3. Nc3) 2. c4 e6 3. Nc3", Color::White);
    assert_eq!(coverage(&book, &["1. d4 e6 2. c4 Nf6"]), (1.0, Vec::new()));
    let circle = repertoire("1. Nf3 Nf6 2. Ng1 Ng8", Color::White);
    assert_eq!(coverage(&circle, &["1. Nf3 Nf6 2. Ng1 Ng8"]), (1.0, Vec::new()));
}
