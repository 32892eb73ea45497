//! Which good moves are praised, and in what words.

use super::{searches::sentence_with, *};

#[test]
fn a_sacrifice_and_an_only_move_are_praised_and_an_ordinary_move_is_not() {
    let smother = "[FEN \"r6k/p5pp/7N/8/2Q5/8/8/4K3 w - - 0 1\"] 1. Qg8+";
    assert_eq!(
        sentence(smother, "#2 Qg8+ Rxg8 Nf7#", "#1 Rxg8 Nf7#"),
        "A sound sacrifice of the queen, which mates: 1... Rxg8 2. Nf7#."
    );
    let defence = "1. e4 e5 2. Qh5 Nc6 3. Bc4 g6";
    assert_eq!(
        sentence(defence, "0.00 g6 Qf3 | 3.00 Nh6 d4", "0.00 Qf3"),
        "The only move that holds the balance. It gains time on the queen on h5. After the next best, 3... Nh6, Black is losing."
    );
    assert_eq!(sentence(defence, "0.00 g6 Qf3 | 0.20 Qe7", "0.00 Qf3"), "");
    assert_eq!(sentence("1. e4 d5 2. exd5 Qxd5", "0.00 Qxd5 | 3.00 a6", "0.00 Nc3"), "");
}

#[test]
fn a_piece_for_two_pawns_is_a_sacrifice_and_is_told_without_a_score() {
    let opera = "[FEN \"rn2kb1r/p3qppp/2p2n2/1p2p1B1/2B1P3/1QN5/PPP2PPP/R3K2R w KQkq - 0 10\"] 10. Nxb5";
    let said = |score| {
        let line = "cxb5 Bxb5+ Nbd7 O-O-O Rd8";
        sentence(opera, &format!("{score} Nxb5 {line}"), &format!("{score} {line}"))
    };
    assert_eq!(
        said("3.00"),
        "A sound sacrifice of a knight for two pawns: after 10... cxb5 11. Bxb5+ Nbd7, White is winning."
    );
    assert_eq!(said("-2.00"), "");
}

#[test]
fn an_offer_that_is_best_declined_is_praised_once_its_capture_has_been_tried() {
    let marshall = "[FEN \"5rk1/pp4pp/4p3/2R3Q1/3n4/2q4r/P1P2PPP/5RK1 b - - 1 23\"] 23... Qg3";
    let said = |what_ifs| sentence_with(marshall, "-5.00 Qg3 Rc7", "-5.00 Rc7 Qxg5", what_ifs);
    assert_eq!(said(&[]), "");
    assert_eq!(said(&[("Qg3", "-5.00 Rc7 Qxg5")]), "");
    assert_eq!(
        said(&[("Qg3", "-5.50 Qxg3 Ne2+ Kh1 Nxg3+ Kg1 Ne2+ Kh1 Rc3")]),
        "A sound sacrifice of the queen, and the material comes back: 24. Qxg3 Ne2+ 25. Kh1 Nxg3+."
    );
}

#[test]
fn a_promotion_a_counterattack_and_a_gift_by_the_side_that_stays_ahead_are_no_sacrifices() {
    let promotion = "[FEN \"6k1/2P2ppp/8/3N4/2r5/8/5PPP/6K1 w - - 0 1\"] 1. c8=Q+";
    assert_eq!(sentence(promotion, "3.00 c8=Q+ Rxc8 Ne7+ Kf8 Nxc8 Ke8", "3.00 Rxc8 Ne7+ Kf8 Nxc8 Ke8"), "");
    let counter = "[FEN \"4k3/8/2n5/8/1p1P4/2N5/1P6/4K3 w - - 0 1\"] 1. d5";
    assert_eq!(sentence(counter, "0.00 d5 bxc3 dxc6", "0.00 bxc3 dxc6 cxb2"), "");
    let simplifies = "[FEN \"4k3/2p5/3n4/8/8/8/Q7/3RK3 w - - 0 1\"] 1. Rxd6";
    assert_eq!(sentence(simplifies, "9.00 Rxd6 cxd6 Qd5", "9.00 cxd6 Qd5 Ke7"), "");
    let careless = "[FEN \"3Q1NN1/2N2k2/8/7N/8/7p/1R5P/6K1 w - - 0 56\"] 56. Qf6+";
    assert_eq!(sentence(careless, "#2 Qf6+ Kxg8 Qg7#", "#1 Kxg8 Qg7#"), "");
}

#[test]
fn a_tactic_is_praised_where_it_punishes_a_mistake_and_a_plain_capture_is_not() {
    let said = |fen: &str, moves: &str, earlier: &str, line: &str| {
        let game = game(&format!("[FEN \"{fen}\"] {moves}"));
        let (last, earlier) = (game.end(), analysis(game.start(), earlier));
        let before = analysis(&game[game[last].parent().unwrap()].position, &format!("5.00 {line}"));
        let after = analysis(&game[last].position, &format!("5.00 {}", line.split_once(' ').unwrap().1));
        let attempt = Attempt::in_game(&game, last, &before, &after).unwrap();
        Attempt { earlier: Some(&earlier), ..attempt }.explain().map(|found| found.sentence)
    };
    let fork = |earlier| said("r3k3/7p/8/3N4/8/8/7P/4K3 b - - 0 1", "h6 Nc7+", earlier, "Nc7+ Kd7 Nxa8 Kc6");
    assert_eq!(
        fork("-3.00 Kd7").as_deref(),
        Some("Well spotted. It wins a rook: 2. Nc7+ forks the king and the rook on a8 (2... Kd7 3. Nxa8).")
    );
    assert_eq!(fork("4.80 Kd7"), None);
    assert_eq!(said("4k3/8/5n2/8/8/8/8/3RK3 b - - 0 1", "Nd5 Rxd5", "0.00 Ke7", "Rxd5 Ke7"), None);
}
