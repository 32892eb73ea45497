use std::collections::{HashMap, HashSet};

use fastrand::Rng;
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position, Square, fen::Fen, san::San};

use super::{
    evaluate::Evaluator,
    exchange::wins_at_least,
    history::MoveHistory,
    network::{INPUTS, NEURONS, STAGES},
    node::{Node, key},
    order::Picker,
    table::{Bound, HashTable, SearchResult},
};
use crate::{engine::builtin::MATE, rules};

fn position(fen: &str) -> Chess {
    rules::parse_fen(fen, None).unwrap().as_chess().unwrap().clone()
}

/// Every position of some random games, half of them Chess960.
fn positions() -> Vec<Chess> {
    let mut rng = Rng::with_seed(1858);
    let mut all = Vec::new();
    for game in 0..60 {
        let start = if game % 2 == 0 { 518 } else { rng.usize(..960) };
        let mut position = rules::Position::chess960(start).as_chess().unwrap().clone();
        while let Some(m) = rng.choice(position.legal_moves()).filter(|_| position.fullmoves().get() < 90) {
            position.play_unchecked(m);
            all.push(position.clone());
        }
    }
    all
}

#[test]
fn the_picker_hands_out_each_legal_move_once() {
    let awkward = [
        "8/8/8/K2pP2r/8/8/8/7k w - d6 0 1",
        "8/8/8/2k5/3Pp3/8/8/4K3 b - d3 0 1",
        "r1n4k/1P6/8/8/8/8/8/K7 w - - 0 1",
    ];
    let history = MoveHistory::new();
    let mut rng = Rng::with_seed(1);
    let mut earlier_move = None;
    for position in positions().into_iter().chain(awkward.map(position)) {
        let node = Node::root(&position);
        let legal = position.legal_moves();
        let own = rng.choice(legal.clone());
        // The table's move may belong to another position.
        for table_move in [None, own, std::mem::replace(&mut earlier_move, own)] {
            let mut picker = Picker::new(&node, node.threatened(), table_move);
            let picked: Vec<_> = std::iter::from_fn(|| picker.next(&history)).collect();
            let is_complete = picked.len() == legal.len() && legal.iter().all(|m| picked.contains(m));
            assert!(is_complete, "{position:?}: {picked:?}");
        }
    }
}

#[test]
fn a_check_is_foreseen() {
    for position in positions().into_iter().step_by(3) {
        let node = Node::root(&position);
        for m in position.legal_moves().into_iter().filter(|m| !m.is_castle() && !m.is_en_passant()) {
            assert_eq!(node.gives_check(m), node.after(m).in_check, "{position:?}: {m}");
        }
    }
}

#[test]
fn threatened_squares_are_those_that_the_opponent_attacks() {
    for position in positions().into_iter().step_by(7) {
        let board = position.board();
        let enemy = !position.turn();
        let attacked =
            Square::ALL.into_iter().filter(|&to| board.attacks_to(to, enemy, board.occupied()).any());
        assert_eq!(Node::root(&position).threatened(), attacked.collect());
    }
}

#[test]
fn positions_share_a_key_only_if_they_are_the_same() {
    let mut seen = HashMap::new();
    for position in positions() {
        let first = seen.entry(key(&position)).or_insert_with(|| position.clone());
        assert_eq!(*first, position);
    }
    let placement = "r3k3/8/8/3pP3/8/8/8/4K2R";
    let key_with = |rest| key(&position(&format!("{placement} {rest}")));
    let keys = ["w Kq d6", "w Kq -", "w K -", "w q -", "w - -", "b - -"].map(key_with);
    assert_eq!(HashSet::from(keys).len(), keys.len());
    assert_eq!(key_with("w - - 30 40"), key_with("w - -"));
}

#[test]
fn an_exchange_is_worth_what_both_sides_best_captures_leave() {
    for (fen, san, worth) in [
        ("4k3/8/8/3p4/8/8/8/3RK3 w", "Rxd5", 100),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w", "Rxd5", 100 - 520),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w", "Rxd5", 100),
        ("3qk3/8/8/3n4/4P3/8/8/3RK3 w", "exd5", 330),
        ("8/8/4k3/3p4/8/8/3R4/3RK3 w", "Rxd5", 100),
        ("4k3/8/4p3/8/8/2N5/8/4K3 w", "Nd5", -330),
        ("7r/P6k/8/8/8/8/8/4K3 w", "a8=Q", -100),
    ] {
        let position = position(fen);
        let m = san.parse::<San>().unwrap().to_move(&position).unwrap();
        assert!(wins_at_least(&position, m, worth) && !wins_at_least(&position, m, worth + 1), "{fen}");
    }
}

#[test]
fn both_colours_are_evaluated_alike_whatever_is_cached() {
    let mut evaluator = Evaluator::new();
    for position in positions().into_iter().step_by(5) {
        let mut setup = position.to_setup(EnPassantMode::Legal);
        setup.mirror();
        let mirrored: Chess = setup.position(CastlingMode::Chess960).unwrap();
        let fen = Fen::from_position(&position, EnPassantMode::Legal);
        assert_eq!(evaluator.evaluate(&position), Evaluator::new().evaluate(&mirrored), "{fen}");
    }
}

#[test]
fn the_evaluation_tells_draws_from_wins() {
    for (fen, expected) in [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", 0..80),
        ("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq", 250..900),
        ("4k3/8/8/8/8/8/8/1N2K1N1 w", 0..1),
        ("4k3/8/8/8/8/8/8/2B1K3 w", 0..1),
        ("4k3/8/8/8/8/4B3/8/2B1K3 w", 0..1),
        ("r2qk2r/2nb1bn1/8/8/8/8/2NB1BN1/R2QKB1R w", 50..900),
        ("2b1k3/8/8/8/8/8/8/R3K3 w", 0..80),
        ("7k/8/8/7P/8/8/4B3/4K3 w", 0..120),
        ("r3k3/8/8/8/8/8/8/3QK3 w", 200..1500),
        ("4k3/8/8/8/8/8/8/R3K3 w", 1000..3000),
        ("7k/6pp/8/8/QQQQQ3/QQQQQQ2/QQQQQQ2/KQQQQQ2 w", 1000..MATE - 1000),
    ] {
        let score = Evaluator::new().evaluate(&position(fen));
        assert!(expected.contains(&score), "{fen}: {score}");
    }
}

#[test]
fn the_weights_have_the_shape_of_the_network() {
    let rows = INPUTS + 1 + 2 * STAGES + 1;
    assert_eq!(include_bytes!("network.bin").len(), rows * NEURONS * size_of::<i16>());
}

#[test]
fn a_stored_mate_keeps_its_distance_from_the_position() {
    let mut table = HashTable::new(1);
    let at = |ply| Node { ply, ..Node::root(&Chess::default()) };
    table.put(&at(4), SearchResult { score: MATE - 7, bound: Bound::Exact, ..SearchResult::default() });
    assert_eq!(table.get(&at(10)).unwrap().score, MATE - 13);
}
