//! Games for tests.

use fastrand::Rng;
use strum::VariantArray;

use crate::{
    game::{Game, SnapshotId},
    rules::{Play, Position, Variant, parse_fen},
};

pub(crate) fn game(pgn: &str) -> Game {
    super::read_text(pgn).remove(0).game
}

/// The movetext of a game, on one line.
pub(crate) fn movetext(game: &Game) -> String {
    super::to_pgn(game).split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A property test's settings: a fixed seed, and no files left behind.
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1858);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

pub(crate) fn random_text(rng: &mut Rng) -> String {
    const WORDS: [&str; 16] = [
        "a",
        "threat",
        "}",
        "{",
        "1-0",
        "(",
        ";",
        "%",
        "[Event \"x\"]",
        "Weiß",
        "ход",
        "two  spaces",
        "\\",
        "[%clk 0:01:02]",
        "extraordinarily",
        "2. Nf3",
    ];
    let mut line =
        || (0..rng.usize(1..25)).map(|_| WORDS[rng.usize(..WORDS.len())]).collect::<Vec<_>>().join(" ");
    let lines = [line(), line(), line()];
    lines[..rng.usize(1..=3)].join(["\n", "\n\n"][rng.usize(..2)])
}

pub(crate) fn random_play(rng: &mut Rng, position: &Position) -> Option<Play> {
    let moves = position.legal_moves();
    let passes = rng.usize(..40) == 0 && !moves.is_empty() && position.passed().is_some();
    if passes { Some(Play::Null) } else { rng.choice(moves).map(Play::Move) }
}

pub(crate) fn random_start(rng: &mut Rng) -> Position {
    match Variant::VARIANTS.get(rng.usize(..16)) {
        Some(Variant::Chess960) => Position::chess960(rng.usize(..960)),
        Some(&variant) => Position::start(variant),
        None if rng.bool() => Position::default(),
        None => parse_fen("r3k2r/1PP4p/8/3pP3/8/8/P4pp1/R2K3R b kq - 3 40", None).unwrap(),
    }
}

/// A random tree in a random variant, with notes of every kind.
pub(crate) fn random_game(rng: &mut Rng) -> Game {
    let mut game = Game::new(random_start(rng));
    game.tags.set("White", &random_text(rng).replace('\n', " "));
    let mut ids = vec![SnapshotId::ROOT];
    for _ in 0..rng.usize(..120) {
        let from = ids[if rng.usize(..8) == 0 { rng.usize(..ids.len()) } else { ids.len() - 1 }];
        let Some(play) = random_play(rng, &game[from].position) else { continue };
        let id = game.append(from, play);
        match rng.usize(..16) {
            0 => game.notes_mut(id).before.push(random_text(rng)),
            1 | 2 => game.notes_mut(from).after.push(random_text(rng)),
            3 => game.notes_mut(id).nags.push(rng.u8(..)),
            _ => {}
        }
        ids.push(id);
    }
    game
}
